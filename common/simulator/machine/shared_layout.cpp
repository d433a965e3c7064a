#include "simulator/machine/shared_layout.hpp"

#include "simulator/machine/names.hpp"

namespace clinic::sim {
namespace {

// A flat array often holds the block's tile with a border, and then its size gives that away.
std::uint64_t columns_of(const ptx::SharedLayout& layout, std::uint64_t bytes, const Dim3& block) {
    if (layout.extents.size() > 1) return layout.extents.back();
    if (layout.element_bytes == 0 || block[1] == 1) return 0;
    for (std::uint64_t border = 0;; ++border) {
        const std::uint64_t tile = (block[0] + border) * (block[1] + border) * layout.element_bytes;
        if (tile >= bytes) return tile == bytes ? block[0] + border : 0;
    }
}

}  // namespace

DeclaredShared declaration_of(const Block& block, const Region& region) {
    const SharedVariable& variable = block.variable_in(region);
    for (const Function* function : block.kernel.functions) {
        const bool is_dynamic = variable.cell == dynamic_shared_cell;
        const std::string_view symbol = is_dynamic ? function->dynamic_array : variable.symbol;
        const auto layout = function->module->shared_layouts.find(symbol);
        if (!symbol.empty() && layout != function->module->shared_layouts.end())
            return {variable_name(symbol), layout->second,
                    columns_of(layout->second, region.size, block.launch.shape.block)};
    }
    return {variable.name, {}, 0};
}

Tile tile_of(const Block& block, const Region& region, std::uint64_t offset, std::uint32_t size) {
    constexpr std::uint64_t most_cells = 8192;
    const auto [name, layout, columns] = declaration_of(block, region);
    const std::uint64_t bytes = layout.extents.empty() ? size : layout.element_bytes;
    if (bytes == 0 || region.size / bytes > most_cells || region.defined == nullptr) return {};
    Tile tile{name, columns, {}, offset / bytes, ""};
    for (std::uint64_t cell = 0; cell < region.size / bytes; ++cell) {
        bool is_written = false;
        // A value that was itself undefined has an origin.
        for (std::uint64_t at = cell * bytes; at < (cell + 1) * bytes; ++at)
            is_written |= region.defined[at] != 0 || region.origins[at] != 0;
        tile.written.push_back(is_written);
    }
    return tile;
}

}  // namespace clinic::sim
