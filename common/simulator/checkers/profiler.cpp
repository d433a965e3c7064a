// Counts work for each kernel and source line.
#include <algorithm>

#include "simulator/checkers/all.hpp"
#include "simulator/machine/block.hpp"
#include "simulator/machine/footprint.hpp"

namespace clinic::sim {
namespace {

constexpr std::uint64_t pass_bytes = 128;  // across all the banks

void count_global(const Access& access, Counters& counters) {
    ++counters.global_requests;
    counters.global_sectors +=
        Distinct(access, access.lanes, access.region.begin, sector_bytes).count;
    counters.ideal_sectors += ideal_sectors_of(access);
}

void count_shared(const Access& access, Counters& counters) {
    const BankPasses passes = bank_passes_of(access);
    ++counters.shared_requests;
    counters.bank_conflicts += passes.made - passes.least;
}

// The copy engine moves whole sectors, and whole rows of banks.
void count_bulk(const Access& access, Counters& counters) {
    if (access.region.space == Space::shared) {
        counters.shared_requests += round_up(access.size, pass_bytes) / pass_bytes;
        if (access.kind == AccessKind::write) counters.bulk_bytes_loaded += access.size;
        return;
    }
    const std::uint64_t start = access.region.begin + access.offsets[first_lane(access.lanes)];
    ++counters.global_requests;
    counters.global_sectors += (start + access.size - 1) / sector_bytes - start / sector_bytes + 1;
    counters.ideal_sectors += round_up(access.size, sector_bytes) / sector_bytes;
}

class Profiler : public Checker {
public:
    using Checker::Checker;

    bool watches_accesses() const override { return true; }
    bool watches_instructions() const override { return true; }

    void launch_began(const Launch& launch) override {
        const auto [entry, is_new] = indices_.try_emplace(&launch.kernel, kernels_.size());
        if (is_new) kernels_.emplace_back().launched_at = launch.launched_at;
        kernel_ = &kernels_[entry->second];
        KernelProfile& profile = kernel_->profile;
        const std::uint64_t threads = volume_of(launch.shape.block);
        profile.name = launch.kernel.name;
        ++profile.launches;
        if (launch.estimate) profile.estimate += *launch.estimate;
        profile.threads += volume_of(launch.shape.grid) * threads;
        const Occupancy occupancy = machine_.target->occupancy(launch.needs());
        if (!is_new && occupancy.share >= profile.occupancy) return;
        profile.occupancy = occupancy.share;
        profile.occupancy_limit = occupancy.limit;
        kernel_->launched_at = launch.launched_at;
    }

    void operation_paused(const Operation& operation) override { paused_[operation.id] = kernel_; }
    void operation_resumed(const Operation& operation) override {
        kernel_ = paused_.extract(operation.id).mapped();
    }

    void executing(const Warp& warp, const Instruction& instruction, Mask lanes) override {
        if (instruction.cost == Cost::free) return;
        Counters& counters = counters_at(warp, instruction);
        ++counters.warp_instructions;
        counters.thread_instructions += lane_count(warp.active);
        if (!instruction.targets.empty()) {
            ++counters.branches;
            if (lanes != 0 && lanes != warp.active) ++counters.divergent_branches;
        }
        if (instruction.multiply_adds != 0 && has_lane(lanes, 0)) {
            counters.matrix_multiply_adds += instruction.multiply_adds;
            if (warp.block.pending_copies.may_run_beside(warp))
                counters.multiply_adds_during_copies += instruction.multiply_adds;
        }
        if (instruction.price.pipe == Pipe::doubles) ++counters.double_instructions;
        if (instruction.cost == Cost::special_function) ++counters.special_functions;
        if (instruction.cost == Cost::barrier) ++counters.barriers;
        if (instruction.cost == Cost::texture) {
            counters.texture_fetches += lane_count(lanes);
            fetching_ = lanes;
        }
    }

    void accessed(const Access& access) override {
        Counters& counters = counters_at(access.warp, access.instruction);
        const Space space = access.region.space;
        if (access.instruction.cost == Cost::texture) {
            counters.texture_bytes +=
                std::uint64_t{access.size} * lane_count(access.lanes & fetching_);
            fetching_ &= ~access.lanes;
        } else if (access.is_bulk) {
            count_bulk(access, counters);
        } else if (access.kind == AccessKind::update) {
            (space == Space::shared ? counters.shared_atomics : counters.global_atomics) +=
                lane_count(access.lanes);
        } else if (space == Space::global) {
            count_global(access, counters);
        } else if (space == Space::shared) {
            count_shared(access, counters);
        } else if (space == Space::local) {
            counters.local_bytes += std::uint64_t{access.size} * lane_count(access.lanes);
        }
    }

    // Every layout that a descriptor can name spreads eight chunks over all the banks.
    void async_began(const AsyncWork& work) override {
        if (work.kind != AsyncKind::product) return;
        counters_at(work.warp, work.instruction).shared_requests +=
            work.chunks.size() * chunk_bytes / pass_bytes;
    }

    void program_ended(int /*status*/) override {
        for (Counted& kernel : kernels_) {
            KernelProfile& profile = kernel.profile;
            profile.launch = findings_.location(findings_.lines.site_of(kernel.launched_at));
            for (std::size_t site = 0; site < kernel.by_site.size(); ++site) {
                profile.counters += kernel.by_site[site];
                if (site == no_site || kernel.by_site[site].warp_instructions == 0) continue;
                const Site& line = machine_.sites[static_cast<SiteId>(site)];
                profile.lines.push_back({line.file, line.line, kernel.by_site[site]});
            }
            std::sort(profile.lines.begin(), profile.lines.end(),
                      [](const LineProfile& a, const LineProfile& b) {
                          return std::tie(a.file, a.line) < std::tie(b.file, b.line);
                      });
            findings_.report.kernels.push_back(profile);
        }
    }

private:
    struct Counted {
        KernelProfile profile;
        HostTrace launched_at;
        std::vector<Counters> by_site;
    };

    Counters& counters_at(const Warp& warp, const Instruction& instruction) {
        const SiteId site = warp.site_of(instruction);
        if (kernel_->by_site.size() <= site) kernel_->by_site.resize(site + 1);
        return kernel_->by_site[site];
    }

    std::deque<Counted> kernels_;
    std::map<const Kernel*, std::size_t> indices_;
    Counted* kernel_ = nullptr;
    std::map<std::uint64_t, Counted*> paused_;  // by the operation's id
    Mask fetching_ = 0;  // the lanes of the current fetch that have not yet read a texel
};

}  // namespace

CheckerPointer make_profiler(const Context& context) { return std::make_unique<Profiler>(context); }

}  // namespace clinic::sim
