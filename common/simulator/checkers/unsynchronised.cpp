// The host touching pinned or managed memory that a stream may still be using. The pages of such
// memory are protected until the host has waited, so that its own accesses raise a signal.
#include "simulator/checkers/unsynchronised.hpp"

#include <fmt/format.h>

#include <sys/mman.h>

#include <algorithm>
#include <csignal>
#include <mutex>
#include <set>

#include "simulator/checkers/all.hpp"
#include "simulator/checkers/support/describe.hpp"
#include "simulator/checkers/support/edge_pages.hpp"
#include "simulator/checkers/support/history.hpp"
#include "simulator/machine/block.hpp"

namespace clinic::sim {
namespace {

// Bytes that an operation touched, and that the host has not waited for.
struct Claim {
    const Allocation* allocation;
    std::uint64_t begin;
    std::uint64_t end;
    bool written;
    std::size_t stream;
    std::uint64_t operation;
};

// Where the allocations with claims begin and end. Any thread may ask, at any time.
struct Claimed {
    std::recursive_mutex mutex;
    std::set<std::pair<std::uint64_t, std::uint64_t>> spans;
};

Claimed& claimed() {
    static Claimed& all = *new Claimed;
    return all;
}

// Volatile accesses and system-wide atomics are how a kernel talks to a running host.
bool talks_to_host(const Instruction& instruction) {
    return instruction.strength == Strength::is_volatile ||
           (instruction.strength != Strength::plain &&
            instruction.text.find(".sys") != std::string_view::npos);
}

void protect(const Allocation& allocation, std::uint64_t begin, std::uint64_t end, int rights) {
    const Region& region = allocation.region;
    const std::uint64_t page = page_size();
    std::uint64_t first = (region.begin + begin) / page * page;
    std::uint64_t last = round_up(region.begin + end, page);
    if (allocation.kind == Allocation::Kind::registered) {
        // Its outermost pages hold other things of the host's too.
        first = std::max(first, round_up(region.begin, page));
        last = std::min(last, (region.begin + region.size) / page * page);
    }
    if (first < last) mprotect(pointer_to(first), last - first, rights);
}

// Those that `protect` leaves out.
void add_edge_pages(const Claim& claim, int rights) {
    const Region& region = claim.allocation->region;
    if (claim.allocation->kind != Allocation::Kind::registered) return;
    for (const std::uint64_t offset : {claim.begin, claim.end - 1}) {
        const std::uint64_t page = (region.begin + offset) / page_size() * page_size();
        if (!region.contains(page, page_size())) edge_pages::add(page, rights);
    }
}

class UnsynchronisedChecker : public Checker {
public:
    using Checker::Checker;

    bool watches_accesses() const override { return true; }

    void operation_began(const Operation& operation) override {
        running_ = {};
        running_.operation = &operation;
        lift_protection();
    }

    // The host may be what the kernel waits for, so its own claims hold only once it has ended.
    void operation_paused(const Operation& operation) override {
        heed_signals();
        apply_protection();
        paused_[operation.id] = std::move(running_);
    }

    void operation_resumed(const Operation& operation) override {
        running_ = std::move(paused_.extract(operation.id).mapped());
        lift_protection();
    }

    void launch_began(const Launch& launch) override {
        if (launch.kernel.habits.signals)
            running_.unseen_blocks += volume_of(cluster_grid(launch.shape));
    }

    void block_began(const Block& block) override {
        if (block.launch.kernel.habits.signals) --running_.unseen_blocks;
    }

    void fenced(const Warp& warp) override {
        const Instruction& fence = warp.next[-1];
        running_.has_fenced |= fence.reach == Reach::system;
        if (fence.reach != Reach::system) running_.narrow_fence = warp.site_of(fence);
    }

    void accessed(const Access& access) override {
        const Allocation* allocation = access.region.allocation;
        if (allocation == nullptr || !allocation->host_can_reach()) return;
        if (talks_to_host(access.instruction)) return note_talk(access);
        std::uint64_t begin = allocation->region.size;
        std::uint64_t end = 0;
        for_each_lane(access.lanes, [&](int lane) {
            begin = std::min(begin, access.offsets[lane]);
            end = std::max(end, access.offsets[lane] + access.size);
        });
        claim(*allocation, begin, end, access.kind != AccessKind::read);
    }

    void copying(const Operation& /*operation*/, const Copy& copy) override {
        for (const CopySide* side : {&copy.source, &copy.target}) {
            if (side->allocation == nullptr || !side->allocation->host_can_reach() ||
                copy.host_waits)
                continue;
            claim(*side->allocation, side->offset, side->offset + copy.span(*side),
                  side == &copy.target);
        }
    }

