// A peer that is a Python script in programs/, for a library that has no other interface.
#pragma once

#include "bench/results.hpp"
#include "bench/rows.hpp"

namespace clinic::bench {

bool is_script(const Contestant& contestant);

// Starts the script with the contestant's variant and a folder. That holds the request's buffers as
// input.raw and expected.raw, and its numbers as request.json. The script prints the JSON object
// {"ms": TIME, "wrong": SHARE}. If it cannot, this says why on standard error, and gives nothing.
std::optional<Score> run_script(const Contestant& contestant, const worker::Message& request);

}  // namespace clinic::bench
