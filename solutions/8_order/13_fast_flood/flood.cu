// A frontier of tiles. A warp holds a tile of 32 x 32 pixels as one word in each lane, floods it in
// registers, and queues each neighbouring tile into which the flood has newly crossed.
#include "wand.hpp"

#include <cooperative_groups.h>

#include "cuda/check.hpp"
#include "cuda/grid.hpp"

constexpr int side = 32;
constexpr int block_warps = 8;
constexpr int block_size = block_warps * side;
constexpr unsigned all_lanes = 0xffffffff;

// What the flood keeps in its scratch memory. Bit x of word y of a tile stands for its pixel (x,
// y).
struct Map {
    int across;
    int tiles;
    unsigned* open;     // 32 words for each tile
    unsigned* reached;  // likewise
    int* queued_for;    // for each tile, the last round that has it in its queue
    int* queues;        // two, of one place for each tile
    int* counts;        // three

    __host__ __device__ int* queue(int round) const { return queues + round % 2 * tiles; }
    __host__ __device__ int& count(int round) const { return counts[round % 3]; }
};

__device__ int lane() { return threadIdx.x % side; }
__device__ int warp_in_grid() { return blockIdx.x * block_warps + threadIdx.x / side; }

// A warp for each tile. Besides packing it, this puts the seed's tile in the queue of round 1.
__global__ void pack(const unsigned char* __restrict__ open, int width, int height, int2 seed,
                     Map map) {
    const int tile = warp_in_grid();
    if (tile >= map.tiles) return;
    const int left = tile % map.across * side;
    const int top = tile / map.across * side;
    const int rows = left + lane() < width ? height - top : 0;
    unsigned char column[side];
#pragma unroll
    for (int y = 0; y < side; ++y)
        column[y] = y < rows ? open[(top + y) * width + left + lane()] : 0;
    unsigned word = 0;
#pragma unroll
    for (int y = 0; y < side; ++y) {
        const unsigned row = __ballot_sync(all_lanes, column[y] != 0);
        if (y == lane()) word = row;
    }

    const bool has_seed = seed.y == top + lane() && seed.x / side * side == left;
    map.open[tile * side + lane()] = word;
    map.reached[tile * side + lane()] = has_seed ? 1u << seed.x % side : 0;
    if (lane() == 0) map.queued_for[tile] = 0;
    if (!has_seed) return;
    map.queue(1)[0] = tile;
    map.count(1) = 1;
    map.count(2) = 0;
}

// Spreads as far as it can in the direction in which `shifted` moves bits. After each step, `open`
// marks the pixels that have a clear run of twice the length behind them.
template <typename Shift>
__device__ unsigned spread(unsigned reached, unsigned open, Shift shifted) {
#pragma unroll
    for (int step = 1; step < side; step *= 2) {
        reached |= open & shifted(reached, step);
        open &= shifted(open, step);
    }
    return reached;
}

__device__ unsigned fill_tile(unsigned reached, unsigned open) {
    for (;;) {
        const unsigned before = reached;
        reached = spread(reached, open, [](unsigned word, int n) { return word << n; });
        reached = spread(reached, open, [](unsigned word, int n) { return word >> n; });
        reached = spread(reached, open,
                         [](unsigned word, int n) { return __shfl_up_sync(all_lanes, word, n); });
        reached = spread(reached, open,
                         [](unsigned word, int n) { return __shfl_down_sync(all_lanes, word, n); });
        if (__all_sync(all_lanes, reached == before)) return reached;
    }
}

// One lane's word of a neighbouring tile.
struct Border {
    int tile;
    int row;
    unsigned open;  // 0 if this lane does not touch such a tile

    __device__ Border(const Map& map, bool exists, int tile_index, int row_index)
        : tile(tile_index), row(row_index), open(exists ? map.open[tile * side + row] : 0) {}

    // Returns those of the bits that the neighbour did not have yet.
    __device__ unsigned cross(const Map& map, unsigned bits) const {
        bits &= open;
        return bits != 0 ? bits & ~atomicOr(&map.reached[tile * side + row], bits) : 0;
    }
};

