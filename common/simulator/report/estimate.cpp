#include "simulator/report/estimate.hpp"

#include <algorithm>

namespace clinic::sim {

Estimate& Estimate::operator+=(const Estimate& other) {
    if (other.working_us > working_us) {
        is_small = other.is_small;
        operations_kind = other.operations_kind;
        peak_operations_per_us = other.peak_operations_per_us;
        peak_bytes_per_us = other.peak_bytes_per_us;
    }
    us += other.us;
    working_us += other.working_us;
    memory_bytes += other.memory_bytes;
    operations += other.operations;
    for (const auto& [name, time] : other.limits_us) limits_us[name] += time;
    for (const Advice& more : other.advice) {
        const auto same = std::find_if(advice.begin(), advice.end(), [&](const Advice& known) {
            return known.habit == more.habit && known.location.line == more.location.line &&
                   known.location.file == more.location.file;
        });
        if (same == advice.end()) {
            advice.push_back(more);
        } else {
            same->us += more.us;
        }
    }
    std::stable_sort(advice.begin(), advice.end(),
                     [](const Advice& a, const Advice& b) { return a.us > b.us; });
    return *this;
}

std::string Estimate::bound() const {
    const auto largest =
        std::max_element(limits_us.begin(), limits_us.end(),
                         [](const auto& a, const auto& b) { return a.second < b.second; });
    return largest == limits_us.end() ? "" : largest->first;
}

}  // namespace clinic::sim
