// wgmma.mma_async: D = A x B + D with 64 rows, as one loop for the whole warpgroup.
#include <algorithm>

#include "simulator/machine/instructions/matrix_elements.hpp"
#include "simulator/machine/instructions/warpgroup.hpp"
#include "simulator/machine/matrix_descriptor.hpp"
#include "simulator/machine/shared_places.hpp"
#include "simulator/machine/transfer.hpp"
#include "simulator/machine/validity.hpp"
#include "simulator/ptx/unsupported.hpp"

namespace clinic::sim {
namespace {

constexpr int warp_rows = 16;
constexpr int group_rows = warp_rows * warpgroup_warps;
constexpr int depth_bytes = 32;  // of K, whatever the type
constexpr int widest_product = 256;

// Instruction::sources. A is four registers, or a descriptor four times.
enum GroupSource { b_descriptor, keeps_sums, first_of_a, first_sum = first_of_a + 4 };

// Instruction::offset.
struct GroupForm {
    std::uint16_t columns;
    Element d;
    Element a;
    Element b;
    bool a_in_registers;
    bool negates;
    std::uint8_t transposes;  // bit 0 for A, and bit 1 for B
};

// A row of A or a column of B for each `line`, with K along it.
struct GroupOperand {
    void reset(int count) {
        std::fill_n(bytes.begin(), count * depth_bytes, 0);
        std::fill_n(origins.begin(), count, 0);
    }

    std::array<std::uint8_t, std::size_t{widest_product} * depth_bytes> bytes;
    std::array<OriginId, widest_product> origins;  // 0: the line is defined
};

// Large, so each of the host's threads keeps one.
struct GroupScratch {
    GroupOperand a;
    GroupOperand b;
    std::array<double, std::size_t{group_rows} * depth_bytes> left;
    std::array<double, std::size_t{widest_product} * depth_bytes> right;
    std::array<double, std::size_t{group_rows} * widest_product> sums;
};

class GroupProduct {
public:
    GroupProduct(Block& block, std::uint32_t first_warp, const Instruction& instruction,
                 GroupScratch& scratch)
        : block_(block),
          leader_(block.warps[first_warp]),
          instruction_(instruction),
          form_(bit_cast<GroupForm>(instruction.offset)),
          depth_(depth_bytes * 8 / bits_of(form_.a)),
          scratch_(scratch) {}

    void run() {
        if (block_.is_checked && !std::exchange(leader_.accumulators.has_fenced, true))
            complain(leader_, 0, Misuse::Problem::no_product_fence);
        scratch_.a.reset(group_rows);
        scratch_.b.reset(form_.columns);
        if (form_.a_in_registers) {
            for_each_path([&](Warp& warp, Mask lanes) { gather_a(warp, lanes); });
        } else {
            const std::uint64_t descriptor = common_value(first_of_a);
            for (std::uint32_t i = 0; i < warpgroup_warps; ++i)
                fetch(descriptor, block_.warps[leader_.index + i], false);
        }
        fetch(common_value(b_descriptor), leader_, true);
        decode_factors();
        for_each_path([&](Warp& warp, Mask lanes) { gather_sums(warp, lanes); });
        multiply_add({group_rows, form_.columns, depth_}, scratch_.left.data(),
                     scratch_.right.data(), scratch_.sums.data());
        for_each_path([&](Warp& warp, Mask lanes) {
            if (warp.checked) judge_sums(warp, lanes);
            scatter_sums(warp, lanes);
        });
    }

private:
    template <class Action>
    void for_each_path(Action&& action) const {
        for (std::uint32_t i = 0; i < warpgroup_warps; ++i) {
            Warp& warp = block_.warps[leader_.index + i];
            for (const Path& path : warp.paths) {
                warp.select(*path.frame);
                action(warp, path.lanes);
            }
        }
    }

    void complain(const Warp& warp, int lane, Misuse::Problem problem, std::uint64_t given = 0,
                  std::uint64_t wanted = 0, const Region* region = nullptr) const {
        warp.machine.notify_fault(&Observer::async_misused,
                                  Misuse{warp, instruction_, lane, problem, given, wanted, region});
    }

