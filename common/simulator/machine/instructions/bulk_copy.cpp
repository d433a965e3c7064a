// sm_90's copies of many bytes by one thread: a run of them, or a box of a tensor map.
#include <algorithm>

#include "simulator/machine/addressing.hpp"
#include "simulator/machine/instructions/async.hpp"
#include "simulator/machine/instructions/lanewise.hpp"
#include "simulator/machine/stack.hpp"
#include "simulator/machine/tensor_map.hpp"
#include "simulator/machine/timing/rehearsal.hpp"
#include "simulator/machine/transfer.hpp"
#include "simulator/machine/validity.hpp"

namespace clinic::sim {
namespace {

// Instruction::sources. Each address is a base and then an offset. The last is the size, or the
// first of Instruction::elements coordinates. Instruction::mode is an AsyncKind.
enum BulkSource { shared_side = 0, global_side = 2, barrier_side = 4, bulk_extent = 6 };

constexpr std::uint32_t box_alignment = 128;

// Such a copy is the compiler's doing, and the optimised build has none. It shows in the kernel
// taking a parameter's address, which the copy of an ordinary parameter does not need.
bool has_copied_grid_constant(const Function& kernel) {
    if (!kernel.module->copies_grid_constants) return false;
    for (const ptx::Statement& statement : kernel.syntax->statements) {
        if (statement.opcode != "mov.b64") continue;
        for (const ptx::Variable& parameter : kernel.syntax->parameters) {
            if (statement.operands.back().name == parameter.name) return true;
        }
    }
    return false;
}

// Null if the bytes are not all in one region, which has then been reported.
struct Span {
    Region* region = nullptr;
    std::uint64_t offset = 0;

    explicit operator bool() const { return region != nullptr; }
    Span operator+(std::uint64_t bytes) const { return {region, offset + bytes}; }
    std::uint8_t* data() const { return region->data + offset; }
};

// One lane's copy.
class BulkCopy {
public:
    // A multicast is one copy for each `rank` of the cluster that it names.
    BulkCopy(Warp& warp, const Instruction& instruction, int lane, std::optional<int> rank = {})
        : warp_(warp),
          instruction_(instruction),
          lane_(lane),
          rank_(rank),
          kind_(static_cast<AsyncKind>(instruction.mode)) {}

    void copy_run() {
        const std::uint64_t bytes = source(bulk_extent);
        if (bytes % chunk_bytes != 0) stop(Misuse::Problem::bulk_size, bytes);
        std::vector<std::uint32_t> chunks;
        Span shared;
        if (bytes != 0) {
            shared = locate(shared_address(shared_side), bytes, chunk_bytes, shared_access());
            const Span global = locate(address(global_side), bytes, chunk_bytes, global_access());
            if (shared && global) {
                exchange(shared, global, bytes);
                tell_of(global, bytes, global_access());
            } else if (shared && loads()) {
                fill(shared, bytes, 0);
            }
        }
        for (std::uint64_t done = 0; shared && done < bytes; done += chunk_bytes)
            chunks.push_back(static_cast<std::uint32_t>((shared.offset + done) / chunk_bytes));
        finish(shared, std::move(chunks), chunk_bytes, bytes);
    }

    void copy_box() {
        const TensorMap map = read_map();
        const std::uint32_t row_bytes = map.box[0] * map.element_bytes;
        const std::uint32_t pitch = std::max<std::uint32_t>(row_bytes, map.swizzle);
        std::uint64_t rows = 1;
        for (int axis = 1; axis < map.rank; ++axis) rows *= count_along(map, axis);
        check_corner(map);
        const std::uint64_t start = shared_address(shared_side);
        const Span box = locate(start, rows * pitch, box_alignment, shared_access());
        std::vector<std::uint32_t> chunks;
        for (std::uint64_t row = 0; box && row < rows; ++row) {
            const Row inside = find_row(map, row);
            for (std::uint32_t byte = 0; byte < row_bytes; byte += chunk_bytes) {
                const Span chunk =
                    box + (swizzled(start + row * pitch + byte, map.swizzle) - start);
                chunks.push_back(static_cast<std::uint32_t>(chunk.offset / chunk_bytes));
                copy_chunk(map, chunk, inside, byte);
            }
            if (inside.span) tell_of(inside.span, inside.end - inside.begin, global_access());
        }
        std::sort(chunks.begin(), chunks.end());
        finish(box, std::move(chunks), map.swizzle, rows * row_bytes);
    }

private:
    // The bytes of a box's row that lie inside the tensor.
    struct Row {
        Span span;
        std::uint64_t begin = 0;
        std::uint64_t end = 0;
    };

