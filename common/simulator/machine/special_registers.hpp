// The read-only registers such as %tid.x, which make up a warp's special bank.
#pragma once

#include <array>
#include <string_view>

namespace clinic::sim {

// In the order of their slots.
constexpr std::array<std::string_view, 43> special_register_names = {"%ctaid.x",
                                                                     "%ctaid.y",
                                                                     "%ctaid.z",
                                                                     "%smid",
                                                                     "%clusterid.x",
                                                                     "%clusterid.y",
                                                                     "%clusterid.z",
                                                                     "%tid.x",
                                                                     "%tid.y",
                                                                     "%tid.z",
                                                                     "%ntid.x",
                                                                     "%ntid.y",
                                                                     "%ntid.z",
                                                                     "%nctaid.x",
                                                                     "%nctaid.y",
                                                                     "%nctaid.z",
                                                                     "%laneid",
                                                                     "%warpid",
                                                                     "%nwarpid",
                                                                     "%nsmid",
                                                                     "%lanemask_eq",
                                                                     "%lanemask_lt",
                                                                     "%lanemask_le",
                                                                     "%lanemask_gt",
                                                                     "%lanemask_ge",
                                                                     "%dynamic_smem_size",
                                                                     "%total_smem_size",
                                                                     "WARP_SZ",
                                                                     "%envreg0",
                                                                     "%envreg1",
                                                                     "%envreg2",
                                                                     "%cluster_ctaid.x",
                                                                     "%cluster_ctaid.y",
                                                                     "%cluster_ctaid.z",
                                                                     "%cluster_nctaid.x",
                                                                     "%cluster_nctaid.y",
                                                                     "%cluster_nctaid.z",
                                                                     "%nclusterid.x",
                                                                     "%nclusterid.y",
                                                                     "%nclusterid.z",
                                                                     "%cluster_ctarank",
                                                                     "%cluster_nctarank",
                                                                     "%is_explicit_cluster"};

// The first ones differ from block to block.
constexpr std::size_t block_register_count = 7;

}  // namespace clinic::sim