    std::uint64_t common_value(int index) const {
        const Operand& source = instruction_.sources[index];
        std::optional<std::uint64_t> common;
        for_each_path([&](Warp& warp, Mask lanes) {
            require_defined(warp, instruction_, source, lanes, Use::address);
            if (!common) common = warp.read(source, first_lane(lanes));
            const Mask others =
                lanes & lanes_where([&](int lane) { return warp.read(source, lane) != *common; });
            if (others != 0)
                complain(warp, first_lane(others), Misuse::Problem::descriptors_differ);
        });
        return common.value_or(0);
    }

    static int first_row_of(const Warp& warp) {
        return static_cast<int>(warp.index % warpgroup_warps) * warp_rows;
    }

    void gather_a(Warp& warp, Mask lanes) const {
        for (int i = 0; i < 4; ++i) {
            const Operand& source = instruction_.sources[first_of_a + i];
            for_each_lane(lanes, [&](int lane) {
                const int row = first_row_of(warp) + lane / 4 + i % 2 * 8;
                store_as(&scratch_.a.bytes[row * depth_bytes + i / 2 * 16 + lane % 4 * 4],
                         warp.words<std::uint32_t>(source)[lane]);
                if (warp.checked && has_lane(undefined_lanes(warp, source), lane))
                    scratch_.a.origins[row] = origin_of(warp, instruction_, source, lane);
            });
        }
    }

    Region* region_at(const Warp& warp, std::uint32_t address) const {
        Region* found = nullptr;
        for (Region& region : block_.shared_regions) {
            if (address - region.begin % descriptor_reach >= region.size ||
                block_.variable_in(region).cell == reserved_shared_cell ||
                region.index / block_.kernel.shared.size() != warp.rank)
                continue;
            if (found != nullptr) throw Unsupported("wgmma among so many shared variables");
            found = &region;
        }
        return found;
    }

    // All of B, or the warp's own rows of A.
    void fetch(std::uint64_t bits, Warp& warp, bool is_b) const {
        const MatrixDescriptor descriptor(bits);
        Region* region = region_at(warp, descriptor.start);
        if (region == nullptr) return complain(warp, 0, Misuse::Problem::descriptor_nowhere, bits);
        const bool transposes = (form_.transposes >> (is_b ? 1 : 0) & 1) != 0;
        const int first = is_b ? 0 : first_row_of(warp);
        const int count = is_b ? form_.columns : warp_rows;
        GroupOperand& operand = is_b ? scratch_.b : scratch_.a;
        AsyncWork work{
            AsyncKind::product,        warp, instruction_, 0, *region, {}, descriptor.swizzle,
            is_b ? warpgroup_warps : 1};
        std::uint64_t needed = 0;
        for (int piece = 0; piece < 2 * count; ++piece) {
            // A transposed chunk holds one k of eight lines.
            const int line = first + (transposes ? piece / 16 * 8 : piece / 2);
            const int along = transposes ? piece % 16 : piece % 2;
            const std::uint64_t offset = (transposes ? descriptor.address_of(along, line / 8, true)
                                                     : descriptor.address_of(line, along, false)) -
                                         region->begin % descriptor_reach;
            needed = std::max(needed, offset + chunk_bytes);
            if (!region->contains(region->begin + offset, chunk_bytes)) continue;
            if (block_.is_watched) work.chunks.push_back(offset / chunk_bytes);
            std::uint8_t* to = &operand.bytes[line * depth_bytes + along * (transposes ? 2 : 16)];
            if (!transposes) std::memcpy(to, region->data + offset, chunk_bytes);
            for (std::size_t i = 0; transposes && i < 8; ++i)
                std::memcpy(to + i * depth_bytes, region->data + offset + 2 * i, 2);
            if (warp.checked) judge_chunk(work, offset, &operand.origins[line], transposes);
        }
        if (needed > region->size)
            complain(warp, 0, Misuse::Problem::descriptor_overruns, bits, needed, region);
        if (work.chunks.empty()) return;
        std::sort(work.chunks.begin(), work.chunks.end());
        warp.machine.notify(&Observer::async_began, work);
    }