    bool loads() const { return kind_ == AsyncKind::load; }
    AccessKind shared_access() const { return loads() ? AccessKind::write : AccessKind::read; }
    AccessKind global_access() const { return loads() ? AccessKind::read : AccessKind::write; }

    std::uint64_t source(int index) const {
        require_defined(warp_, instruction_, instruction_.sources[index], bit_of(lane_),
                        Use::address);
        return warp_.read(instruction_.sources[index], lane_);
    }
    std::uint64_t address(int side) const { return source(side) + source(side + 1); }
    std::uint64_t shared_address(int side) const {
        const std::uint64_t given = window::shared + address(side) % window::size;
        return rank_ && (*rank_ != 0 || warp_.block.is_cluster) ? window::in_block(given, *rank_)
                                                                : warp_.in_own_block(given);
    }
    std::int64_t coordinate(int axis) const { return sign_extend(source(bulk_extent + axis), 32); }

    static std::uint64_t count_along(const TensorMap& map, int axis) {
        return round_up(map.box[axis], map.steps[axis]) / map.steps[axis];
    }

    [[noreturn]] void stop(Misuse::Problem problem, std::uint64_t given = 0,
                           std::uint64_t wanted = 0, const Region* region = nullptr) const {
        warp_.machine.notify_fault(
            &Observer::async_misused,
            Misuse{warp_, instruction_, lane_, problem, given, wanted, region});
        throw LaunchAborted{region != nullptr ? Fault::misaligned_address
                                              : Fault::illegal_instruction};
    }

    Span locate(std::uint64_t start, std::uint64_t bytes, std::uint32_t alignment,
                AccessKind kind) const {
        using Problem = BadAccess::Problem;
        Region local;
        Region* region =
            window::holds(window::local, start) ? nullptr : find_region(warp_, start, local);
        const auto refuse = [&](Problem problem, std::uint64_t at) {
            warp_.machine.notify_fault(
                &Observer::refused,
                BadAccess{warp_, instruction_, problem, kind, lane_, at, chunk_bytes, region});
            return Span{};
        };
        if (region == nullptr) {
            refuse(start == 0 ? Problem::null_pointer : Problem::host_pointer, start);
            throw LaunchAborted{Fault::illegal_address};
        }
        if (region->allocation != nullptr && region->allocation->freed)
            return refuse(Problem::freed, start);
        if (!region->contains(start, 1)) return refuse(Problem::outside, start);
        if (start % alignment != 0) {
            stop(region->space == Space::shared ? Misuse::Problem::shared_alignment
                                                : Misuse::Problem::global_alignment,
                 start - region->begin, alignment, region);
        }
        if (region->contains(start, bytes)) return {region, start - region->begin};
        return refuse(Problem::outside, region->begin + region->size / chunk_bytes * chunk_bytes);
    }

    TensorMap map_in_stack(std::uint64_t start) const {
        Region local;
        const Region& region = *find_region(warp_, start, local);
        if (!has_copied_grid_constant(*warp_.block.kernel.entry) ||
            !region.contains(start, sizeof(TensorMap))) {
            stop(Misuse::Problem::map_in_wrong_space);
        }
        const std::uint64_t first = stack_offset_of(region) + start - region.begin;
        std::array<std::uint8_t, sizeof(TensorMap)> bytes{};
        for (std::size_t i = 0; i < bytes.size(); ++i)
            bytes[i] = region.data[stack_place(first + i, lane_)];
        return load_as<TensorMap>(bytes.data());
    }

