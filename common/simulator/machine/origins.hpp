// Where undefined values come from. Registers and memory carry the number of an origin, so that a
// use can be traced to the read that began it.
#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "simulator/machine/device_memory.hpp"
#include "simulator/machine/geometry.hpp"
#include "simulator/machine/observer.hpp"
#include "simulator/machine/sites.hpp"
#include "simulator/report/tile.hpp"

namespace clinic::sim {

// Set in an OriginId once the value has been calculated with, and not merely copied.
constexpr OriginId computed_flag = 0x8000;

struct Origin {
    enum class Kind { memory, variable, absent_lane, product };

    Kind kind = Kind::variable;
    SiteId site = no_site;
    bool in_library = false;
    ThreadId reader;
    Region region;             // for memory; only its description is still valid
    std::uint64_t offset = 0;  // in the region, or the absent lane
    std::uint32_t size = 0;
    HostTrace launched_at;
    std::string call{};  // of a library, if that was the reader and no thread
    Tile tile{};         // if the region is shared
};

class Origins {
public:
    // Each line and region has one origin, which `describe` gives the first time.
    template <class Describe>
    OriginId intern(Origin::Kind kind, SiteId site, bool in_library, const Region& region,
                    Describe&& describe) {
        const Key key{kind, site, in_library, region.space, region.index};
        if (const auto known = ids_.find(key); known != ids_.end()) return known->second;
        if (is_running_ahead) throw Retreat();
        if (origins_.size() < computed_flag) origins_.push_back(describe());
        return ids_[key] = static_cast<OriginId>(origins_.size() - 1);
    }

    const Origin& operator[](OriginId id) const { return origins_[id & ~computed_flag]; }

private:
    using Key = std::tuple<Origin::Kind, SiteId, bool, Space, std::size_t>;

    std::vector<Origin> origins_{1};
    std::map<Key, OriginId> ids_;
};

}  // namespace clinic::sim
