// Keeps one warp's addresses for each source line, so that a page can draw them.
#include "simulator/checkers/all.hpp"
#include "simulator/machine/block.hpp"

namespace clinic::sim {
namespace {

constexpr std::size_t most_samples = 64;

class WarpSampler : public Checker {
public:
    using Checker::Checker;

    bool watches_accesses() const override { return true; }

    void accessed(const Access& access) override {
        const bool in_shared = access.region.space == Space::shared;
        const bool writes = access.kind != AccessKind::read;
        const SiteId site = access.warp.site_of(access.instruction);
        if (site == no_site || access.is_bulk ||
            (!in_shared && access.region.space != Space::global))
            return;
        const std::size_t key = std::size_t{site} * 4 + (in_shared ? 2 : 0) + (writes ? 1 : 0);
        if (taken_.size() <= key) taken_.resize(key + 1);
        Taken& taken = taken_[key];
        if (taken.lanes >= lane_count(access.lanes)) return;

        std::vector<WarpSample>& samples = findings_.report.warp_samples;
        if (taken.lanes == 0) {
            if (samples.size() == most_samples) return;
            taken.index = samples.size();
            samples.emplace_back();
        }
        taken.lanes = lane_count(access.lanes);
        const Launch& launch = access.warp.block.launch;
        WarpSample& sample = samples[taken.index];
        sample.location = findings_.location(site);
        sample.kernel = launch.kernel.name;
        sample.grid = launch.shape.grid;
        sample.block = launch.shape.block;
        sample.space = in_shared ? "shared" : "global";
        sample.write = writes;
        sample.access_size = static_cast<int>(access.size);
        sample.buffer_size = access.region.size;
        sample.lanes = access.lanes;
        sample.offsets.assign(warp_size, 0);
        for_each_lane(access.lanes, [&](int lane) {
            sample.offsets[lane] = static_cast<std::int64_t>(access.offsets[lane]);
        });
    }

private:
    struct Taken {
        int lanes = 0;
        std::size_t index = 0;
    };

    std::vector<Taken> taken_;
};

}  // namespace

CheckerPointer make_warp_sampler(const Context& context) {
    return std::make_unique<WarpSampler>(context);
}

}  // namespace clinic::sim
