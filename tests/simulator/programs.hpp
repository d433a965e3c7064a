// Builds and runs the cases in programs/. See programs/cases.cuh.
#pragma once

#include "base/words.hpp"
#include "build/run.hpp"

namespace clinic {

std::filesystem::path program_source(const std::string& file);

RunOptions options_for(const Lines& arguments);
RunResult run_case(const std::string& file, const std::string& name, Mode mode,
                   sim::Settings settings = {});

// Every case of the file. Faults are looked for in a -G build; the rest must pass in `mode`.
void check_faults(const std::string& file, const Lines& except = {});
void check_correct_cases(const std::string& file, Mode mode, bool checks = true);
void check_correct_cases(const std::string& file, Mode mode, const sim::Settings& settings);

}  // namespace clinic
