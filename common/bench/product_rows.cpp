#include "bench/product_rows.hpp"

#include <numeric>
#include <random>

#include "bench/inputs.hpp"

namespace clinic::bench {

// The rows of a are drawn from a few random vectors, and so are the columns of b. The reference
// then needs only the products of those. The values have many bits, because a GPU that is limited
// by its power multiplies plain ones faster.
worker::Message product_request(int side) {
    constexpr int vectors = 256;
    constexpr double tolerance = 0.02;  // a typical term is 0.25, so one that is lost shows
    const int size = (side / 2 + 15) / 16 * 16;
    std::mt19937 random;  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same numbers in every run
    const auto value = [&](int, int, int) {
        return static_cast<float>(random() % 2049) / 1024 - 1;
    };
    const ImageF rows = make_image<float>(size, vectors, 1, value);
    const ImageF columns = make_image<float>(size, vectors, 1, value);
    const ImageF products = make_image<float>(vectors, vectors, 1, [&](int x, int y, int) {
        return std::inner_product(&rows(0, y), &rows(0, y) + size, &columns(0, x), 0.0);
    });
    std::vector<int> drawn(size);
    for (int& vector : drawn) vector = static_cast<int>(random() % vectors);

    const ImageF factors = make_image<float>(size, 2 * size, 1, [&](int x, int y, int) {
        return y < size ? rows(x, drawn[y]) : columns(y - size, drawn[x]);
    });
    const ImageF product = make_image<float>(
        size, size, 1, [&](int x, int y, int) { return products(drawn[x], drawn[y]); });
    return request_for(size, {factors.values(), {size, size, 2}}, buffer_of(product), tolerance);
}

std::vector<Row> product_rows() {
    Row floats{"gemm_f32", "gemm", {"read_the_assembly", "product.cpp"}, 12, 0.9, product_request};
    floats.earlier_lesson = "register_tiles";
    floats.earlier_solutions = {"register_tiles"};
    Row halves{"gemm_f16_mma", "gemm", {"swizzle", "product.cpp"}, 8, 0.5, product_request};
    halves.earlier_solutions = {"first_fragment", "fragment_layout", "async_copy"};
    Row by_warpgroups{"gemm_f16", "gemm", {"warpgroup_product", "product.cpp"},
                      8,          0.9,    product_request};
    by_warpgroups.starter_is_right = false;
    return {floats, halves, by_warpgroups};
}

}  // namespace clinic::bench
