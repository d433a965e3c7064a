// Instructions that are .sync.aligned: all 32 lanes run one of them together, or none may.
#pragma once

#include "simulator/machine/decoder.hpp"
#include "simulator/machine/warp.hpp"

namespace clinic::sim {

using WarpAction = void (*)(Warp&, const Instruction&);

// Has the lanes wait for the rest of their warp. The last to come run the action for all.
void meet_and_run(Warp& warp, const Instruction& instruction, Mask lanes, WarpAction action);

template <WarpAction action>
void in_whole_warp(Warp& warp, const Instruction& instruction, Mask lanes) {
    lanes == all_lanes ? action(warp, instruction) : meet_and_run(warp, instruction, lanes, action);
}

// Takes "sync" and "aligned".
void use_whole_warp(Decoder& decoder, Handler handler);

// For a block that can do nothing else. Says whether any lanes were waiting in vain.
bool release_partial_warp(Warp& warp);

}  // namespace clinic::sim
