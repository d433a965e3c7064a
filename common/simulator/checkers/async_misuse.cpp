// Bulk copies, mbarriers and wgmma that are used against their rules. Their races are in race.cpp.
#include <fmt/format.h>

#include "simulator/checkers/all.hpp"
#include "simulator/checkers/support/async_wording.hpp"
#include "simulator/checkers/support/describe.hpp"
#include "simulator/machine/block.hpp"
#include "simulator/machine/matrix_descriptor.hpp"

namespace clinic::sim {
namespace {

struct MisuseWords {
    Kind kind;
    std::string message;
    std::string deed;  // of the thread
    std::string explanation;
};

constexpr const char* byte_rule =
    "A phase ends when all its arrivals have come, and its copies have brought exactly the bytes "
    "that it was told to expect. A copy by a tensor map always counts its whole box, even the part "
    "that lies outside the tensor.";

std::string describe_descriptor(std::uint64_t bits) {
    const MatrixDescriptor descriptor(bits);
    return fmt::format("a descriptor with a leading offset of {} bytes, a stride of {} and {}",
                       descriptor.leading, descriptor.stride, describe_swizzle(descriptor.swizzle));
}

MisuseWords words_for_copy(const Misuse& misuse) {
    using Problem = Misuse::Problem;
    const auto given = static_cast<std::int64_t>(misuse.given);
    switch (misuse.problem) {
    case Problem::bulk_size:
        return {Kind::misaligned, "a bulk copy's size is not a multiple of 16 bytes",
                fmt::format("asks for {} bytes", given),
                "A bulk copy moves whole pieces of 16 bytes. Its size counts bytes, not elements."};
    case Problem::shared_alignment:
    case Problem::global_alignment:
        return {Kind::misaligned,
                fmt::format("a bulk copy is given an address that is not a multiple of {}",
                            misuse.wanted),
                fmt::format("gives byte {} of {}", given, describe(*misuse.region)),
                "Both ends of a bulk copy must be multiples of 16, and a tensor map's box in "
                "shared memory a multiple of 128. The map itself needs 64, and an mbarrier 8."};
    case Problem::not_a_map:
        return {Kind::crash, "a bulk copy is given a tensor map that was never encoded",
                "gives it here",
                "Only a successful call of cuTensorMapEncodeTiled fills a CUtensorMap. Check what "
                "that call returns, and that the copy gets the map's own address."};
    case Problem::map_in_wrong_space:
        return {Kind::crash, "a bulk copy is given a tensor map in local or shared memory",
                "gives it here",
                "A map must lie in global or constant memory, or be a kernel's parameter that is "
                "declared `const __grid_constant__`. Taking the address of any other parameter "
                "makes a local copy, and so does passing the map on by value."};
    case Problem::map_rank:
        return {Kind::crash, "a bulk copy and its tensor map have different numbers of dimensions",
                fmt::format("gives {} for a map of {}", count_of(misuse.given, "coordinate"),
                            count_of(misuse.wanted, "dimension")),
                "The instruction's .1d to .5d must be the rank that the map was encoded with."};
    case Problem::box_alignment:
        return {Kind::misaligned, "a tensor map's box does not start at a multiple of 16 bytes",
                fmt::format("gives the first coordinate {}, which is {} bytes into a row",
                            given / static_cast<std::int64_t>(misuse.wanted), given),
                "The first coordinate counts elements along a row, and must make a multiple of 16 "
                "bytes. The others may be anything. A GPU ends the kernel with "
                "cudaErrorIllegalInstruction."};
    default:
        return {Kind::out_of_bounds, "a bulk copy stores a box that starts before its tensor",
                fmt::format("gives the coordinate {}", given),
                "A store is clipped at a tensor's far edges, but only a load may have a negative "
                "coordinate. A GPU ends the kernel with cudaErrorIllegalInstruction."};
    }
}

MisuseWords words_for_accumulator(const Misuse& misuse) {
    const bool reads = misuse.problem == Misuse::Problem::accumulator_read;
    return {Kind::race,
            fmt::format("a thread {} an accumulator while its wgmma product is still running",
                        reads ? "reads" : "overwrites"),
            reads ? "uses it" : "sets it",
            misuse.given == 0
                ? "wgmma only begins a product, and this one has not even been committed. Its "
                  "registers belong to it until wgmma.commit_group and then wgmma.wait_group."
                : "wgmma only begins a product. Its registers belong to it until a "
                  "wgmma.wait_group covers it. With the number N, that wait leaves the latest N "
                  "groups running."};
}

MisuseWords words_for(const Misuse& misuse) {
    using Problem = Misuse::Problem;
    switch (misuse.problem) {
    case Problem::descriptor_nowhere:
        return {Kind::out_of_bounds, "a wgmma descriptor points at no shared variable",
                "gives " + describe_descriptor(misuse.given),
                "A descriptor's low 14 bits are the tile's shared address, which "
                "__cvta_generic_to_shared gives, in units of 16 bytes."};
    case Problem::descriptor_overruns:
        return {Kind::out_of_bounds,
                "a wgmma product reads past the end of " + describe(*misuse.region),
                fmt::format("gives {}, which reaches to byte {}", describe_descriptor(misuse.given),
                            misuse.wanted),
                "A product reads 64 rows of A, and as many columns of B as its shape says. The "
                "descriptor holds its start and both its offsets in units of 16 bytes."};
    case Problem::descriptors_differ:
        return {Kind::warp_mask, "the threads of a warpgroup give wgmma different descriptors",
                "gives another than the warpgroup's first thread",
                "A descriptor stands for a whole operand, so all 128 threads pass the same one. "
                "Each warp finds its own 16 rows of A from it."};
    case Problem::no_product_fence:
        return {Kind::race, "a warpgroup begins a wgmma product with no wgmma.fence before it",
                "begins it",
                "wgmma.fence orders the threads' own use of their registers before the product's. "
                "It must come before the first product, and whenever the threads have touched an "
                "accumulator or a register of A."};
    case Problem::accumulator_read:
    case Problem::accumulator_written: return words_for_accumulator(misuse);
    case Problem::too_many_arrivals:
        return {Kind::barrier, "more arrivals come to an mbarrier than it was initialised for",
                fmt::format("arrives, and a phase has room for {}", misuse.barrier->expected),
                "mbarrier.init says how many arrivals make one phase, and must come before any."};
    default: return words_for_copy(misuse);
    }
}

class AsyncMisuseChecker : public Checker {
public:
    using Checker::Checker;

