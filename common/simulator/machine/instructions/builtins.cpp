#include "simulator/machine/instructions/builtins.hpp"

#include <fmt/format.h>

#include <cstdio>

#include "simulator/machine/addressing.hpp"
#include "simulator/machine/instructions/device_runtime.hpp"
#include "simulator/machine/names.hpp"
#include "simulator/machine/stack.hpp"
#include "simulator/machine/transfer.hpp"
#include "simulator/machine/validity.hpp"
#include "simulator/ptx/unsupported.hpp"

namespace clinic::sim {
namespace {

// A GPU's buffer has a limit too. This one keeps an endless loop from filling the memory.
constexpr std::size_t most_printed = 8 << 20;
// Formatting takes about as long as this many instructions.
constexpr std::uint64_t steps_per_print = 20;

// One lane's view of memory.
class LaneReader {
public:
    LaneReader(Warp& warp, const Instruction& instruction, int lane)
        : warp_(warp), instruction_(instruction), lane_(lane) {}

    std::uint64_t argument(std::size_t index) const {
        return warp_.read(instruction_.sources[index], lane_);
    }

    std::uint64_t read(std::uint64_t address, std::uint32_t size) const {
        address = warp_.in_own_block(address);
        Region local;
        const Region* region = find_region(warp_, address, local);
        if (region == nullptr || region->data == nullptr || !region->contains(address, size)) {
            using Problem = BadAccess::Problem;
            const Problem problem = region == nullptr         ? Problem::host_pointer
                                    : region->data == nullptr ? Problem::freed
                                                              : Problem::outside;
            warp_.machine.notify_fault(
                &Observer::refused, BadAccess{warp_, instruction_, problem, AccessKind::read, lane_,
                                              address, size, region});
            throw LaunchAborted{Fault::illegal_address};
        }
        std::uint64_t offset = address - region->begin;
        if (region->space == Space::local)
            offset = stack_place(stack_offset_of(*region) + offset, lane_);
        if (warp_.checked && undefined_bits_at(*region, offset, size) != 0) {
            warp_.machine.notify(&Observer::undefined_used, warp_, instruction_, lane_,
                                 origin_at(warp_, instruction_, lane_, *region, offset, size),
                                 Use::print);
        }
        std::uint64_t value = 0;
        std::memcpy(&value, region->data + offset, size);
        return value;
    }

    std::string text(std::uint64_t address, std::size_t longest = std::string::npos) const {
        if (address == 0) return "(null)";
        std::string text;
        while (text.size() < longest) {
            const auto letter = static_cast<char>(read(address++, 1));
            if (letter == 0) break;
            text += letter;
        }
        return text;
    }

private:
    Warp& warp_;
    const Instruction& instruction_;
    int lane_;
};

class Printer {
public:
    explicit Printer(const LaneReader& reader) : reader_(reader), next_(reader.argument(1)) {}

    std::string print(const std::string& format) {
        std::string output;
        for (std::size_t i = 0; i < format.size(); ++i) {
            const std::size_t end = format[i] == '%'
                                        ? format.find_first_not_of("#0- +123456789.*hl", i + 1)
                                        : std::string::npos;
            if (end == std::string::npos) {
                output += format[i];
            } else {
                output += convert(format.substr(i, end - i), format[end]);
                i = end;
            }
        }
        return output;
    }

    int taken() const { return taken_; }

private:
    std::uint64_t take(std::uint32_t size) {
        ++taken_;
        if (next_ == 0) return 0;
        next_ = round_up(next_, size) + size;
        return reader_.read(next_ - size, size);
    }

    template <class T>
    static std::string formatted(const std::string& specification, T value) {
        std::string text(std::max(std::snprintf(nullptr, 0, specification.c_str(), value), 0), ' ');
        std::snprintf(text.data(), text.size() + 1, specification.c_str(), value);
        return text;
    }

    // A GPU prints what it does not know, such as %zu or %.*f, as it stands.
    std::string convert(const std::string& options, char letter) {
        if (options.find(".*") != std::string::npos) return options + letter;
        std::string specification;
        bool is_long = false;
        for (const char option : options) {
            if (option == '*') {
                specification += std::to_string(static_cast<std::int32_t>(take(4)));
            } else if (option == 'l') {
                is_long = true;
            } else {
                specification += option;
            }
        }
        const auto is_one_of = [letter](std::string_view letters) {
            return letters.find(letter) != std::string_view::npos;
        };
        if (is_one_of("diouxX") && is_long) {
            return formatted(specification + "ll" + letter, static_cast<long long>(take(8)));
        }
        if (is_one_of("diouxXc"))
            return formatted(specification + letter, static_cast<int>(take(4)));
        if (is_one_of("aAeEfFgG"))
            return formatted(specification + letter, bit_cast<double>(take(8)));
        if (letter == 'p') return formatted(specification + letter, pointer_to(take(8)));
        if (letter != 's') return letter == '%' ? "%" : options + letter;
        const std::size_t point = specification.find('.');
        const std::size_t longest =
            point == std::string::npos
                ? point
                : std::strtoul(specification.c_str() + point + 1, nullptr, 10);
        return formatted(specification + letter, reader_.text(take(8), longest).c_str());
    }

