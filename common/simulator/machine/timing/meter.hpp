// Watches blocks, and adds up what they ask of a GPU. It also keeps a clock for each warp, on which
// an instruction starts once its operands are ready.
#pragma once

#include <deque>

#include "simulator/machine/launch.hpp"
#include "simulator/machine/timing/traffic.hpp"

namespace clinic::sim {

class Meter : public Observer {
public:
    // `misses`: the share of a launch's data that is not in L2 when it starts.
    Meter(const Launch& launch, double misses);

    bool watches_accesses() const override { return true; }
    bool watches_instructions() const override { return true; }
    bool follows(const Block& block) const override;
    void block_began(const Block& block) override;
    void block_ended(const Block& block) override;
    void barrier_opened(const Block& block, const std::vector<Waiting>& waiting) override;
    void executing(const Warp& warp, const Instruction& instruction, Mask lanes) override;
    void accessed(const Access& access) override;

    // What clock64 gives: cycles since the block began.
    std::uint64_t read_clock(const Warp& warp);
    // Counts the blocks that have not ended as if they had.
    const Demand& demand();
    const Traffic& traffic() const { return traffic_; }

private:
    struct Held {
        float ready = 0;
        bool is_uniform = false;  // the assembler can tell that all lanes have the same value
    };

    struct WarpClock {
        // The assembler reorders freely between two branches, so an instruction waits only for the
        // last branch and its own operands.
        double branched = 0;
        double issued = 0;   // instructions since then
        double latest = 0;   // start of any of them
        double started = 0;  // the present one
        double stored = 0;   // the last store, which a load that may overlap it cannot pass
        double copied = 0;   // the arrival of the last asynchronous copy
        std::deque<double> copy_groups;
        std::uint64_t idle_reads = 0;  // of the clock, with no access between
        SiteId parted_at = no_site;
        std::array<Held, 2048> registers{};  // which share these places
        bool is_uniform = false;             // the address of the present instruction

        double now() const { return std::max(branched + issued, latest); }
        void wait_until(double time);
        Held& held(const Warp& warp, const Operand& operand);
    };

    struct Fetch {
        int texels = 0;
        double cycles = 0;  // charged so far
    };

    WarpClock& clock_of(const Warp& warp);
    void count_block(const Block* block);
    void charge(const Warp& warp, const Instruction& instruction, Mask lanes, SiteId parted_at);
    void charge_texels(std::uint32_t bytes);
    void follow_waits(const Warp& warp, const Instruction& instruction, Mask lanes,
                      WarpClock& clock);

    const Target& target_;
    std::uint64_t cluster_size_;
    double misses_;
    Demand demand_;
    Traffic traffic_;
    Fetch fetch_;  // the present one
    std::map<const Block*, std::vector<WarpClock>> clocks_;
};

}  // namespace clinic::sim
