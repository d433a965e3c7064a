#include "simulator/checkers/support/race_wording.hpp"

#include <fmt/format.h>

#include "simulator/checkers/support/describe.hpp"
#include "simulator/machine/names.hpp"

namespace clinic::sim {
namespace {

bool is_kernel(const Race::Party& party) {
    return party.operation->kind == Operation::Kind::kernel;
}

std::string stream_name(const Operation& operation) {
    if (!operation.graph_launched_at.empty()) return "a graph";
    return operation.stream == Streams::default_stream ? "the default stream"
                                                       : fmt::format("stream {}", operation.stream);
}

std::string action_of(const Race::Party& party) {
    return std::string(party.kind == AccessKind::update ? "atomically " : "") +
           std::string(verb_for(party.kind));
}

// ", inside curand_init". Operators and the toolkit's private helpers would only puzzle.
std::string callee_of(const Race::Party& party) {
    if (party.inside.empty()) return "";
    const std::string name = function_name(party.inside);
    return name.rfind("__", 0) == 0 || name.rfind("operator", 0) == 0 ? "" : ", inside " + name;
}

void word_with_child(Draft& draft, const Race& race, const std::string& place) {
    const Race::Party& parent = race.earlier;
    draft
        .say(fmt::format("{} uses memory after launching {}, which uses it too",
                         parent.operation->name, race.later.operation->name))
        .at(parent.site, fmt::format("{} {} {}", describe(parent.thread), action_of(parent), place))
        .at(race.later.site, fmt::format("in the child, {} {} it", describe(race.later.thread),
                                         action_of(race.later)))
        .launched(*race.launch)
        .explain(
            "A child kernel may start at once, or only after its parent has ended, and the parent "
            "cannot wait for it. "
            "Work that needs the child's results goes in another kernel, launched into "
            "cudaStreamTailLaunch.");
}

void word_unpublished(Draft& draft, const Race& race, const std::string& place) {
    const bool is_narrow = race.narrow_fence != no_site;
    draft
        .say(is_narrow
                 ? "a block hands data to another through a fence or release whose scope is only "
                   "its own block"
                 : "a block uses another block's data after a signal, with no fence before that "
                   "signal")
        .at(race.earlier.site, fmt::format("{} writes {}{}", describe(race.earlier.thread), place,
                                           callee_of(race.earlier)));
    if (is_narrow) draft.at(race.narrow_fence, "this holds only within the block");
    draft.at(race.signal, "this tells the other block to go on")
        .at(race.later.site,
            fmt::format("{} {} it", describe(race.later.thread), action_of(race.later)))
        .allocated(race.region.allocation)
        .launched(*race.launch)
        .explain(
            "Another block may see a thread's writes in any order, so the flag or counter can "
            "arrive before the data. "
            "If it is meant to say that the data is ready, put __threadfence() between the write "
            "and it, and another between it and the use.");
}

void word_unacquired(Draft& draft, const Race& race, const std::string& place) {
    draft.say("a block reads another block's data after a signal, with no fence after that signal")
        .at(race.later.site, fmt::format("{} reads {}", describe(race.later.thread), place))
        .at(race.earlier.site, describe(race.earlier.thread) + " wrote it, and then released it")
        .allocated(race.region.allocation)
        .launched(*race.launch)
        .explain(
            "Ordering takes both sides. The writer released its data, but the reader saw the flag "
            "or counter with no acquire and no fence, so its load may be answered from an older "
            "copy.");
}

void word_between_streams(Draft& draft, const Race& race, const std::string& place) {
    const Operation& later = *race.later.operation;
    const Operation& earlier = *race.earlier.operation;
    const bool in_graph =
        !later.graph_launched_at.empty() && later.graph_launched_at == earlier.graph_launched_at;
    draft.say(fmt::format(
        "{} and {} use the same memory {} ordering them", earlier.name, later.name,
        in_graph ? "in a graph, with no edge" : "from different streams, with nothing"));
    for (const Race::Party* party : {&race.later, &race.earlier}) {
        const std::string action =
            action_of(*party) + ' ' + (party == &race.later ? place : "it too");
        const Operation& operation = *party->operation;
        if (is_kernel(*party)) {
            draft.at(party->site, describe(party->thread) + ' ' + action)
                .at(operation.issued_at, operation.graph_launched_at.empty()
                                             ? fmt::format("{} was launched here, in {}",
                                                           operation.name, stream_name(operation))
                                             : operation.name + " was added to the graph here");
        } else {
            draft.at(operation.issued_at,
                     fmt::format("{}, in {}, {}", operation.name, stream_name(operation), action));
        }
    }
    draft.allocated(race.region.allocation)
        .explain(in_graph ? "A GPU may run the nodes of a graph in any order, or at the same time, "
                            "unless a path of dependencies leads from one to the other."
                          : "Work in one stream runs in order, but a GPU may run two streams in "
                            "either order or at "
                            "the same time.");
}

std::string_view reason_for(const Race& race) {
    const ThreadId& a = race.later.thread;
    const ThreadId& b = race.earlier.thread;
    if (a.block != b.block)
        return "Blocks run in any order, and no barrier reaches from one block to another.";
    const std::uint32_t each = warps_for_each_block(a.shape) * warp_size;
    if (a.thread / each != b.thread / each) {
        return "The blocks of a cluster run at their own pace. __syncthreads() reaches only its "
               "own block, and no cluster.sync() lies between these two accesses.";
    }
    if (a.thread / warp_size != b.thread / warp_size) {
        return "The warps of a block run at their own pace, and no barrier lies between these two "
               "accesses.";
    }
    return "Even the threads of one warp are not guaranteed to run in step, and nothing makes "
           "these two wait for each other.";
}

}  // namespace

void word_race(Draft& draft, const Race& race) {
    for (const Race::Party& party : {race.later, race.earlier})
        draft.by(party.thread, party.site,
                 place_in(race.region, race.offset, race.size, party.kind));
    const std::string place =
        fmt::format("{} of {}", describe_place(static_cast<std::int64_t>(race.offset), race.size),
                    describe(race.region));
    if (race.later.operation->id != race.earlier.operation->id)
        return word_between_streams(draft, race, place);

    if (race.later.operation != race.earlier.operation) return word_with_child(draft, race, place);
    if (race.lacks_acquire) return word_unacquired(draft, race, place);
    if (race.signal != no_site && !race.is_too_narrow) return word_unpublished(draft, race, place);

    const bool both_write =
        race.later.kind != AccessKind::read && race.earlier.kind != AccessKind::read;
    const bool one_line = race.later.site == race.earlier.site;
    const std::string_view memory =
        race.region.space == Space::shared ? "shared memory" : "global memory";
    // A read that comes too early is the likelier fault, so it is shown first.
    const bool reader_first = race.earlier.kind == AccessKind::read && !one_line;
    const Race::Party& first = reader_first ? race.earlier : race.later;
    const Race::Party& second = reader_first ? race.later : race.earlier;
    draft.say(
        race.is_too_narrow ? "blocks share a place through atomics whose scope is only one block"
        : both_write
            ? fmt::format("two threads write the same place in {} with nothing ordering them",
                          memory)
            : fmt::format(
                  "one thread reads a place in {} that another writes, with nothing ordering them",
                  memory));
    const std::string own = fmt::format("{} {} {}{}", describe(first.thread), action_of(first),
                                        place, callee_of(first));
    const std::string other =
        fmt::format("{} {} it{}", describe(second.thread), action_of(second), callee_of(second));
    if (one_line) {
        draft.at(first.site, own + ", and " + other);
    } else {
        draft.at(first.site, own).at(second.site, other);
    }
    draft.allocated(race.region.allocation).launched(*race.launch);
    if (race.is_refill) {
        draft.explain(refill_rule);
        return;
    }
    if (race.is_too_narrow) {
        draft.explain(
            "An operation with the block's scope, such as atomicAdd_block or one with "
            "cuda::thread_scope_block, is atomic only among the threads of one block. Between "
            "blocks it needs the device's scope.");
        return;
    }
    draft.explain(fmt::format("{} {}{}", reason_for(race),
                              both_write ? "Either write may be the one that stays."
                                         : "The reader may get the old value or the new one.",
                              race.later.strength == Strength::is_volatile
                                  ? " Marking the memory volatile makes no thread wait."
                                  : ""));
}

}  // namespace clinic::sim