    void operation_ended(const Operation& operation) override {
        // A loop of launches makes the same claims again and again.
        for (const Claim& fresh : running_.claims) {
            drop_claims([&](const Claim& old) {
                return old.allocation == fresh.allocation && old.stream == fresh.stream &&
                       old.written == fresh.written && old.begin >= fresh.begin &&
                       old.end <= fresh.end;
            });
            claims_.push_back(fresh);
        }
        heed_signals();
        apply_protection();
        if (machine_.printed.empty()) printer_ = {};
        if (!machine_.printed.empty() && operation.kind == Operation::Kind::kernel)
            printer_ = operation.issued_at;
    }

    void host_waited() override {
        lift_protection();
        drop_finished_claims();
        apply_protection();
    }

    void told_not_ready(const std::string& call, const Clock& clock,
                        const HostTrace& trace) override {
        last_query_ = {call, clock, trace};
    }

    void freeing(const Allocation& allocation) override { release(allocation); }

    Verdict host_faulted(const HostFault& fault) override {
        const Allocation* allocation = machine_.memory.near(fault.address);
        if (fault.signal != SIGSEGV || allocation == nullptr || allocation->freed ||
            !allocation->host_can_reach()) {
            return Verdict::not_mine;
        }
        const std::uint64_t offset = fault.address - allocation->region.begin;
        if (offset >= round_up(allocation->region.size, page_size())) return Verdict::not_mine;
        if (offset < allocation->region.size && report_conflict(fault, *allocation, offset)) {
            release(*allocation);
        } else {
            // A neighbour on the same page is in use, and this byte is not.
            protect(*allocation, offset, offset + 1, PROT_READ | PROT_WRITE);
        }
        return Verdict::resume;
    }

    void program_ended(int /*status*/) override {
        lift_protection();
        if (machine_.printed.empty() || printer_.empty()) return;
        findings_.add({Kind::unsynchronised, findings_.lines.site_of(printer_), no_site, 1},
                      [&](Draft& draft) {
                          draft.say("the program ends without waiting for a kernel that prints")
                              .at(printer_, "launched here")
                              .as_warning()
                              .explain(
                                  "A kernel's output is shown when the host next waits for the "
                                  "GPU. On a real one it may never appear.");
                      });
    }

private:
    struct Running {
        const Operation* operation = nullptr;
        std::vector<Claim> claims;
        std::uint64_t unseen_blocks = 0;  // of kernels that could signal to the host
        SiteId narrow_fence = no_site;
        bool has_fenced = false;
        bool has_signalled = false;
        bool has_published = false;
    };

    struct Query {
        std::string call;
        Clock asked;
        HostTrace trace;
    };

    void heed_signals() {
        // A block that ran unchecked may have sent one.
        if (running_.unseen_blocks != 0) {
            signalled_.join(running_.operation->after);
            running_.has_signalled = running_.has_published = true;
        }
        if (running_.has_published)
            signalled_.advance(running_.operation->stream, running_.operation->id);
        if (running_.has_signalled) drop_finished_claims();
    }

    // The host may be polling for this store. It would then know that the stream's earlier work is
    // done, and after a fence also what this kernel wrote.
    void note_talk(const Access& access) {
        talking_sites_.insert(access.warp.site_of(access.instruction));
        if (access.kind == AccessKind::read) return;
        if (!std::exchange(running_.has_signalled, true))
            signalled_.join(running_.operation->after);
        running_.has_published |= running_.has_fenced || access.instruction.releases;
        if (running_.narrow_fence != no_site)
            last_narrow_fence_ = {running_.operation->id, running_.narrow_fence};
    }

    void drop_finished_claims() {
        drop_claims([&](const Claim& old) {
            return old.operation <=
                   std::max(streams_.host().clock.at(old.stream), signalled_.at(old.stream));
        });
    }

