#include "simulator/checkers/support/async_wording.hpp"

#include <fmt/format.h>

#include "simulator/checkers/support/describe.hpp"

namespace clinic::sim {
namespace {

using Cause = AsyncRace::Cause;

std::string_view subject_of(const AsyncParty& party) {
    if (!party.work) return "a thread";
    return party.work == AsyncKind::product ? "a wgmma product" : "a bulk copy";
}

// "thread 3 of block 0 begins a copy to byte 16 of ...".
std::string deed_of(const AsyncParty& party, const std::string& place) {
    const std::string_view verb = !party.work                      ? verb_for(party.kind)
                                  : party.work == AsyncKind::load  ? "begins a copy to"
                                  : party.work == AsyncKind::store ? "begins a copy from"
                                                                   : "begins a product that reads";
    return fmt::format("{} {} {}", describe(party.thread), verb, place);
}

std::string headline_of(const AsyncRace& race) {
    const std::string_view culprit = subject_of(race.culprit);
    const std::string_view verb = verb_for(race.culprit.kind);
    switch (race.cause) {
    case Cause::not_arrived:
        return fmt::format("{} {} shared memory without waiting for the bulk copy that fills it",
                           culprit, verb);
    case Cause::stale_phase:
        return fmt::format("{} {} shared memory after a wait for the wrong phase of its mbarrier",
                           culprit, verb);
    case Cause::refilled:
        return "a bulk copy refills shared memory whose old contents may still be needed";
    case Cause::still_read:
        return fmt::format("{} overwrites shared memory that {} may still be reading", culprit,
                           subject_of(race.other));
    case Cause::unordered:
        return fmt::format("{} {} shared memory that a thread writes, with nothing ordering them",
                           culprit, verb);
    case Cause::unfenced: break;
    }
    return fmt::format("{} reads what a thread wrote to shared memory, with no proxy fence between",
                       culprit);
}

std::string advice_on_groups(const AsyncRace& race) {
    const std::string_view family =
        race.other.work == AsyncKind::product ? "wgmma" : "cp.async.bulk";
    if (!race.is_unawaited) {
        return "The thread that began it has waited for it, but nothing tells the writer so. A "
               "barrier must lie between that wait and the write. Within a warp, __syncwarp() will "
               "do.";
    }
    if (race.is_uncommitted) {
        return fmt::format(
            "It runs in the background, and has not even been committed. A wait covers only "
            "committed work, so it takes {0}.commit_group and then {0}.wait_group.",
            family);
    }
    return fmt::format(
        "It runs in the background, and a barrier does not end it. Only {}.wait_group does, and "
        "with the number N that leaves the latest N groups running.",
        family);
}

std::string advice_on(const AsyncRace& race) {
    switch (race.cause) {
    case Cause::not_arrived:
        return fmt::format(
            "The bytes arrive in the background, and __syncthreads() does not wait for them. They "
            "are there once a wait on the copy's mbarrier has returned for the copy's phase. That "
            "is phase {}, whose parity is {}.",
            race.phase, race.phase % 2);
    case Cause::stale_phase:
        return fmt::format(
            "An mbarrier counts its phases from 0, and a wait names one by its parity. This copy "
            "arrives in phase {}, whose parity is {}. A wait for parity {} means the phase before, "
            "and so returns at once.",
            race.phase, race.phase % 2, 1 - race.phase % 2);
    case Cause::refilled:
        if (race.is_unawaited) {
            return "That product is still running, because no wgmma.wait_group has covered it. A "
                   "stage may be handed back only after the wait for its last product.";
        }
        if (race.other.work == AsyncKind::product) {
            return "The copying thread must hear that the product has ended. So the warpgroup "
                   "hands a stage back only after the wait that covers its last product, and the "
                   "copying thread waits for that phase of the barrier.";
        }
        if (race.other.work == AsyncKind::load) {
            return "An earlier copy to the same place may still be on its way. The copying thread "
                   "must first wait for that copy's phase, or hear from a thread that has. A wait "
                   "for the wrong parity does not count.";
        }
        return "A stage may be refilled only when all its readers have finished. Either they meet "
               "the copying thread at __syncthreads(), or they arrive on a second mbarrier, for "
               "whose phase the copying thread waits.";
    case Cause::still_read: return advice_on_groups(race);
    case Cause::unordered:
        return "A barrier must lie between the write and the instruction that begins this work. "
               "Work that reads the write also needs fence.proxy.async before that barrier.";
    case Cause::unfenced: break;
    }
    return "Bulk copies and wgmma reach shared memory by another path than threads do, which a "
           "barrier alone does not keep in order. Each writing thread must run fence.proxy.async "
           "after its writes, and before the barrier.";
}

}  // namespace

std::string describe_swizzle(std::uint32_t span) {
    return span == chunk_bytes ? "no swizzle" : fmt::format("the {}-byte swizzle", span);
}

void word_async_race(Draft& draft, const AsyncRace& race) {
    for (const AsyncParty& party : {race.culprit, race.other})
        draft.by(party.thread, party.site, place_in(race.region, race.offset, 1, party.kind));
    draft.say(headline_of(race))
        .at(race.culprit.site,
            deed_of(race.culprit, fmt::format("byte {} of {}", race.offset, describe(race.region))))
        .at(race.other.site, deed_of(race.other, "it"));
    if (race.wait != no_site && race.cause == Cause::stale_phase)
        draft.at(race.wait, "this wait returned without that copy");
    if (race.wait != no_site && race.is_unawaited)
        draft.at(race.wait, "this wait left that work running");
    draft.launched(race.launch).explain(advice_on(race));
}

void word_other_swizzle(Draft& draft, const AsyncParty& product, std::uint32_t read_as,
                        const AsyncParty& load, std::uint32_t written_as) {
    draft.by(product.thread, product.site)
        .say("a wgmma descriptor names another swizzle than the one that its tile was copied with")
        .at(product.site, "this product reads the tile with " + describe_swizzle(read_as))
        .at(load.site, "this copy's tensor map has " + describe_swizzle(written_as))
        .explain(
            "The product then takes its elements from the wrong places. A descriptor's top two "
            "bits are 0 for no swizzle, and 1, 2 and 3 for those of 128, 64 and 32 bytes.")
        .as_warning();
}

}  // namespace clinic::sim
