// Moves fragments: ldmatrix, stmatrix, movmatrix, and wmma's loads and stores. Each fragment here
// is laid out so that a row of its matrix is a row in memory.
#include "simulator/machine/addressing.hpp"
#include "simulator/machine/instructions/collective.hpp"
#include "simulator/machine/instructions/families.hpp"
#include "simulator/machine/instructions/fragments.hpp"
#include "simulator/machine/instructions/matrix_product.hpp"
#include "simulator/machine/instructions/whole_warp.hpp"
#include "simulator/machine/transfer.hpp"
#include "simulator/machine/validity.hpp"

namespace clinic::sim {
namespace {

using MatrixRule = MatrixMisuse::Problem;

// One request to memory. Each lane moves `bytes`, which lie at its place in the packed matrix.
struct MatrixRequest {
    Mask lanes = 0;
    std::uint32_t bytes = 0;
    Lanes<std::uint32_t> places{};
    Lanes<std::uint64_t> distances{};  // from the lane's address
    bool must_be_shared = false;
};

void load_piece(Warp& warp, const Instruction& instruction, int lane, const Region& region,
                std::uint64_t offset, std::uint32_t bytes, std::uint32_t place, Packed& matrix) {
    std::memcpy(&matrix.bytes[place], region.data + offset, bytes);
    if (!warp.checked) return;
    for (std::uint32_t done = 0; done < bytes; done += 8) {
        const std::uint32_t size = std::min(bytes, 8U);
        const std::uint64_t bits = undefined_bits_at(region, offset + done, size);
        if (bits == 0) continue;
        matrix.expect_undefined(origin_at(warp, instruction, lane, region, offset + done, size));
        std::memcpy(&matrix.undefined[place + done], &bits, size);
    }
}

// Says whether the same bytes were there already.
bool store_piece(Warp& warp, const Instruction& instruction, int lane, Region& region,
                 std::uint64_t offset, std::uint32_t bytes, std::uint32_t place,
                 const Packed& matrix) {
    const bool is_same = std::memcmp(region.data + offset, &matrix.bytes[place], bytes) == 0;
    std::memcpy(region.data + offset, &matrix.bytes[place], bytes);
    for (std::uint32_t done = 0; done < bytes && warp.checked; done += 8) {
        const std::uint32_t size = std::min(bytes, 8U);
        std::uint64_t bits = 0;
        if (matrix.has_undefined) std::memcpy(&bits, &matrix.undefined[place + done], size);
        store_undefined_bits(warp, instruction, lane, region, offset + done, size, bits,
                             matrix.origin);
    }
    return is_same && warp.checked;
}

void make_request(Warp& warp, const Instruction& instruction, const MatrixRequest& request,
                  AccessKind kind, Packed& matrix) {
    AccessSplitter parts(warp, instruction, request.lanes, kind,
                         {instruction.sources[0], instruction.offset, instruction.space,
                          request.bytes, request.bytes, &request.distances});
    while (parts.next()) {
        Region& region = parts.region();
        if (region.space != Space::shared &&
            (request.must_be_shared || region.space != Space::global)) {
            warp.machine.notify_fault(
                &Observer::matrix_misused, warp, instruction,
                MatrixMisuse{
                    request.must_be_shared ? MatrixRule::not_shared : MatrixRule::private_memory,
                    parts.lanes()});
            throw LaunchAborted{Fault::illegal_address};
        }
        if (kind == AccessKind::write && region.space == Space::global && is_running_ahead)
            throw Retreat();
        Mask unchanged = 0;
        for_each_lane(parts.lanes(), [&](int lane) {
            const std::uint64_t offset = parts.offsets()[lane];
            const std::uint32_t place = request.places[lane];
            if (kind == AccessKind::read) {
                load_piece(warp, instruction, lane, region, offset, request.bytes, place, matrix);
            } else if (store_piece(warp, instruction, lane, region, offset, request.bytes, place,
                                   matrix)) {
                unchanged |= bit_of(lane);
            }
        });
        parts.announce(unchanged);
    }
    for_each_lane(parts.refused(), [&](int lane) {
        std::fill_n(&matrix.bytes[request.places[lane]], request.bytes, 0);
    });
}

// Each of the first lanes gives the address of one row of 16 bytes.
void move_rows(Warp& warp, const Instruction& instruction, AccessKind kind, Packed& matrix) {
    MatrixRequest request{static_cast<Mask>(low_bits(instruction.matrix->a.rows)), 16};
    for (int lane = 0; lane < warp_size; ++lane) request.places[lane] = lane * request.bytes;
    request.must_be_shared = true;
    make_request(warp, instruction, request, kind, matrix);
    if (warp.checked) announce_meeting(warp, all_lanes, false);
}

Mask lanes_unlike_the_first(const Warp& warp, const Operand& operand) {
    return lanes_where([&](int lane) { return warp.read(operand, lane) != warp.read(operand, 0); });
}

// The manual asks for 32 bytes and 16. A tile's rows may be shorter than that, and NVIDIA's own
// samples then step from one tile to the next.
std::optional<MatrixMisuse> misuse_of_tile(const Warp& warp, const Instruction& instruction,
                                           std::uint64_t row_bytes, std::uint64_t stride_bits) {
    const Operand& address = instruction.sources[0];
    if (const Mask unlike = lanes_unlike_the_first(warp, address))
        return MatrixMisuse{MatrixRule::addresses_differ, unlike};
    if (const Mask unlike = lanes_unlike_the_first(warp, instruction.sources[1]))
        return MatrixMisuse{MatrixRule::strides_differ, unlike};
    const std::uint64_t stride_unit = std::min<std::uint64_t>(row_bytes, 16);
    if (stride_bits % (stride_unit * 8) != 0)
        return MatrixMisuse{MatrixRule::stride, all_lanes, stride_bits / 8, stride_unit};
    const std::uint64_t start = warp.read(address, 0) + instruction.offset;
    const std::uint64_t address_unit = std::min<std::uint64_t>(row_bytes, 32);
    if (start % address_unit != 0)
        return MatrixMisuse{MatrixRule::address, all_lanes, start % address_unit, address_unit};
    return std::nullopt;
}

// The sources are the address, and the stride in elements. Four lanes share each of 8 rows.
void move_tile(Warp& warp, const Instruction& instruction, AccessKind kind, Packed& matrix) {
    const Fragment& fragment = instruction.matrix->a;
    const std::uint32_t width = bits_of(fragment.type);
    const std::uint32_t row_bytes = fragment.columns * width / 8;
    require_defined(warp, instruction, instruction.sources[1], all_lanes, Use::address);
    const std::uint64_t stride_bits = warp.read(instruction.sources[1], 0) * width;
    if (const auto misuse = misuse_of_tile(warp, instruction, row_bytes, stride_bits)) {
        warp.machine.notify_fault(&Observer::matrix_misused, warp, instruction, *misuse);
        throw LaunchAborted{Fault::misaligned_address};
    }
    // It waits for the whole warp, and the manual asks for no __syncwarp before it.
    if (warp.checked) announce_meeting(warp, all_lanes, true);
    const bool holds_pairs = fragment.type == Element::f32 || fragment.type == Element::s32;
    MatrixRequest request{0, std::min(width == 64 || holds_pairs ? 8U : 4U, row_bytes / 4)};
    for (int top = 0; top < fragment.rows; top += 8) {
        request.lanes = static_cast<Mask>(low_bits(std::min(fragment.rows - top, 8) * 4));
        for (std::uint32_t left = 0; left < row_bytes; left += 4 * request.bytes) {
            for (int lane = 0; lane < warp_size; ++lane) {
                const std::uint32_t row = top + lane / 4;
                const std::uint32_t byte = left + lane % 4 * request.bytes;
                request.places[lane] = row * row_bytes + byte;
                request.distances[lane] = row * stride_bits / 8 + byte;
            }
            make_request(warp, instruction, request, kind, matrix);
        }
    }
    if (warp.checked) announce_meeting(warp, all_lanes, kind == AccessKind::read);
}

using Mover = void (*)(Warp&, const Instruction&, AccessKind, Packed&);

template <Mover move>
void load_fragment(Warp& warp, const Instruction& instruction) {
    Packed matrix;
    move(warp, instruction, AccessKind::read, matrix);
    write_fragment(warp, instruction, instruction.matrix->a, matrix);
}

template <Mover move>
void store_fragment(Warp& warp, const Instruction& instruction) {
    const Fragment& fragment = instruction.matrix->a;
    Packed matrix;
    read_fragment(warp, instruction, fragment, instruction.source_count - fragment.registers,
                  matrix);
    move(warp, instruction, AccessKind::write, matrix);
}

void run_transposition(Warp& warp, const Instruction& instruction) {
    Packed matrix;
    read_fragment(warp, instruction, instruction.matrix->a, 0, matrix);
    write_fragment(warp, instruction, instruction.matrix->d, matrix);
}

const Fragment& use_fragment(Decoder& decoder, Fragment fragment, Fragment result = {}) {
    Instruction& instruction = decoder.instruction();
    instruction.matrix =
        std::make_shared<MatrixForm>(MatrixForm{std::move(fragment), {}, {}, std::move(result)});
    return instruction.matrix->a;
}

void decode_row_move(Decoder& decoder) {
    const bool loads = decoder.opcode() == "ldmatrix";
    decoder.require(decoder.take("m8n8") && decoder.take("b16") && decoder.operand_count() == 2);
    const int matrices = 1 << decoder.require_one_of({"x1", "x2", "x4"});
    const Fragment& fragment =
        use_fragment(decoder, stacked_fragment(matrices, decoder.take("trans")));
    decoder.instruction().space = decoder.take_space();
    decoder.add_address(decoder.operand(loads ? 1 : 0));
    loads ? add_fragment_results(decoder, decoder.operand(0), fragment)
          : add_fragment_sources(decoder, decoder.operand(1), fragment);
    use_whole_warp(decoder, loads ? in_whole_warp<load_fragment<move_rows>>
                                  : in_whole_warp<store_fragment<move_rows>>);
}

void decode_transposition(Decoder& decoder) {
    decoder.require(decoder.take("m8n8") && decoder.take("trans") && decoder.take("b16"));
    use_fragment(decoder, stacked_fragment(1, false), stacked_fragment(1, true));
    decoder.add_operands({type_b32});
    use_whole_warp(decoder, in_whole_warp<run_transposition>);
}

void decode_wmma(Decoder& decoder) {
    if (decoder.take("mma")) return decode_wmma_product(decoder);
    Instruction& instruction = decoder.instruction();
    const bool loads = decoder.require_one_of({"load", "store"}) == 0;
    const auto role =
        static_cast<MatrixRole>(std::min(decoder.require_one_of({"a", "b", "c", "d"}), 2));
    const bool by_rows = decoder.require_one_of({"row", "col"}) == 0;
    const ProductShape shape = take_shape(decoder);
    const Element type = require_element(decoder);
    const Fragment logical = wmma_fragment(role, type, shape);
    const Fragment& fragment = use_fragment(decoder, by_rows ? logical : logical.transposed());
    decoder.require(fragment.columns * bits_of(type) % 64 == 0);

    instruction.space = decoder.take_space();
    decoder.add_address(decoder.operand(loads ? 1 : 0));
    decoder.operand_count() > 2
        ? decoder.add_source(decoder.operand(2), type_b32)
        : decoder.add_source(decoder.symbols().constant(fragment.columns, false));
    loads ? add_fragment_results(decoder, decoder.operand(0), fragment)
          : add_fragment_sources(decoder, decoder.operand(1), fragment);
    decoder.symbols().function().habits.needs_its_turn |=
        !loads && instruction.space != Space::shared;
    use_whole_warp(decoder, loads ? in_whole_warp<load_fragment<move_tile>>
                                  : in_whole_warp<store_fragment<move_tile>>);
}

}  // namespace

void add_matrix_opcodes(OpcodeTable& table) {
    table.other.insert({{"mma", decode_mma},
                        {"wmma", decode_wmma},
                        {"ldmatrix", decode_row_move},
                        {"stmatrix", decode_row_move},
                        {"movmatrix", decode_transposition}});
}

}  // namespace clinic::sim
