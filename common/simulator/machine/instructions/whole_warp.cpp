#include "simulator/machine/instructions/whole_warp.hpp"

#include "simulator/machine/machine.hpp"
#include "simulator/machine/validity.hpp"

namespace clinic::sim {
namespace {

// Lanes that called a function separately have their registers in separate frames.
void copy_lanes(Warp& warp, Frame& from, Frame& to, const Operand& operand, Mask lanes) {
    if (&from == &to || operand.bank != Bank::frame) return;
    Lanes<std::uint64_t> values{};
    warp.select(from);
    for_each_lane(lanes, [&](int lane) { values[lane] = warp.read(operand, lane); });
    warp.select(to);
    for_each_lane(lanes, [&](int lane) { warp.write(operand, lane, values[lane]); });
    copy_validity(from, operand, to, operand, lanes);
}

bool waits_at(const Path& path, const Instruction& instruction, const Frame& frame) {
    return path.wait == Wait::whole_warp && path.next == &instruction + 1 &&
           path.frame->call_site == frame.call_site;
}

void give_up(Warp& warp, const Instruction& instruction, Mask lanes) {
    warp.machine.notify_fault(&Observer::matrix_misused, warp, instruction,
                              MatrixMisuse{MatrixMisuse::Problem::partial_warp, lanes});
    give_zeros(warp, instruction, lanes);
}

}  // namespace

void meet_and_run(Warp& warp, const Instruction& instruction, Mask lanes, WarpAction action) {
    if (warp.alive != all_lanes) return give_up(warp, instruction, lanes);
    Frame& own = *warp.frame;
    Mask present = lanes;
    for (const Path& path : warp.paths) {
        if (waits_at(path, instruction, own)) present |= path.lanes;
    }
    if (present != all_lanes) return warp.set_aside(lanes, warp.next, Wait::whole_warp);

    for (const Path& path : warp.paths) {
        for (int i = 0; i < instruction.source_count; ++i)
            copy_lanes(warp, *path.frame, own, instruction.sources[i], path.lanes);
    }
    action(warp, instruction);
    for (Path& path : warp.paths) {
        for (int i = 0; i < instruction.result_count; ++i)
            copy_lanes(warp, own, *path.frame, instruction.results[i], path.lanes);
        path.wait = Wait::none;
    }
    warp.select(own);
    warp.remove(0);  // so that the paths are chosen again, and join
}

void use_whole_warp(Decoder& decoder, Handler handler) {
    decoder.require(decoder.take("sync"));
    decoder.take("aligned");
    Instruction& instruction = decoder.instruction();
    instruction.execute = handler;
    instruction.flow = Flow::own;
    instruction.role = Role::other;  // it may have to wait
}

bool release_partial_warp(Warp& warp) {
    for (Path& path : warp.paths) {
        if (path.wait != Wait::whole_warp) continue;
        warp.select(*path.frame);
        give_up(warp, path.next[-1], path.lanes);
        path.wait = Wait::none;
        return true;
    }
    return false;
}

}  // namespace clinic::sim
