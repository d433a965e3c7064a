// Loads, stores and fences.
#include "simulator/machine/instructions/memory.hpp"

#include "simulator/machine/addressing.hpp"
#include "simulator/machine/instructions/async.hpp"
#include "simulator/machine/instructions/constant_address.hpp"
#include "simulator/machine/instructions/convert.hpp"
#include "simulator/machine/instructions/families.hpp"
#include "simulator/machine/instructions/lanewise.hpp"
#include "simulator/machine/instructions/regular_access.hpp"
#include "simulator/machine/journal.hpp"
#include "simulator/machine/stack.hpp"
#include "simulator/machine/transfer.hpp"
#include "simulator/machine/validity.hpp"

namespace clinic::sim {
namespace {

using StackAccess = void (*)(Warp&, const Instruction&, Region&, std::uint64_t offset, Mask);

std::uint32_t bytes_of(const Instruction& access) { return access.type.bytes * access.elements; }

// Makes the access, and says so, if all its lanes have one valid local address. Only a profile
// or a meter would want to hear of that.
bool run_in_stack(Warp& warp, const Instruction& instruction, Mask lanes, StackAccess access) {
    const Operand& base = instruction.sources[0];
    if (!base.wide || warp.machine.settings.profile || warp.block.launch.meter != nullptr)
        return false;
    const Lanes<std::uint64_t>& words = warp.words<std::uint64_t>(base);
    const std::uint64_t first = words[first_lane(lanes)];
    const std::uint64_t address = window::of(instruction.space) + first + instruction.offset;
    if (!window::holds(window::local, address) ||
        (warp.checked && (undefined_lanes(warp, base) & lanes) != 0))
        return false;
    std::uint64_t apart = 0;
    for (int lane = 0; lane < warp_size; ++lane)
        apart |= (words[lane] ^ first) & -std::uint64_t{(lanes & lane_bits[lane]) != 0};
    Region local;
    const std::uint32_t size = bytes_of(instruction);
    if (apart != 0 || (address & (size - 1)) != 0 ||
        !find_region(warp, address, local)->contains(address, size))
        return false;
    access(warp, instruction, local, stack_offset_of(local) + address - local.begin, lanes);
    return true;
}

// The places of an access that one of the awkward GPU's late stores may concern. Usually none.
std::vector<std::uint8_t*> late_places(const Warp& warp, const Instruction& instruction,
                                       const Places& places) {
    std::vector<std::uint8_t*> found;
    if (instruction.strength == Strength::plain || places.region.space != Space::global ||
        !warp.block.has_late_stores())
        return found;
    for_each_lane(places.lanes,
                  [&](int lane) { found.push_back(places.region.data + places.offsets[lane]); });
    return found;
}

[[gnu::noinline]] void run_load(Warp& warp, const Instruction& instruction, Mask lanes) {
    if (run_in_stack(warp, instruction, lanes, load_from_stack)) return;
    if (instruction.space == Space::constant) require_whole_address(warp, instruction, lanes);
    AccessSplitter parts(warp, instruction, lanes, AccessKind::read);
    while (parts.next()) {
        const Places places{parts.region(), parts.offsets(), 0, parts.lanes()};
        const auto load = [&] { load_elements(warp, instruction, places); };
        if (const auto late = late_places(warp, instruction, places); late.empty()) {
            load();
        } else {
            warp.block.launch.late_stores.look(warp.block.index, late, bytes_of(instruction), load);
        }
        parts.announce();
        if (instruction.strength == Strength::plain) continue;
        // Blocks may run on several cores, and an aarch64 host orders their accesses only if asked.
        if (instruction.acquires) std::atomic_thread_fence(std::memory_order_acquire);
        const int lane = first_lane(parts.lanes());
        warp.note_poll(instruction, parts.offsets()[lane], warp.read(instruction.results[0], lane));
    }
    if (parts.refused() != 0) give_zeros(warp, instruction, parts.refused());
}

[[gnu::noinline]] void run_store(Warp& warp, const Instruction& instruction, Mask lanes) {
    if (run_in_stack(warp, instruction, lanes, store_to_stack)) return;
    AccessSplitter parts(warp, instruction, lanes, AccessKind::write);
    while (parts.next()) {
        const Places places{parts.region(), parts.offsets(), 0, parts.lanes()};
        if (instruction.releases) std::atomic_thread_fence(std::memory_order_release);
        warp.block.deliver_stores_if(instruction.releases, instruction.reach);
        for (const std::uint8_t* place : late_places(warp, instruction, places))
            warp.block.launch.late_stores.hold(warp.block.index, place, bytes_of(instruction));
        if (warp.block.journal != nullptr && places.region.allocation != nullptr) {
            warp.block.journal->put_off_store(warp, instruction, places);
        } else {
            parts.announce(store_elements(warp, instruction, places));
        }
    }
}

template <Handler any_form>
void run_regularly_or(Warp& warp, const Instruction& instruction, Mask lanes) {
    if (lanes != all_lanes || !instruction.regular(warp, instruction))
        any_form(warp, instruction, lanes);
}

void run_indexed_load(Warp& warp, const Instruction& load, Mask lanes) {
    if (lanes == all_lanes && load.regular(warp, load)) return;
    const Lanes<std::uint64_t>& arrays = warp.words<std::uint64_t>(load.sources[1]);
    const Lanes<std::uint32_t>& indices = warp.words<std::uint32_t>(load.sources[2]);
    Lanes<std::uint64_t>& addresses = warp.words<std::uint64_t>(load.sources[0]);
    const std::uint64_t sign = load.source_type.is_signed() ? 1U << 31 : 0;
    const int shift = first_lane(load.type.bytes);
#pragma GCC ivdep
    for (int lane = 0; lane < warp_size; ++lane)
        addresses[lane] = arrays[lane] + (((indices[lane] ^ sign) - sign) << shift);
    run_load(warp, load, lanes);
}

// For a place in the frame that is known when decoding, and so needs no check.
template <StackAccess access>
void run_in_frame(Warp& warp, const Instruction& instruction, Mask lanes) {
    access(warp, instruction, warp.stack, warp.frame->stack_base + instruction.offset, lanes);
}

void run_kernel_parameter_load(Warp& warp, const Instruction& instruction, Mask lanes) {
    const std::uint8_t* data = warp.block.parameters.data + instruction.offset;
    for (int i = 0; i < instruction.elements; ++i, data += instruction.type.bytes) {
        std::uint64_t value = 0;
        std::memcpy(&value, data, instruction.type.bytes);
        const Operand& result = instruction.results[i];
        const auto broadcast = [&](auto word) {
            Lanes<decltype(word)>& target = warp.words<decltype(word)>(result);
            if (lanes == all_lanes) {
                for (auto& each : target) each = word;
                return;
            }
            for_each_lane(lanes, [&](int lane) { target[lane] = word; });
        };
        value = extend(value, instruction.type);
        result.wide ? broadcast(value) : broadcast(static_cast<std::uint32_t>(value));
        mark_defined(warp, result, lanes);
    }
}

void take_access_modifiers(Decoder& decoder) {
    Instruction& instruction = decoder.instruction();
    instruction.flow = Flow::own;
    instruction.space = decoder.take_space();
    if (decoder.take("volatile")) instruction.strength = Strength::is_volatile;
    const int order = decoder.take_one_of({"relaxed", "acquire", "release"});
    if (order >= 0) {
        instruction.strength = Strength::atomic;
        instruction.acquires = order == 1;
        instruction.releases = order == 2;
        decoder.require(decoder.take_reach());
        decoder.take("mmio");
    }
    decoder.take("weak");
    decoder.take("nc");
    // Code that bypasses the first cache does so to talk to other blocks.
    const int cache = decoder.take_one_of({"cg", "cv", "ca", "cs", "lu", "wb", "wt"});
    if (cache == 1 || (cache == 0 && instruction.in_library))
        instruction.strength = Strength::atomic;
    decoder.take_cache_hints();
    decoder.symbols().function().habits.signals |=
        instruction.strength != Strength::plain && instruction.space != Space::shared;
    instruction.elements = 1 << (decoder.take_one_of({"v2", "v4"}) + 1);
    instruction.type = decoder.take_type();
}

// The offset in the frame that an address names outright, if the whole access lies in a variable.
std::optional<std::uint64_t> frame_offset(Decoder& decoder, const ptx::Operand& base) {
    const std::uint64_t size = decoder.instruction().type.bytes * decoder.instruction().elements;
    const auto fits = [&](std::uint64_t bytes) {
        return base.value < bytes && size <= bytes - base.value;
    };
    if (base.name == "%SP" && fits(decoder.symbols().stack_block_bytes()) &&
        base.value % size == 0) {
        return base.value;
    }
    const std::optional<Symbol> symbol = decoder.symbol_in(base);
    if (symbol && symbol->space == Space::local && fits(symbol->bytes) &&
        (symbol->address + base.value) % std::min(size, stack_unit) == 0)
        return symbol->address + base.value;
    return std::nullopt;
}

std::optional<Operand> parameter_register(Decoder& decoder, const ptx::Operand& base) {
    const std::optional<Parameter> parameter =
        decoder.symbols().find_parameter(base.name, decoder.scope());
    return parameter ? parameter->in_register : std::nullopt;
}

const ptx::Operand& base_of(const ptx::Operand& address) {
    Decoder::require(address.kind == ptx::Operand::Kind::address && address.parts.size() == 1);
    return address.parts[0];
}

void copy_parameter(Decoder& decoder, std::uint64_t offset) {
    Instruction& instruction = decoder.instruction();
    decoder.require(instruction.elements == 1 && offset < 8);
    if (!instruction.type.is_integer()) instruction.type.kind = Type::Kind::bits;
    instruction.source_type = instruction.type;
    instruction.offset = offset * 8;
    instruction.role = Role::pure;
    use_integer_conversion(instruction);
}

void add_computed_address(Decoder& decoder, const ptx::Operand& address) {
    Instruction& instruction = decoder.instruction();
    // Taking the address of a device function's parameter gives a local address.
    if (instruction.space == Space::param && !decoder.symbols().function().syntax->is_kernel) {
        instruction.space = Space::local;
    }
    decoder.add_address(address);
}

// The optimiser widens loads: three floats become four, even at the end of a variable. A pragma
// says so since PTX 8.3. Before that, the only sign is a register that nothing reads.
std::uint32_t unused_bytes_of_load(Decoder& decoder) {
    const Instruction& instruction = decoder.instruction();
    const int bytes = instruction.type.bytes;
    const std::uint64_t all = low_bits(bytes * instruction.elements);
    std::uint64_t unused = ~decoder.used_bytes() & all;
    if (instruction.elements > 1 && !decoder.symbols().function().module->is_debug) {
        for (int i = 0; i < instruction.elements; ++i) {
            if (decoder.symbols().is_named_once(decoder.operand(0).parts[i].name))
                unused |= low_bits(bytes) << i * bytes;
        }
    }
    return unused == all ? 0 : static_cast<std::uint32_t>(unused);
}

void decode_load(Decoder& decoder) {
    Instruction& instruction = decoder.instruction();
    take_access_modifiers(decoder);
    if (instruction.space == Space::param) instruction.cost = Cost::free;
    decoder.add_results(decoder.operand(0));
    decoder.require(instruction.result_count == instruction.elements &&
                    decoder.operand_count() == 2);
    const ptx::Operand& base = base_of(decoder.operand(1));
    const std::optional<Symbol> symbol = decoder.symbol_in(base);
    if (const std::optional<Operand> parameter = parameter_register(decoder, base)) {
        decoder.add_source(*parameter);
        copy_parameter(decoder, base.value);
    } else if (const std::optional<std::uint64_t> offset = frame_offset(decoder, base)) {
        instruction.offset = *offset;
        instruction.execute = run_in_frame<load_from_stack>;
    } else if (symbol && symbol->space == Space::param && base.value < symbol->bytes &&
               base.value + instruction.type.bytes * instruction.elements <= symbol->bytes) {
        instruction.offset = symbol->address + base.value;
        instruction.execute = run_kernel_parameter_load;
        instruction.role = Role::pure;
    } else {
        add_computed_address(decoder, decoder.operand(1));
        instruction.unused_bytes = unused_bytes_of_load(decoder);
        instruction.regular = regular_form_of(instruction, AccessKind::read);
        instruction.execute =
            instruction.regular != nullptr ? run_regularly_or<run_load> : run_load;
    }
}

void decode_store(Decoder& decoder) {
    Instruction& instruction = decoder.instruction();
    take_access_modifiers(decoder);
    const std::vector<ptx::Operand> values = Decoder::elements_of(decoder.operand(1));
    decoder.require(values.size() == instruction.elements && decoder.operand_count() == 2);
    const ptx::Operand& base = base_of(decoder.operand(0));
    const std::optional<Operand> parameter = parameter_register(decoder, base);
    if (parameter) {
        decoder.require(base.value == 0);
        decoder.add_result(*parameter);
    } else if (const std::optional<std::uint64_t> offset = frame_offset(decoder, base)) {
        instruction.offset = *offset;
        instruction.execute = run_in_frame<store_to_stack>;
    } else {
        add_computed_address(decoder, decoder.operand(0));
        instruction.execute = run_store;
    }
    for (const ptx::Operand& value : values) decoder.add_source(value, instruction.type);
    if (parameter) copy_parameter(decoder, 0);
    if (instruction.execute != run_store) return;
    instruction.regular = regular_form_of(instruction, AccessKind::write);
    if (instruction.regular != nullptr) instruction.execute = run_regularly_or<run_store>;
}

void run_fence(Warp& warp, const Instruction& instruction, Mask /*lanes*/) {
    std::atomic_thread_fence(std::memory_order_seq_cst);
    warp.block.deliver_stores_if(true, instruction.reach);
    if (warp.checked) warp.machine.notify(&Observer::fenced, warp);
}

void decode_fence(Decoder& decoder) {
    if (decoder.take("proxy")) return decode_proxy_fence(decoder);
    decoder.take_one_of({"sc", "acq_rel", "acquire", "release"});
    decoder.require(decoder.take_reach());
    if (decoder.take("mbarrier_init")) {
        decoder.instruction().execute = do_nothing;
        return;
    }
    decoder.symbols().function().habits.signals |= decoder.instruction().reach != Reach::block;
    decoder.instruction().execute = run_fence;
}

void decode_prefetch(Decoder& decoder) {
    decoder.take_space();
    decoder.require_one_of({"L1", "L2", "L2::evict_last", "L2::evict_normal", "tensormap"});
    decoder.instruction().execute = do_nothing;
}

// A policy is opaque, and only caches look at it.
void decode_cache_policy(Decoder& decoder) {
    decoder.require_one_of({"fractional", "range", "cvt"});
    decoder.take_space();
    while (decoder.take_one_of({"L2", "L2::evict_last", "L2::evict_normal", "L2::evict_first",
                                "L2::evict_unchanged"}) >= 0) {
    }
    decoder.require(decoder.take("b64"));
    decoder.add_result(decoder.operand(0));
    decoder.add_source(decoder.symbols().constant(0, true));
    use_copy(decoder.instruction());
}

// It lets a stream's next kernel start early, which is allowed and never required.
void decode_grid_dependency(Decoder& decoder) {
    decoder.require_one_of({"wait", "launch_dependents"});
    decoder.instruction().execute = do_nothing;
}

}  // namespace

bool load_by_index(Instruction& load, const Operand& array, const Operand& index, bool is_signed) {
    const RegularAccess indexed = indexed_form_of(load);
    if (indexed == nullptr) return false;
    load.regular = indexed;
    load.execute = run_indexed_load;
    load.sources[load.source_count++] = array;
    load.sources[load.source_count++] = index;
    load.source_type.kind = is_signed ? Type::Kind::signed_int : Type::Kind::unsigned_int;
    return true;
}

void add_memory_opcodes(OpcodeTable& table) {
    table.other.insert({{"ld", decode_load},
                        {"ldu", decode_load},
                        {"st", decode_store},
                        {"membar", decode_fence},
                        {"fence", decode_fence},
                        {"prefetch", decode_prefetch},
                        {"applypriority", decode_prefetch},
                        {"createpolicy", decode_cache_policy},
                        {"griddepcontrol", decode_grid_dependency}});
}

}  // namespace clinic::sim
