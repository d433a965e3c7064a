// A judge's command line. Each option is defined once, for the caller and for the judge.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "build/toolchain.hpp"
#include "worker/worker.hpp"

namespace clinic {
struct Arguments;
struct Option;
}  // namespace clinic

namespace clinic::judge {

// The seed of every check but a grader's.
constexpr std::uint64_t public_seed = 1;

struct Options {
    std::string lesson;  // its id, which is the judge's file name
    std::string variant = "learner";
    Device device = Device::sim;
    Mode mode = Mode::debug;
    std::uint64_t seed = public_seed;
    std::filesystem::path seed_file;
    bool warnings_as_errors = false;
    // Every case runs, and goes on past any fault that does not stop the program.
    bool marking = false;
    // As the first release judged, so that its assignments keep their marks.
    bool first_rules = false;
    std::string only_case;
    std::filesystem::path root = toolchain().source_root;
    std::filesystem::path scratch = worker::default_scratch();
    std::filesystem::path result;
    std::filesystem::path output;
    std::filesystem::path record;
    std::filesystem::path trace;
    std::filesystem::path profile;
    std::string card;
};

std::vector<Option> described_options();
// Throws Error.
Options options_from(const Arguments& arguments);
// Without the seed, because every user of the machine can read a command line.
std::vector<std::string> words_for(const Options& options);

}  // namespace clinic::judge
