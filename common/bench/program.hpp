// One file of programs/ with one variant of a lesson, as a worker.
#pragma once

#include <string>
#include <vector>

#include "bench/results.hpp"
#include "bench/rows.hpp"
#include "course/course.hpp"
#include "worker/worker.hpp"

namespace clinic::bench {

bool has_npp();

// A Score's problem, if this share of its values is wrong.
std::string problem_for(double wrong_share);

// Without `peers`, the libraries that the program compares itself with are left out.
worker::Worker build_contestant(const Course& course, const Contestant& contestant,
                                const std::string& variant, Device device, bool peers);

// Never empty: the lesson's code comes first, with the problem if it did not build or run.
std::vector<Score> run_contestant(const worker::Worker& worker, const worker::Message& request,
                                  const std::string& card);

}  // namespace clinic::bench