    TensorMap map_at(std::uint64_t start) const {
        if (window::holds(window::local, start)) return map_in_stack(start);
        if (window::holds(window::shared, start)) stop(Misuse::Problem::map_in_wrong_space);
        const Span place = locate(start, sizeof(TensorMap), TensorMap::alignment, AccessKind::read);
        if (!place) throw LaunchAborted{Fault::illegal_address};
        return load_as<TensorMap>(place.data());
    }

    TensorMap read_map() const {
        const TensorMap map = map_at(address(global_side));
        if (map.mark != TensorMap::valid) stop(Misuse::Problem::not_a_map);
        if (map.rank != instruction_.elements)
            stop(Misuse::Problem::map_rank, instruction_.elements, map.rank);
        return map;
    }

    void check_corner(const TensorMap& map) const {
        const std::int64_t into_row = coordinate(0) * map.element_bytes;
        if (into_row % chunk_bytes != 0)
            stop(Misuse::Problem::box_alignment, into_row, map.element_bytes);
        for (int axis = 0; axis < map.rank && !loads(); ++axis) {
            if (coordinate(axis) < 0) stop(Misuse::Problem::negative_store, coordinate(axis));
        }
    }

    Row find_row(const TensorMap& map, std::uint64_t row) const {
        std::uint64_t start = map.address;
        for (int axis = 1; axis < map.rank; row /= count_along(map, axis++)) {
            const std::uint64_t at =
                coordinate(axis) + row % count_along(map, axis) * map.steps[axis];
            if (at >= map.sizes[axis]) return {};
            start += at * map.strides[axis];
        }
        const std::int64_t corner = coordinate(0);
        const std::int64_t first = std::max<std::int64_t>(corner, 0);
        const std::uint64_t size = map.element_bytes;
        // A store writes the whole of a row's last chunk.
        const std::uint64_t width = round_up(map.sizes[0], loads() ? 1 : chunk_bytes / size);
        const std::int64_t end = std::min(corner + map.box[0], static_cast<std::int64_t>(width));
        if (first >= end) return {};
        return {locate(start + first * size, (end - first) * size, 1, global_access()),
                (first - corner) * size, (end - corner) * size};
    }

    void copy_chunk(const TensorMap& map, const Span& chunk, const Row& row, std::uint64_t byte) {
        constexpr std::uint16_t nan_filler = 0x7FF7;
        const bool is_inside = row.span && byte >= row.begin && byte < row.end;
        const std::uint64_t bytes =
            is_inside ? std::min<std::uint64_t>(chunk_bytes, row.end - byte) : 0;
        if (loads() && bytes != chunk_bytes)
            fill(chunk, chunk_bytes, map.fills_with_nan ? nan_filler : 0);
        if (!is_inside) return;
        exchange(chunk, row.span + (byte - row.begin), bytes);
        for (std::uint64_t at = 0; loads() && map.rounds_to_tf32 && at < bytes; at += 4)
            store_as(chunk.data() + at, nearest_tf32(load_as<std::uint32_t>(chunk.data() + at)));
    }

    static std::uint32_t nearest_tf32(std::uint32_t bits) {
        if ((bits & 0x7FFFFFFF) > 0x7F800000) return 0x7FFFE000;
        return (bits + 0xFFF + (bits >> 13 & 1)) & 0xFFFFE000;
    }

    void fill(const Span& shared, std::uint64_t bytes, std::uint16_t filler) const {
        for (std::uint64_t at = 0; at < bytes; at += sizeof filler)
            store_as(shared.data() + at, filler);
        if (warp_.checked) std::fill_n(shared.region->defined + shared.offset, bytes, 0xFF);
    }