    void judge_chunk(const AsyncWork& work, std::uint64_t offset, OriginId* origins,
                     bool transposes) const {
        Region& region = work.region;
        if (!block_.pending_copies.empty()) {
            Lanes<std::uint64_t> offsets;
            offsets[0] = offset;
            if (block_.pending_copies.is_disturbed_by(
                    {work.warp, instruction_, region, AccessKind::read, 1, chunk_bytes, offsets}))
                return;
        }
        if ((load_as<std::uint64_t>(region.defined + offset) &
             load_as<std::uint64_t>(region.defined + offset + 8)) == all_bits)
            return;
        for (std::uint64_t i = 0; i < 8; ++i) {
            if (undefined_bits_at(region, offset + 2 * i, 2) == 0) continue;
            origins[transposes ? i : 0] =
                origin_at(work.warp, instruction_, 0, region, offset + 2 * i, 2);
        }
    }

    void decode_factors() const {
        values_of(form_.a, scratch_.a.bytes.data(), group_rows * depth_, scratch_.left.data());
        for (int i = 0; form_.negates && i < group_rows * depth_; ++i) scratch_.left[i] *= -1;
        std::array<double, depth_bytes> column;
        for (std::size_t n = 0; n < form_.columns; ++n) {
            values_of(form_.b, &scratch_.b.bytes[n * depth_bytes], depth_, column.data());
            for (std::size_t k = 0; k < static_cast<std::size_t>(depth_); ++k)
                scratch_.right[k * form_.columns + n] = column[k];
        }
    }

    // A register holds one sum, or two halves.
    int sums_per_register() const { return 32 / bits_of(form_.d); }
    static int row_of_sum(const Warp& warp, int lane, int sum) {
        return first_row_of(warp) + lane / 4 + sum / 2 % 2 * 8;
    }
    static int column_of_sum(int lane, int sum) { return sum / 4 * 8 + lane % 4 * 2 + sum % 2; }
    double* place_of_sum(const Warp& warp, int lane, int sum) const {
        return &scratch_
                    .sums[row_of_sum(warp, lane, sum) * form_.columns + column_of_sum(lane, sum)];
    }

    Mask lanes_that_add(Warp& warp, Mask lanes) const {
        require_defined(warp, instruction_, instruction_.sources[keeps_sums], lanes, Use::branch);
        return lanes & warp.lanes_true(instruction_.sources[keeps_sums]);
    }

    void gather_sums(Warp& warp, Mask lanes) const {
        const Mask adding = lanes_that_add(warp, lanes);
        const int each = sums_per_register();
        std::array<double, std::size_t{2} * warp_size> values;
        for (int r = 0; r < instruction_.result_count; ++r) {
            const auto& words = warp.words<std::uint32_t>(instruction_.sources[first_sum + r]);
            values_of(form_.d, reinterpret_cast<const std::uint8_t*>(words.data()),
                      each * warp_size, values.data());
            for_each_lane(lanes, [&](int lane) {
                for (int i = 0; i < each; ++i) {
                    place_of_sum(warp, lane, r * each)[i] =
                        has_lane(adding, lane) ? values[lane * each + i] : 0;
                }
            });
        }
    }

    void scatter_sums(const Warp& warp, Mask lanes) const {
        const int each = sums_per_register();
        for (int r = 0; r < instruction_.result_count; ++r) {
            auto& words = warp.words<std::uint32_t>(instruction_.results[r]);
            for_each_lane(lanes, [&](int lane) {
                const double* sums = place_of_sum(warp, lane, r * each);
                std::uint64_t bits = bits_of_sum(form_.d, sums[0], instruction_.saturate);
                if (each == 2) bits |= bits_of_sum(form_.d, sums[1]) << 16;
                words[lane] = static_cast<std::uint32_t>(bits);
            });
        }
    }

