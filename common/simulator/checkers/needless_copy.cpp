// For a profile's advice: uploads of bytes that the device has already.
#include "simulator/checkers/all.hpp"

namespace clinic::sim {
namespace {

// Smaller ones are arguments and flags.
constexpr std::uint64_t least_bytes = 1024;

class NeedlessCopyFinder : public Checker {
public:
    using Checker::Checker;

    void copying(const Operation& operation, const Copy& copy) override {
        if (copy.bytes() < least_bytes || copy.source.data == nullptr ||
            copy.target.data == nullptr)
            return;
        const bool downloads = operation.kind == Operation::Kind::to_host;
        if (!downloads && operation.kind != Operation::Kind::to_device) return;
        std::size_t digest = copy.bytes();
        bool is_there = uploaded_.count(copy.target.data) != 0;
        copy.for_each_row([&](std::uint64_t from, std::uint64_t to) {
            const std::string_view row(reinterpret_cast<const char*>(copy.source.data + from),
                                       copy.width);
            digest = digest * 31 + std::hash<std::string_view>()(row);
            is_there = is_there && std::memcmp(row.data(), copy.target.data + to, copy.width) == 0;
        });
        if (downloads) {
            downloaded_.insert(digest);
            return;
        }
        uploaded_.insert(copy.target.data);
        if (downloaded_.count(digest) != 0) {
            note(Habit::round_trip, operation, copy.bytes(), 2);
        } else if (is_there) {
            note(Habit::repeated_upload, operation, copy.bytes(), 1);
        }
    }

    void freeing(const Allocation& allocation) override {
        const std::uint8_t* const data = allocation.region.data;
        uploaded_.erase(uploaded_.lower_bound(data),
                        uploaded_.lower_bound(data + allocation.region.size));
    }

    void program_ended(int /*status*/) override {
        for (auto& [key, advice] : found_) {
            advice.location = findings_.location(key.second);
            findings_.report.copy_advice.push_back(advice);
        }
    }

private:
    void note(Habit habit, const Operation& operation, std::uint64_t bytes, int crossings) {
        Advice& advice = found_[{habit, findings_.lines.site_of(operation.issued_at)}];
        advice.habit = habit;
        advice.measure += static_cast<double>(bytes);
        advice.us += crossings * static_cast<double>(bytes) / machine_.target->bus_bytes_per_us;
    }

    std::set<const std::uint8_t*> uploaded_;
    std::set<std::size_t> downloaded_;
    std::map<std::pair<Habit, SiteId>, Advice> found_;
};

}  // namespace

CheckerPointer make_needless_copy_finder(const Context& context) {
    return std::make_unique<NeedlessCopyFinder>(context);
}

}  // namespace clinic::sim