    // In the copy's direction.
    void exchange(const Span& shared, const Span& global, std::uint64_t bytes) {
        const Span& from = loads() ? global : shared;
        const Span& to = loads() ? shared : global;
        if (UndoLog* undo = warp_.block.launch.undo) undo->keep(*to.region, to.offset, bytes);
        has_changed_ |= std::memcmp(to.data(), from.data(), bytes) != 0;
        std::memmove(to.data(), from.data(), bytes);
        for (std::uint64_t at = 0; warp_.checked && at < bytes; at += 8) {
            const auto size = static_cast<std::uint32_t>(std::min<std::uint64_t>(8, bytes - at));
            const std::uint64_t bits = undefined_bits_at(*from.region, from.offset + at, size);
            const OriginId origin = bits == 0 ? 0
                                              : origin_at(warp_, instruction_, lane_, *from.region,
                                                          from.offset + at, size);
            store_undefined_bits(warp_, instruction_, lane_, *to.region, to.offset + at, size, bits,
                                 origin);
        }
    }

    void tell_of(const Span& span, std::uint64_t bytes, AccessKind kind) {
        Lanes<std::uint64_t> offsets{};
        offsets[lane_] = span.offset;
        Access access{warp_,  instruction_,  *span.region,
                      kind,   bit_of(lane_), static_cast<std::uint32_t>(bytes),
                      offsets};
        access.is_bulk = true;
        // Several lanes may store the same box, as CUTLASS's do.
        if (!std::exchange(has_changed_, false) && !loads()) access.unchanged = access.lanes;
        announce(access);
    }

    Mbarrier* find_barrier() const {
        const Span place = locate(shared_address(barrier_side), 8, 8, AccessKind::update);
        return place ? &warp_.block.mbarriers.at(place.data()) : nullptr;
    }

    void finish(const Span& shared, std::vector<std::uint32_t> chunks, std::uint32_t swizzle,
                std::uint64_t bytes) {
        Mbarrier* barrier = loads() ? find_barrier() : nullptr;
        if (barrier != nullptr) {
            warp_.block.mbarriers.bring_bytes({warp_, instruction_, lane_}, *barrier,
                                              static_cast<std::uint32_t>(bytes));
        }
        if (!shared || (loads() && barrier == nullptr)) return;
        const std::uint64_t first = chunks.front();
        tell_of({shared.region, first * chunk_bytes}, (chunks.back() + 1 - first) * chunk_bytes,
                shared_access());
        if (!warp_.checked) return;
        warp_.machine.notify(&Observer::async_began,
                             AsyncWork{kind_, warp_, instruction_, lane_, *shared.region,
                                       std::move(chunks), swizzle, 1, barrier});
    }

