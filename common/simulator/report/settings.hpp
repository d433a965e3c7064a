// How a parent process configures the simulator inside a child: through its environment.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace clinic::sim {

constexpr std::uint64_t default_max_steps = 50'000'000;
constexpr std::uint64_t usual_check_budget = 100'000'000;
constexpr std::array<const char*, 6> modelled_cards = {"T4", "A100", "A10", "L4", "H100", "H200"};

struct Settings {
    // The file that receives the report. With none, findings go to standard error. With a
    // final slash it is a folder, in which each process gets a file of its own.
    std::string report_file;
    // Off: only invalid accesses and API errors are noticed, and blocks run on all cores.
    bool checks = true;
    // Once a program has run this many warp instructions, only a sample of the rest is checked.
    // 0: everything is.
    std::uint64_t check_budget = 0;
    // The least that the GPU is, such as 80 for sm_80. The program's own PTX may call for a newer.
    int architecture = 0;
    // One of `modelled_cards`, to be that GPU if it is new enough. Empty: by the architecture.
    std::string card;
    // Count work per kernel and source line. Meant for optimised -lineinfo builds.
    bool profile = false;
    // Events and clock64 read the time model's estimates, and a profile has them too. Otherwise
    // they read a plain clock that only keeps work in order, so that no estimate decides a verdict.
    bool estimates = false;
    // The warp instructions that one block may execute before it counts as endless. Only the
    // default limit is lifted for loops that make progress.
    std::uint64_t max_steps = default_max_steps;
    // Rewritten about ten times a second, while kernels get anywhere, with four numbers: the
    // launches finished, the blocks finished and the blocks in all of the launch that is running,
    // and a count of these writes.
    std::string progress_file;
    // Findings point into these folders when they can, and prefer the earlier ones. Empty: any file
    // but the system's headers.
    std::vector<std::string> user_folders;
    // Receives the ledger, when checking. The key to its seal is taken from a file that is then
    // removed, before any of the program's own code has run.
    std::string ledger_file;
    std::string key_file;
    // Launches and the libraries' calls do nothing, which shows what a result owes to them.
    bool idle = false;
    // Unchecked blocks keep their order, so that every run gives the same result.
    bool one_core = false;
    // A GPU that takes the liberties which CUDA allows it. It has two multiprocessors, runs blocks,
    // warps and the lanes of an atomic from the last to the first, and passes stores on late.
    bool awkward = false;
    // A file that holds a TraceRequest, and one that holds a WriterQuery. See trace.hpp.
    std::string trace_request;
    std::string writer_query;

    // A profile counts, and a trace shows, the instructions as they were written.
    bool keeps_instructions() const { return profile || !trace_request.empty(); }
    bool has_own_step_limit() const { return max_steps != default_max_steps; }
};

std::vector<std::pair<std::string, std::string>> to_environment(const Settings& settings);
Settings settings_from_environment();

}  // namespace clinic::sim
