// Who last touched each cell of a region, and when.
#pragma once

#include <array>

#include "simulator/machine/observer.hpp"
#include "simulator/machine/zero_pages.hpp"

namespace clinic::sim {

// Moves on at every event that orders accesses. 0 is before everything.
using Time = std::uint64_t;

// One access, in 64 bits. Its time tells which operation and block made it.
class Stamp {
public:
    Stamp() = default;
    Stamp(Time time, std::uint32_t thread, SiteId site, Strength strength,
          Reach reach = Reach::device)
        : bits_(time << 30 | std::uint32_t{reach == Reach::block} << 29 | thread << 18 |
                std::uint32_t{site} << 2 | static_cast<std::uint32_t>(strength)) {}

    Time time() const { return bits_ >> 30; }
    bool reaches_other_blocks() const { return (bits_ >> 29 & 1) == 0; }
    // The same access by a later thread.
    Stamp shifted(std::uint64_t threads) const {
        Stamp later = *this;
        later.bits_ += threads << 18;
        return later;
    }
    std::uint32_t thread() const { return bits_ >> 18 & 2047; }
    // Zero for the same thread, and below 32 for one of the same warp.
    std::uint64_t apart_from(std::uint64_t other) const { return (bits_ >> 18 & 2047) ^ other; }
    SiteId site() const { return static_cast<SiteId>(bits_ >> 2); }
    Strength strength() const { return static_cast<Strength>(bits_ & 3); }

    bool operator==(Stamp other) const { return bits_ == other.bits_; }

private:
    std::uint64_t bits_;
};

// Cells are 4 bytes until something touches less. Each layer costs memory only where it is used.
struct Shadow {
    // Reads and atomic updates do not conflict with their own sort, so two of each are kept: the
    // oldest that is still unordered, and the newest.
    enum Layer { write, old_read, new_read, old_update, new_update, layer_count };

    explicit Shadow(std::uint64_t region_bytes) : bytes(region_bytes) {
        for (ZeroPages<Stamp>& layer : layers) layer = ZeroPages<Stamp>(bytes / 4 + 1);
    }

    void note_use(Layer own, Time now) { latest[own] = latest[own == write ? own : own + 1] = now; }

    void split_into_bytes() {
        if (shift == 0) return;
        shift = 0;
        for (std::size_t layer = 0; layer < layers.size(); ++layer) {
            ZeroPages<Stamp> fine(bytes);
            for (std::uint64_t byte = 0; latest[layer] != 0 && byte < bytes; ++byte) {
                if (layers[layer][byte / 4].time() != 0) fine[byte] = layers[layer][byte / 4];
            }
            layers[layer] = std::move(fine);
        }
    }

    std::uint64_t bytes;
    int shift = 2;
    bool has_narrow_updates = false;  // which can conflict with other updates
    std::array<ZeroPages<Stamp>, layer_count> layers;
    std::array<Time, layer_count> latest{};  // no stamp in the layer is later
};

inline AccessKind kind_in(int layer) {
    if (layer == Shadow::write) return AccessKind::write;
    return layer <= Shadow::new_read ? AccessKind::read : AccessKind::update;
}

inline Shadow::Layer layer_for(AccessKind kind) {
    if (kind == AccessKind::write) return Shadow::write;
    return kind == AccessKind::read ? Shadow::old_read : Shadow::old_update;
}

}  // namespace clinic::sim