    Warp& warp_;
    const Instruction& instruction_;
    int lane_;
    std::optional<int> rank_;
    AsyncKind kind_;
    bool has_changed_ = false;  // any byte, since the last access was announced
};

template <void (BulkCopy::*copy)()>
void run_bulk_copy(Warp& warp, const Instruction& instruction, Mask lanes) {
    for_each_lane(lanes, [&](int lane) { (BulkCopy(warp, instruction, lane).*copy)(); });
}

// The last source has a bit for each block.
template <void (BulkCopy::*copy)()>
void run_multicast(Warp& warp, const Instruction& instruction, Mask lanes) {
    for_each_lane(lanes, [&](int lane) {
        const auto ranks = static_cast<std::uint16_t>(
            warp.read(instruction.sources[instruction.source_count - 1], lane));
        for_each_lane(ranks, [&](int rank) { (BulkCopy(warp, instruction, lane, rank).*copy)(); });
    });
}

void run_bulk_commit(Warp& warp, const Instruction& /*instruction*/, Mask lanes) {
    if (warp.checked)
        warp.machine.notify(&Observer::async_committed, warp, lanes, AsyncKind::store);
}

void run_bulk_wait(Warp& warp, const Instruction& instruction, Mask lanes) {
    if (warp.checked)
        warp.machine.notify(&Observer::async_awaited, warp, instruction, lanes, AsyncKind::store);
}

// The part of "[base+offset]" or "[base+offset, {x, y}]" before any comma.
void add_base_and_offset(Decoder& decoder, ptx::Operand address) {
    Instruction& instruction = decoder.instruction();
    decoder.require(!address.parts.empty());
    address.parts.resize(1);
    instruction.space = Space::generic;
    decoder.add_address(address);
    const std::uint64_t start = instruction.space == Space::param ? window::param : 0;
    decoder.add_source(
        decoder.symbols().constant(start + std::exchange(instruction.offset, 0), true));
}

void decode_bulk_transfer(Decoder& decoder, int rank) {
    Instruction& instruction = decoder.instruction();
    const bool loads = decoder.require_one_of({"bulk_group", "mbarrier::complete_tx::bytes"}) == 1;
    decoder.require(decoder.take_space() == (loads ? Space::shared : Space::global));
    decoder.require(decoder.take_space() == (loads ? Space::global : Space::shared));
    const bool multicasts = decoder.take("multicast::cluster");
    const std::size_t last = decoder.operand_count() - 1;
    const ptx::Operand& global = decoder.operand(loads ? 1 : 0);
    add_base_and_offset(decoder, decoder.operand(loads ? 0 : 1));
    add_base_and_offset(decoder, global);
    add_base_and_offset(decoder, decoder.operand(loads ? last - (multicasts ? 1 : 0) : 1));
    if (rank == 0) {
        decoder.add_source(decoder.operand(2), type_b32);
    } else {
        decoder.require(global.parts.size() == 2);
        for (const ptx::Operand& part : Decoder::elements_of(global.parts[1]))
            decoder.add_source(part, type_b32);
        decoder.require(instruction.source_count == bulk_extent + rank);
        instruction.elements = static_cast<std::uint8_t>(rank);
    }
    instruction.mode = static_cast<std::uint8_t>(loads ? AsyncKind::load : AsyncKind::store);
    instruction.role = Role::other;
    instruction.execute =
        rank == 0 ? run_bulk_copy<&BulkCopy::copy_run> : run_bulk_copy<&BulkCopy::copy_box>;
    if (!multicasts) return;
    decoder.add_source(decoder.operand(last), type_b32);
    instruction.execute =
        rank == 0 ? run_multicast<&BulkCopy::copy_run> : run_multicast<&BulkCopy::copy_box>;
}

}  // namespace

void decode_bulk_copy(Decoder& decoder) {
    Instruction& instruction = decoder.instruction();
    if (decoder.take("commit_group")) {
        instruction.execute = run_bulk_commit;
        return;
    }
    if (decoder.take("wait_group")) {
        decoder.take("read");
        instruction.offset = decoder.operand(0).value;
        instruction.execute = run_bulk_wait;
        return;
    }
    const int rank =
        decoder.take("tensor") ? 1 + decoder.require_one_of({"1d", "2d", "3d", "4d", "5d"}) : 0;
    decoder.take("tile");
    decoder.take_cache_hints();
    if (!decoder.take("prefetch")) return decode_bulk_transfer(decoder, rank);
    decoder.require(decoder.take("L2") && decoder.take("global"));
    instruction.execute = do_nothing;
}

void decode_proxy_fence(Decoder& decoder) {
    Instruction& instruction = decoder.instruction();
    const bool is_async = decoder.require_one_of({"async", "alias", "tensormap::generic"}) == 0;
    decoder.take_one_of({"release", "acquire"});
    decoder.take_reach();
    instruction.execute = do_nothing;
    if (!is_async || decoder.take_space() == Space::global) return;
    decoder.symbols().function().habits.needs_its_turn = true;
    instruction.execute = [](Warp& warp, const Instruction&, Mask) {
        if (warp.checked) warp.machine.notify(&Observer::proxy_fenced, warp);
    };
}

}  // namespace clinic::sim