    // A result is undefined if its row, its column or its old sum is. The others are in flight.
    void judge_sums(Warp& warp, Mask lanes) const {
        const auto is_set = [](OriginId origin) { return origin != 0; };
        const auto& rows = scratch_.a.origins;
        const auto& columns = scratch_.b.origins;
        const bool has_gaps = std::any_of(rows.begin(), rows.begin() + group_rows, is_set) ||
                              std::any_of(columns.begin(), columns.begin() + form_.columns, is_set);
        const Mask adding = lanes_that_add(warp, lanes);
        const OriginId flight = warp.frame->function->module->is_debug
                                    ? warp.accumulators.begin(warp, instruction_)
                                    : 0;
        const int each = sums_per_register();
        for (int r = 0; r < instruction_.result_count; ++r) {
            const Operand& old = instruction_.sources[first_sum + r];
            Mask spoilt = undefined_lanes(warp, old) & adding;
            if (warp.accumulators.is_in_flight(warp.validity[old.validity].origin)) spoilt = 0;
            OriginId origin =
                spoilt != 0 ? origin_of(warp, instruction_, old, first_lane(spoilt)) : 0;
            for_each_lane(has_gaps ? lanes : 0, [&](int lane) {
                const int column = column_of_sum(lane, r * each);
                const OriginId own = std::max({rows[row_of_sum(warp, lane, r * each)],
                                               columns[column], columns[column + each - 1]});
                if (own == 0) return;
                spoilt |= bit_of(lane);
                origin = own;
            });
            const Operand& result = instruction_.results[r];
            mark_defined(warp, result, lanes);
            if (spoilt != 0) {
                mark_undefined(warp, result, spoilt, origin | computed_flag);
            } else if (flight != 0) {
                mark_undefined(warp, result, lanes, flight);
            }
        }
    }

    Block& block_;
    Warp& leader_;
    const Instruction& instruction_;
    const GroupForm form_;
    const int depth_;
    GroupScratch& scratch_;
};

}  // namespace

void run_warpgroup_product(Block& block, std::uint32_t first_warp, const Instruction& product) {
    thread_local const auto scratch = std::make_unique<GroupScratch>();
    GroupProduct(block, first_warp, product, *scratch).run();
}

void decode_warpgroup_product(Decoder& decoder) {
    Instruction& instruction = decoder.instruction();
    const ProductShape shape = take_shape(decoder);
    GroupForm form{};
    form.columns = static_cast<std::uint16_t>(shape.n);
    for (Element* type : {&form.d, &form.a, &form.b}) *type = require_element(decoder);
    instruction.saturate = decoder.take("satfinite");
    decoder.require(shape.m == group_rows && shape.n % 8 == 0 && shape.n <= widest_product &&
                    shape.k * bits_of(form.a) == depth_bytes * 8 && bits_of(form.a) >= 8 &&
                    bits_of(form.b) == bits_of(form.a) &&
                    (bits_of(form.d) == 32 || form.d == Element::f16));

    const std::vector<ptx::Operand> a = Decoder::elements_of(decoder.operand(1));
    form.a_in_registers = a.size() == 4;
    decoder.add_source(decoder.operand(2), type_b64);
    decoder.add_source(decoder.operand(3), type_predicate);
    for (std::size_t i = 0; i < 4; ++i)
        decoder.add_source(a.at(form.a_in_registers ? i : 0), a.size() == 4 ? type_b32 : type_b64);
    decoder.add_results(decoder.operand(0));
    decoder.require(instruction.result_count * 64 == shape.n * bits_of(form.d));
    for (int r = 0; r < instruction.result_count; ++r) decoder.add_source(instruction.results[r]);

    if (!is_whole(form.a))
        form.negates = (decoder.operand(4).value == 1) != (decoder.operand(5).value == 1);
    if (bits_of(form.a) == 16) {
        const bool a_is_transposed = !form.a_in_registers && decoder.operand(6).value != 0;
        const bool b_is_transposed = decoder.operand(decoder.operand_count() - 1).value != 0;
        form.transposes = (a_is_transposed ? 1 : 0) | (b_is_transposed ? 2 : 0);
    }
    instruction.offset = bit_cast<std::uint64_t>(form);
    instruction.multiply_adds = warp_rows * shape.n * shape.k;
}

}  // namespace clinic::sim