__device__ void flood_tile(const Map& map, int tile, int round) {
    constexpr int last = side - 1;
    const int x = tile % map.across;
    const Border borders[] = {
        {map, x > 0, tile - 1, lane()},
        {map, x < map.across - 1, tile + 1, lane()},
        {map, lane() == 0 && tile >= map.across, tile - map.across, last},
        {map, lane() == last && tile + map.across < map.tiles, tile + map.across, 0}};

    // Neighbours may add bits at any moment. If we miss one, they queue this tile again.
    unsigned* const word = &map.reached[tile * side + lane()];
    const unsigned reached =
        fill_tile(*static_cast<volatile unsigned*>(word), map.open[tile * side + lane()]);
    atomicOr(word, reached);

    const unsigned fresh[] = {borders[0].cross(map, reached << last),
                              borders[1].cross(map, reached >> last),
                              borders[2].cross(map, reached), borders[3].cross(map, reached)};
    int neighbour = -1;  // lanes 0 to 3 each queue one
#pragma unroll
    for (int way = 0; way < 4; ++way) {
        if (__any_sync(all_lanes, fresh[way] != 0) && lane() == way) neighbour = borders[way].tile;
    }
    if (neighbour >= 0 && atomicExch(&map.queued_for[neighbour], round + 1) != round + 1) {
        map.queue(round + 1)[atomicAdd(&map.count(round + 1), 1)] = neighbour;
    }
}

__global__ void flood_tiles(Map map) {
    const cooperative_groups::grid_group grid = cooperative_groups::this_grid();
    const int warps = gridDim.x * block_warps;
    for (int round = 1; map.count(round) > 0; ++round) {
        // The round before has finished with this count, and the round after will add to it.
        if (grid.thread_rank() == 0) map.count(round + 2) = 0;
        for (int i = warp_in_grid(); i < map.count(round); i += warps)
            flood_tile(map, map.queue(round)[i], round);
        __syncthreads();  // in a -G build, grid.sync() can hang if a warp comes to it divided
        grid.sync();
    }
}

__global__ void unpack(Map map, int width, int height, unsigned char* reached) {
    const int tile = warp_in_grid();
    if (tile >= map.tiles) return;
    const int x = tile % map.across * side + lane();
    const int top = tile / map.across * side;
    const unsigned word = map.reached[tile * side + lane()];
#pragma unroll
    for (int y = 0; y < side; ++y) {
        const bool is_reached = (__shfl_sync(all_lanes, word, y) >> lane() & 1) != 0;
        if (x < width && top + y < height) reached[(top + y) * width + x] = is_reached ? 255 : 0;
    }
}

std::size_t flood_scratch_bytes(int width, int height) {
    const std::size_t tiles = blocks_for(width, side) * blocks_for(height, side);
    return ((2 * side + 3) * tiles + 3) * sizeof(int);
}

void flood(const unsigned char* open, int width, int height, int2 seed, unsigned char* reached,
           void* scratch) {
    Map map;
    map.across = blocks_for(width, side);
    map.tiles = map.across * blocks_for(height, side);
    map.open = static_cast<unsigned*>(scratch);
    map.reached = map.open + map.tiles * side;
    map.queued_for = reinterpret_cast<int*>(map.reached + map.tiles * side);
    map.queues = map.queued_for + map.tiles;
    map.counts = map.queues + 2 * map.tiles;

    const int blocks = blocks_for(map.tiles, block_warps);
    pack<<<blocks, block_size>>>(open, width, height, seed, map);
    CUDA_CHECK(cudaGetLastError());
    // One block for each multiprocessor always fits, and more would only slow the barrier down.
    int device = 0;
    int multiprocessors = 0;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device));
    void* arguments[] = {&map};
    CUDA_CHECK(cudaLaunchCooperativeKernel((void*)flood_tiles, min(blocks, multiprocessors),
                                           block_size, arguments));
    unpack<<<blocks, block_size>>>(map, width, height, reached);
    CUDA_CHECK(cudaGetLastError());
}
