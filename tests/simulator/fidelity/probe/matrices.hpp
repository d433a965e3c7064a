// Probes the instructions whose operands are matrices spread over a warp.
#pragma once

#include "recorder.hpp"

namespace fidelity {

void probe_matrices(Recorder& recorder);
std::string matrices_ptx();

}  // namespace fidelity
