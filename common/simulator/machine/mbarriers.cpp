#include "simulator/machine/mbarriers.hpp"

#include "simulator/machine/block.hpp"

namespace clinic::sim {
namespace {

// No loop that tries a barrier a fixed number of times goes on for so long.
constexpr int rounds_before_deadlock = 1000;

void tell_of_use(const MbarrierUser& user, const Mbarrier& barrier, MbarrierUse use) {
    if (user.warp.checked)
        user.warp.machine.notify(&Observer::mbarrier_used, user.warp, user.instruction, barrier,
                                 use);
}

void tell_of_misuse(const MbarrierUser& user, const Mbarrier& barrier, Misuse::Problem problem) {
    Misuse misuse{user.warp, user.instruction, user.lane, problem};
    misuse.barrier = &barrier;
    user.warp.machine.notify_fault(&Observer::async_misused, misuse);
}

}  // namespace

void Mbarriers::clear() {
    if (!barriers_.empty()) barriers_.clear();
    waits_.clear();
    idle_rounds_ = 0;
}

Mbarrier& Mbarriers::at(const std::uint8_t* place) {
    return barriers_.try_emplace(place, Mbarrier{place}).first->second;
}

void Mbarriers::initialise(const MbarrierUser& user, Mbarrier& barrier, std::uint32_t count) {
    barrier = {barrier.place, count, count, barrier.phase + 1, barrier.phase + 1};
    barrier.init_site = user.warp.site_of(user.instruction);
}

void Mbarriers::expect_bytes(const MbarrierUser& user, Mbarrier& barrier, std::uint32_t bytes) {
    settle(user, barrier);
    barrier.expected_bytes += bytes;
    barrier.expect_site = user.warp.site_of(user.instruction);
}

void Mbarriers::bring_bytes(const MbarrierUser& user, Mbarrier& barrier, std::uint32_t bytes) {
    idle_rounds_ = 0;
    barrier.brought_bytes += bytes;
    barrier.copy_site = user.warp.site_of(user.instruction);
}

void Mbarriers::land_bytes(const MbarrierUser& user, Mbarrier& barrier, std::uint32_t bytes) {
    bring_bytes(user, barrier, bytes);
    barrier.landed_bytes += bytes;
    if (barrier.landed_bytes >= barrier.expected_bytes) settle(user, barrier);
}

void Mbarriers::arrive(const MbarrierUser& user, Mbarrier& barrier, std::uint32_t count,
                       bool drops_out) {
    idle_rounds_ = 0;
    settle(user, barrier);
    if (count > barrier.pending) {
        const bool lacks_bytes = barrier.pending == 0 && barrier.expected != 0;
        tell_of_misuse(
            user, barrier,
            lacks_bytes ? Misuse::Problem::bytes_missing : Misuse::Problem::too_many_arrivals);
        throw LaunchAborted{Fault::failure};
    }
    barrier.pending -= count;
    tell_of_use(user, barrier, MbarrierUse::arrived);
    const bool was_last = barrier.pending == 0 && barrier.landed_bytes >= barrier.expected_bytes;
    if (was_last) settle(user, barrier);
    if (!drops_out) return;
    barrier.expected -= count;
    if (was_last) barrier.pending = barrier.expected;
}

bool Mbarriers::test(const MbarrierUser& user, Mbarrier& barrier, std::uint64_t parity) {
    const auto is_open = [&] { return (parity ^ barrier.phases_completed()) % 2 == 1; };
    if (!is_open()) settle(user, barrier);
    if (!is_open()) note_wait(user, barrier);
    return is_open();
}

// Ends the present phase, if it has all its arrivals and its bytes are on their way.
void Mbarriers::settle(const MbarrierUser& user, Mbarrier& barrier) {
    if (barrier.pending != 0 || barrier.expected == 0 ||
        barrier.brought_bytes < barrier.expected_bytes)
        return;
    if (barrier.brought_bytes > barrier.expected_bytes)
        tell_of_misuse(user, barrier, Misuse::Problem::bytes_unexpected);
    barrier.pending = barrier.expected;
    barrier.expected_bytes = barrier.brought_bytes = barrier.landed_bytes = 0;
    barrier.expect_site = barrier.copy_site = no_site;
    ++barrier.phase;
    idle_rounds_ = 0;
    user.warp.block.changed_memory = true;
    user.warp.block.pending_copies.complete_phase(barrier.place);
    tell_of_use(user, barrier, MbarrierUse::completed);
}

void Mbarriers::note_wait(const MbarrierUser& user, const Mbarrier& barrier) {
    if (waits_.empty() || waits_.back().waiting.warp != &user.warp ||
        waits_.back().barrier != &barrier) {
        waits_.push_back(
            {{&user.warp, &user.instruction, user.warp.site_of(user.instruction), 0}, &barrier});
    }
    waits_.back().waiting.lanes |= bit_of(user.lane);
}

bool Mbarriers::is_deadlocked(const Block& block) {
    if (waits_.empty()) return false;
    bool is_idle = !block.changed_memory;
    for (const Warp& warp : block.warps) {
        Mask running = 0;
        for (const Path& path : warp.paths) running |= path.wait == Wait::none ? path.lanes : 0;
        for (const MbarrierWait& wait : waits_)
            running &= wait.waiting.warp == &warp ? ~wait.waiting.lanes : all_lanes;
        is_idle &= running == 0;
    }
    idle_rounds_ = is_idle ? idle_rounds_ + 1 : 0;
    return idle_rounds_ >= rounds_before_deadlock;
}

}  // namespace clinic::sim
