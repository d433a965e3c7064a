#pragma once

#include "simulator/checkers/support/findings.hpp"
#include "simulator/machine/streams.hpp"

namespace clinic::sim {

struct Race {
    struct Party {
        const Operation* operation;
        AccessKind kind;
        SiteId site;
        Strength strength;
        ThreadId thread;          // if the operation is a kernel
        std::string_view inside;  // the function of a header's that the line calls
    };

    Party later;
    Party earlier;
    const Region& region;
    std::uint64_t offset;
    std::uint32_t size;
    const Launch* launch = nullptr;  // of the later party
    bool is_too_narrow = false;      // both are atomic, but not for each other's blocks
    bool lacks_acquire = false;      // the earlier party did publish its write
    bool is_refill = false;          // the later party is a cp.async over what the earlier read
    SiteId signal = no_site;        // that the later party saw, and that followed the earlier write
    SiteId narrow_fence = no_site;  // before that signal
};

inline constexpr const char* refill_rule =
    "A copy may land at any time after it begins, so a stage must not be refilled while a slower "
    "thread still reads its old contents. A barrier must lie between a stage's last read and the "
    "next copy into it.";

void word_race(Draft& draft, const Race& race);

}  // namespace clinic::sim
