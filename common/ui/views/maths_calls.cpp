#include "ui/views/maths_calls.hpp"

#include <algorithm>
#include <cctype>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace clinic {
namespace {

bool is_long_function(const std::string& name) {
    const std::string known =
        " pow exp exp2 exp10 expm1 log log2 log10 log1p sin cos tan sincos asin acos atan atan2"
        " sinh cosh tanh erf erfc cbrt hypot fmod ";
    return contains(known, " " + name + " ") ||
           (ends_with(name, "f") && contains(known, " " + name.substr(0, name.size() - 1) + " "));
}

bool calls_long_function(const sim::LineProfile& place) {
    const Lines source = lines_of(fs::exists(place.file) ? read_text(place.file) : "");
    if (place.line < 1 || static_cast<std::size_t>(place.line) > source.size()) return false;
    const std::string& line = source[place.line - 1];
    std::string name;
    for (const unsigned char letter : line.substr(0, line.find("//"))) {
        if (letter == '(' && is_long_function(name)) return true;
        name = std::isalnum(letter) != 0 || letter == '_' ? name + static_cast<char>(letter) : "";
    }
    return false;
}

}  // namespace

sim::KernelProfile with_maths_calls(sim::KernelProfile kernel) {
    sim::Estimate& estimate = kernel.estimate;
    if (estimate.bound() != "instructions") return kernel;
    sim::Advice calls{sim::Habit::slow_maths, {}};
    double costliest = 0;
    for (const sim::LineProfile& line : kernel.lines) {
        if (!calls_long_function(line)) continue;
        const double us = estimate.limits_us.at("instructions") *
                          static_cast<double>(line.counters.warp_instructions) /
                          static_cast<double>(kernel.counters.warp_instructions);
        calls.us += us;
        if (us > costliest) calls.location = {line.file, line.line, ""};
        costliest = std::max(costliest, us);
    }
    const auto is_outweighed = [&](const sim::Advice& one) {
        return one.habit == calls.habit && one.us < calls.us;
    };
    const auto is_same_habit = [&](const sim::Advice& one) { return one.habit == calls.habit; };
    std::vector<sim::Advice>& advice = estimate.advice;
    advice.erase(std::remove_if(advice.begin(), advice.end(), is_outweighed), advice.end());
    if (calls.us >= sim::least_share_for_advice * estimate.working_us &&
        std::none_of(advice.begin(), advice.end(), is_same_habit)) {
        const auto is_cheaper = [&](const sim::Advice& one) { return one.us < calls.us; };
        advice.insert(std::find_if(advice.begin(), advice.end(), is_cheaper), calls);
    }
    return kernel;
}

}  // namespace clinic
