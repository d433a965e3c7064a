// For the checks of lessons that multiply matrices. Every input is exact as a half, and every sum
// as a float, so the results are the same in whatever order they are added.
#pragma once

#include <cstdlib>

#include "judge/cases/placements.hpp"

namespace clinic::judge {

inline ImageF matrix_product(const ImageF& a, const ImageF& b) {
    return make_image<float>(b.width(), a.height(), 1, [&](int x, int y, int) {
        double sum = 0;
        for (int k = 0; k < a.width(); ++k) sum += static_cast<double>(a(k, y)) * b(x, k);
        return sum;
    });
}

struct Factors {
    ImageF a;
    ImageF b;

    // b comes first, so that a picture of the result shows it as the input.
    Request request() const { return Request("multiply").set("b", b).set("a", a); }
    ImageF product() const { return matrix_product(a, b); }
    void check() const { expect_pitched(request().run(), product()); }

    // With each matrix in turn moved by this many of its elements.
    void check_moved(int amount) const {
        for (const Request& moved : misaligned(request(), {"a", "b", "c"}, {amount})) {
            expect_pitched(moved.run(), product());
        }
    }

    void check_budgets() const {
        const double multiply_adds = static_cast<double>(a.size()) * b.width();
        expect_pitched(request().measure(), product())
            .expect_budgets(
                {{"multiply-add", multiply_adds}, {"multiply-add of a warp", multiply_adds / 32}});
    }
};

// Whole numbers, most of whose sums a half could not hold.
inline Factors random_factors(int rows, int inner, int columns) {
    const auto number = [](int, int, int) { return random_integer(-99, 99); };
    return {make_image<float>(inner, rows, 1, number),
            make_image<float>(columns, inner, 1, number)};
}

// Their product is a photograph, blurred from top to bottom.
inline Factors blur_and_photograph(Size size) {
    const Image8 photo = photo_crop("camera", size);
    const auto weight = [](int k, int y, int) { return std::max(0, 4 - std::abs(k - y)) / 16.0; };
    return {make_image<float>(size.height, size.height, 1, weight),
            make_image_like<float>(photo, [&](int x, int y, int) { return photo(x, y) / 256.0; })};
}

}  // namespace clinic::judge
