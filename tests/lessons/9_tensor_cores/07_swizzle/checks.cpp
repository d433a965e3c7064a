#include "judge/cases/product_cases.hpp"

TEST_CASE("whole tiles, and more instalments than stages") {
    random_factors(128, 192, 256).check();
}

TEST_CASE("other pitches and starting addresses") {
    const Factors factors = random_factors(9, 70, 33);
    Request moved = factors.request();
    moved.set("a_offset", 16).set("a_skew", 16).set("b_offset", 48).set("b_skew", 48);
    expect_pitched(moved.set("c_offset", 8).set("c_skew", 8).run(), factors.product());
}

TEST_CASE("the budgets") { random_factors(128, 64, 256).check_budgets(); }