    bool report_conflict(const HostFault& fault, const Allocation& allocation,
                         std::uint64_t offset) {
        const Shadow* shadow = history_.find_shadow(allocation);
        for (int layer = 0; shadow != nullptr && layer < Shadow::layer_count; ++layer) {
            const bool reads = layer == Shadow::old_read || layer == Shadow::new_read;
            const Stamp stamp = shadow->layers[layer][offset >> shadow->shift];
            const History::Entry* entry = history_.entry_at(stamp.time());
            if (entry == nullptr || (reads && !fault.is_write) ||
                signalled_.covers(entry->operation) || paused_.count(entry->operation.id) != 0 ||
                (stamp.strength() != Strength::plain && talking_sites_.count(stamp.site()) != 0))
                continue;
            findings_.add(
                {Kind::unsynchronised, findings_.lines.site_of(fault.trace)}, [&](Draft& draft) {
                    const Operation& operation = entry->operation;
                    const std::string_view verb = fault.is_write ? "writes" : "reads";
                    draft
                        .say(fmt::format("the host {} memory that {} may still be {}", verb,
                                         operation.name, reads ? "reading" : "writing"))
                        .at(fault.trace, fmt::format("the host {} byte {} of {}", verb, offset,
                                                     describe(allocation.region)))
                        .at(operation.issued_at,
                            fmt::format("{} was started here, and nothing has waited for it",
                                        operation.name));
                    const ThreadId thread{operation.shape, entry->block_at(stamp.time()),
                                          stamp.thread()};
                    draft.at(stamp.site(), fmt::format("{} {} that byte", describe(thread),
                                                       reads ? "reads" : "writes"));
                    explain_early_access(draft, operation);
                    draft.allocated(&allocation);
                });
            return true;
        }
        return false;
    }

    void explain_early_access(Draft& draft, const Operation& operation) const {
        std::string text =
            "Launches and asynchronous copies only queue their work. The host runs on at once, so "
            "it may get there before the GPU does.";
        draft.at(operation.graph_launched_at, "its graph was launched here");
        if (last_query_.asked.covers(operation)) {
            draft.at(last_query_.trace, last_query_.call + " returned cudaErrorNotReady here");
            text += " A query only asks, and does not wait.";
        }
        if (last_narrow_fence_.first == operation.id) {
            draft.at(last_narrow_fence_.second, "this fence's scope does not include the host");
            text =
                "A flag tells the host that earlier writes have arrived only after "
                "__threadfence_system.";
        }
        draft.explain(text);
    }

    void claim(const Allocation& allocation, std::uint64_t begin, std::uint64_t end, bool written) {
        for (Claim& known : running_.claims) {
            if (known.allocation != &allocation || known.written != written) continue;
            known.begin = std::min(known.begin, begin);
            known.end = std::max(known.end, end);
            return;
        }
        const Operation& operation = *running_.operation;
        running_.claims.push_back(
            {&allocation, begin, end, written, operation.stream, operation.id});
    }

    template <class Condition>
    void drop_claims(Condition&& condition) {
        claims_.erase(std::remove_if(claims_.begin(), claims_.end(), condition), claims_.end());
    }

    void release(const Allocation& allocation) {
        lift_protection();
        drop_claims([&](const Claim& old) { return old.allocation == &allocation; });
        apply_protection();
    }

    void lift_protection() const {
        for (const Claim& old : claims_)
            protect(*old.allocation, old.begin, old.end, PROT_READ | PROT_WRITE);
    }

    void apply_protection() const {
        const std::lock_guard<std::recursive_mutex> lock(claimed().mutex);
        claimed().spans.clear();
        edge_pages::clear();
        for (const Claim& old : claims_) {
            const Region& region = old.allocation->region;
            claimed().spans.emplace(region.begin, region.begin + region.size);
        }
        for (const bool written : {false, true}) {
            for (const Claim& old : claims_) {
                if (old.written != written) continue;
                const int rights = written ? PROT_NONE : PROT_READ;
                protect(*old.allocation, old.begin, old.end, rights);
                add_edge_pages(old, rights);
            }
        }
    }

    Running running_;
    std::map<std::uint64_t, Running> paused_;  // by the operation's id
    Query last_query_;
    std::pair<std::uint64_t, SiteId> last_narrow_fence_;  // before a signal, with its operation
    std::vector<Claim> claims_;
    Clock signalled_;  // what kernels have told the host is done
    std::set<SiteId> talking_sites_;
    HostTrace printer_;
};

}  // namespace

void touch_protected_pages(const void* buffer, std::size_t bytes, bool writes) {
    std::unique_lock<std::recursive_mutex> lock(claimed().mutex);
    const auto spans = claimed().spans;
    lock.unlock();
    for (const auto& [begin, end] : spans) {
        const std::uint64_t stop = std::min(end, address_of(buffer) + bytes);
        for (std::uint64_t address = std::max(begin, address_of(buffer)); address < stop;
             address = round_up(address + 1, page_size())) {
            auto* byte = pointer_to<volatile char>(address);
            const char value = *byte;
            if (writes) *byte = value;
        }
    }
}

CheckerPointer make_unsynchronised_checker(const Context& context) {
    return std::make_unique<UnsynchronisedChecker>(context);
}

}  // namespace clinic::sim