    void async_misused(const Misuse& misuse) override {
        const Warp& warp = misuse.warp;
        const SiteId site = warp.site_of(misuse.instruction);
        const ThreadId thread = warp.thread_id(misuse.lane);
        if (misuse.problem == Misuse::Problem::bytes_unexpected ||
            misuse.problem == Misuse::Problem::bytes_missing)
            return report_bytes(*misuse.barrier, warp.block, thread, site);
        const MisuseWords words = words_for(misuse);
        findings_.add({words.kind, site, misuse.other, 5}, [&](Draft& draft) {
            draft.by(thread, site).say(words.message).at(site, describe(thread) + ' ' + words.deed);
            if (misuse.other != no_site) draft.at(misuse.other, "the product began here");
            draft.launched(warp.block.launch).explain(words.explanation);
        });
    }

    void mbarriers_stuck(const Block& block, const std::vector<MbarrierWait>& waits) override {
        for (const auto& [waiting, barrier] : waits) {
            if (barrier->pending == 0 && barrier->brought_bytes < barrier->expected_bytes)
                return report_bytes(*barrier, block, first_thread_of(waiting), waiting.site);
        }
        findings_.add({Kind::barrier, waits.front().waiting.site, no_site, 5}, [&](Draft& draft) {
            draft.say("deadlock: threads wait for a phase of an mbarrier that never completes");
            std::set<SiteId> shown;
            for (const auto& [waiting, barrier] : waits) {
                if (!shown.insert(waiting.site).second) continue;
                const ThreadId thread = first_thread_of(waiting);
                draft.by(thread, waiting.site)
                    .at(waiting.site, describe(thread) + describe_wait(*barrier));
            }
            draft.launched(block.launch)
                .explain(
                    "A phase needs as many arrivals as mbarrier.init was given, and no thread that "
                    "can still run brings them. Either that count is too large, an arrival is "
                    "missing, or the wait names the wrong parity. On a GPU the kernel hangs.");
        });
    }

    void warpgroup_stuck(const std::vector<Waiting>& waiting, std::uint32_t arrived) override {
        const Waiting& first = waiting.front();
        findings_.add({Kind::warp_mask, first.site, no_site, 5}, [&](Draft& draft) {
            const ThreadId thread = first_thread_of(first);
            draft.by(thread, first.site)
                .say(fmt::format("only {} of a warpgroup's 128 threads reach a wgmma instruction",
                                 arrived))
                .at(first.site, describe(thread) + " is one of them");
            const auto other = std::find_if(
                waiting.begin(), waiting.end(),
                [&](const Waiting& one) { return one.instruction != first.instruction; });
            if (other != waiting.end())
                draft.at(other->site, describe(first_thread_of(*other)) + " stopped here instead");
            draft.launched(first.warp->block.launch)
                .explain(
                    "A warpgroup is four whole warps, of which the first starts at a multiple of "
                    "128 threads. All of them must run each wgmma instruction, so a guard around "
                    "one must hold for all or for none.");
        });
    }

private:
    static ThreadId first_thread_of(const Waiting& waiting) {
        return waiting.warp->thread_id(first_lane(waiting.lanes));
    }

    static std::string describe_wait(const Mbarrier& barrier) {
        if (barrier.expected == 0) return " waits on a barrier that was never initialised";
        return fmt::format(" waits for phase {}, whose parity is {}; it has had {} of {}",
                           barrier.phases_completed(), barrier.phases_completed() % 2,
                           barrier.expected - barrier.pending,
                           count_of(barrier.expected, "arrival"));
    }

    void report_bytes(const Mbarrier& barrier, const Block& block, const ThreadId& thread,
                      SiteId site) {
        const bool is_short = barrier.brought_bytes < barrier.expected_bytes;
        const bool has_expected = barrier.expect_site != no_site;
        const SiteId first = has_expected ? barrier.expect_site : barrier.copy_site;
        findings_.add({Kind::barrier, first, no_site, 6}, [&](Draft& draft) {
            draft.by(thread, site)
                .say(fmt::format("{}an mbarrier expects {}, but its copies bring {}",
                                 is_short ? "deadlock: " : "",
                                 count_of(barrier.expected_bytes, "byte"), barrier.brought_bytes));
            if (has_expected) {
                draft.at(first, fmt::format("phase {} is told here what to expect",
                                            barrier.phases_completed()));
            }
            if (barrier.copy_site != no_site)
                draft.at(barrier.copy_site, "its last copy began here");
            draft.at(site, describe(thread) + " needs that phase to end")
                .launched(block.launch)
                .explain(fmt::format("{} {}", byte_rule,
                                     is_short ? "On a GPU the kernel hangs."
                                              : "On a GPU the wait may return before all the data "
                                                "is there, or never."));
        });
    }
};

}  // namespace

CheckerPointer make_async_misuse_checker(const Context& context) {
    return std::make_unique<AsyncMisuseChecker>(context);
}

}  // namespace clinic::sim
