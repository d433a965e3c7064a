#include <algorithm>
#include <numeric>
#include <optional>

#include "cuda/fragment_layout.hpp"
#include "judge/cases/products.hpp"

using fragment::Place;

// A matrix whose values should come out in c, each in its own place.
struct Fragment {
    std::string name;
    Place (*place_of)(int lane, int element);
    int elements;
    std::string explanation;
};

static std::optional<Place> only_place_of(float value, const ImageF& matrix) {
    if (std::count(matrix.begin(), matrix.end(), value) != 1) return std::nullopt;
    const int index =
        static_cast<int>(std::find(matrix.begin(), matrix.end(), value) - matrix.begin());
    return Place{index / matrix.width(), index % matrix.width()};
}

static std::string text_of(Place place) {
    return "row " + std::to_string(place.row) + ", column " + std::to_string(place.column);
}

// The product's values all differ, so each can be followed to where it came out. A value that is
// nowhere in c says nothing about the layout, and is left to the other cases.
static void expect_in_place(const Factors& factors, const Fragment& fragment) {
    const ImageF expected = factors.product();
    // The usual description puts the width first, and the lesson puts the rows first.
    const std::string shapes =
        "16 rows in a and in b, and " + std::to_string(factors.b.width()) + " columns in b";
    const Reply reply = factors.request().described_as(shapes).run();
    const ImageF actual = reply.image<float>("image");
    for (int lane = 0; lane < 32; ++lane) {
        for (int element = 0; element < fragment.elements; ++element) {
            const Place place = fragment.place_of(lane, element);
            const float value = expected(place.column, place.row);
            const std::optional<Place> found = only_place_of(value, actual);
            if (!found || actual(place.column, place.row) == value) continue;
            Reply::blame(reply.buffer("image"), found->row * actual.width() + found->column);
            reply.require(false,
                          "element " + std::to_string(element) + " of lane " +
                              std::to_string(lane) + " in " + fragment.name + " belongs in " +
                              text_of(place) + " of c, but its value is in " + text_of(*found),
                          fragment.explanation);
        }
    }
}

static ImageF counting(int rows, int columns) {
    return make_image<float>(columns, rows, 1,
                             [&](int x, int y, int) { return y * columns + x + 1; });
}

static ImageF identity(int size) {
    return make_image<float>(size, size, 1, [](int x, int y, int) { return x == y; });
}

// Without the spacing, a wrong sum could equal the right one of another place by chance.
static Factors with_different_sums() {
    const auto weight = [](int k, int y, int) { return 64 * y + (k * k * 7 + y * k) % 11 + 1; };
    const auto value = [](int x, int k, int) { return 3 * x + (k * k * k + 5 * x * k) % 23 + 40; };
    return {make_image<float>(fragment::depth, fragment::rows, 1, weight),
            make_image<float>(fragment::columns, fragment::depth, 1, value)};
}

TEST_CASE("one fragment") {
    expect_in_place(with_different_sums(),
                    {"the sums", fragment::place_in_sums, fragment::sum_elements,
                     "The sum itself is right. Either it was stored in the wrong place, or whole "
                     "rows of a or columns of b changed places when they were loaded."});
    expect_in_place({identity(fragment::rows), counting(fragment::depth, fragment::columns)},
                    {"b's fragment", fragment::place_in_b, fragment::b_elements,
                     "Here a is the identity matrix, so c should equal b. Look at how the "
                     "fragments are loaded."});
    expect_in_place({counting(fragment::rows, fragment::depth), identity(fragment::depth)},
                    {"a's fragment", fragment::place_in_a, fragment::a_elements,
                     "Here b is the identity matrix, so c should equal a. Look at how the "
                     "fragments are loaded."});
}

// After the case above, whose findings say more.
#include "judge/cases/product_cases.hpp"

TEST_CASE("other pitches and starting addresses") { random_factors(9, 40, 33).check_moved(16); }

TEST_CASE("the budget") { random_factors(64, 128, 64).check_budgets(); }
