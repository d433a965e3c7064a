// Values that come from memory or variables that nothing has written.
#include <fmt/format.h>

#include <unordered_map>

#include "simulator/checkers/all.hpp"
#include "simulator/checkers/support/describe.hpp"
#include "simulator/checkers/support/undefined_uses.hpp"

namespace clinic::sim {
namespace {

class UninitialisedChecker : public UndefinedUseChecker {
public:
    using UndefinedUseChecker::UndefinedUseChecker;

    void copying(const Operation& operation, const Copy& copy) override {
        UndefinedUseChecker::copying(operation, copy);
        if (copy.target.allocation == nullptr) return;
        last_fills_[copy.target.allocation] = {operation.issued_at, operation.name, copy.bytes()};
    }

private:
    struct Fill {
        HostTrace trace;
        std::string call;
        std::uint64_t bytes;
    };

    bool concerns(const Origin& origin) const override {
        return origin.kind == Origin::Kind::memory || origin.kind == Origin::Kind::variable;
    }
    Certainty certainty_of(Use /*use*/) const override { return Certainty::error; }
    Kind kind() const override { return Kind::uninitialised; }

    void word_origin(Draft& draft, const Origin& origin) override {
        const Region& region = origin.region;
        const std::string reader = origin.call.empty() ? describe(origin.reader) : origin.call;
        const bool is_local = origin.kind == Origin::Kind::variable || region.space == Space::local;
        if (is_local && (region.name.empty() || origin.kind == Origin::Kind::variable)) {
            draft.at(origin.site, reader + " reads a variable that has not been given a value");
        } else {
            draft.at(
                origin.site,
                fmt::format("{} reads {} of {}, which nothing has written", reader,
                            describe_place(static_cast<std::int64_t>(origin.offset), origin.size),
                            region.space == Space::shared && region.name.empty()
                                ? "the dynamic shared memory"
                                : describe(region)));
        }
        if (is_local) {
            draft.say("a local variable is used before it has a value")
                .explain("A local variable starts with whatever its register held, not with zero.");
        } else if (region.space == Space::shared) {
            if (Tile& tile = findings_.report.tile; tile.written.empty()) {
                tile = origin.tile;
                tile.reader = reader;
            }
            draft.say("a thread uses shared memory that nothing has written")
                .explain(
                    "Shared memory starts with whatever an earlier block left in it. It is never "
                    "cleared for you.");
        } else {
            draft
                .say((origin.call.empty() ? "a thread" : origin.call) +
                     " uses device memory that nothing has written")
                .explain(
                    "New device memory is not cleared. It often holds zeros in a small test, and "
                    "old data in a real program.");
        }
    }

    void word_background(Draft& draft, const Origin& origin) override {
        show_buffer(draft, origin.region.allocation);
    }

    void unwritten_copied(const Operation& operation, const Allocation& allocation,
                          std::uint64_t offset, std::uint64_t bytes) override {
        // A wording costs a run of addr2line, and each row of a padded image would ask for one.
        if (std::exchange(last_doubted_, operation.id) == operation.id) return;
        findings_.add_doubt(
            {Kind::uninitialised, findings_.lines.site_of(operation.issued_at)}, [&](Draft& draft) {
                draft.say("the host receives bytes that nothing has written")
                    .at(operation.issued_at,
                        fmt::format("the first gap is {} long, and starts at byte {}",
                                    count_of(bytes, "byte"), offset))
                    .explain(
                        "No kernel or copy stored anything there. That is harmless only if the "
                        "host never looks at those bytes.");
                show_buffer(draft, &allocation);
            });
    }

    void show_buffer(Draft& draft, const Allocation* allocation) {
        const auto fill = last_fills_.find(allocation);
        if (fill != last_fills_.end() && fill->second.bytes < allocation->region.size) {
            draft.at(fill->second.trace,
                     fmt::format("this {} fills only {} of its {} bytes", fill->second.call,
                                 fill->second.bytes, allocation->region.size));
        }
        if (allocation != nullptr)
            draft.at(allocation->allocated_at,
                     describe(allocation->region) + " was allocated here");
    }

    std::unordered_map<const Allocation*, Fill> last_fills_;
    std::uint64_t last_doubted_ = 0;
};

}  // namespace

CheckerPointer make_uninitialised_checker(const Context& context) {
    return std::make_unique<UninitialisedChecker>(context);
}

}  // namespace clinic::sim