    const LaneReader& reader_;
    std::uint64_t next_;
    int taken_ = 0;
};

void run_printf(Warp& warp, const Instruction& instruction, Mask lanes) {
    Machine& machine = warp.machine;
    if (is_running_ahead) throw Retreat();
    for_each_lane(lanes, [&](int lane) {
        const LaneReader reader(warp, instruction, lane);
        if (reader.argument(0) == 0) return warp.write(instruction.results[0], lane, all_bits);
        Printer printer(reader);
        const std::string output = printer.print(reader.text(reader.argument(0)));
        warp.write(instruction.results[0], lane, printer.taken());
        warp.block.steps += steps_per_print;
        const std::lock_guard<std::mutex> lock(machine.mutex);
        if (machine.printed.size() < most_printed) {
            machine.printed += output;
        } else {
            machine.dropped_output = true;
        }
    });
}

void run_assertion_failure(Warp& warp, const Instruction& instruction, Mask lanes) {
    const LaneReader reader(warp, instruction, first_lane(lanes));
    trap(warp, instruction, first_lane(lanes), Trap::assertion, reader.text(reader.argument(0)));
}

void run_malloc(Warp& warp, const Instruction& instruction, Mask lanes) {
    Machine& machine = warp.machine;
    for_each_lane(lanes, [&](int lane) {
        const std::uint64_t bytes = warp.read(instruction.sources[0], lane);
        const Allocation* allocation = bytes <= machine.heap_limit - machine.heap_in_use
                                           ? machine.memory.allocate(Allocation::Kind::heap, bytes)
                                           : nullptr;
        if (allocation != nullptr) {
            machine.heap_in_use += bytes;
        } else {
            machine.notify(&Observer::heap_exhausted, warp, instruction, bytes);
        }
        warp.write(instruction.results[0], lane,
                   allocation != nullptr ? allocation->region.begin : 0);
    });
}

void run_free(Warp& warp, const Instruction& instruction, Mask lanes) {
    Machine& machine = warp.machine;
    for_each_lane(lanes, [&](int lane) {
        const std::uint64_t address = warp.read(instruction.sources[0], lane);
        if (address == 0) return;
        Allocation* allocation = machine.memory.near(address);
        if (allocation == nullptr || allocation->freed || allocation->region.begin != address ||
            allocation->kind != Allocation::Kind::heap) {
            trap(warp, instruction, lane, Trap::bad_free);
        }
        machine.heap_in_use -= allocation->region.size;
        machine.memory.release(*allocation);
    });
}

void refuse_call(Warp& /*warp*/, const Instruction& instruction, Mask /*lanes*/) {
    throw Unsupported(fmt::format("the device function {}", function_name(instruction.text)));
}

}  // namespace

void decode_builtin_call(Decoder& decoder, std::string_view name) {
    struct Builtin {
        std::string_view name;
        Handler handler;
        std::size_t arguments;
        std::size_t results;
    };
    constexpr std::array<Builtin, 5> builtins = {{
        {"vprintf", run_printf, 2, 1},
        {"__assertfail", run_assertion_failure, 5, 0},
        {"malloc", run_malloc, 1, 1},
        {"__cuda_syscall_aligned_malloc", run_malloc, 2, 1},  // every allocation starts a page
        {"free", run_free, 1, 0},
    }};
    Instruction& instruction = decoder.instruction();
    instruction.text = name;
    instruction.execute = refuse_call;
    if (decode_device_runtime_call(decoder, name)) return;
    for (const Builtin& builtin : builtins) {
        if (builtin.name != name || builtin.arguments != instruction.arguments.size() ||
            builtin.results != instruction.returned.size()) {
            continue;
        }
        for (const Parameter& argument : instruction.arguments) {
            decoder.require(argument.in_register.has_value());
            decoder.add_source(argument.in_register.value_or(Operand{}));
        }
        for (const Parameter& result : instruction.returned) {
            decoder.add_result(result.in_register.value_or(Operand{}));
        }
        instruction.execute = builtin.handler;
        instruction.flow = Flow::arithmetic;
        decoder.symbols().function().habits.uses_heap |=
            builtin.handler == run_malloc || builtin.handler == run_free;
    }
    decoder.symbols().function().habits.has_gaps |= instruction.execute == refuse_call;
}

void trap(Warp& warp, const Instruction& instruction, int lane, Trap why,
          const std::string& detail) {
    warp.machine.notify_fault(&Observer::trapped, warp, instruction, lane, why, detail);
    throw LaunchAborted{why == Trap::assertion     ? Fault::assertion
                        : why == Trap::instruction ? Fault::failure
                                                   : Fault::illegal_address};
}

}  // namespace clinic::sim
