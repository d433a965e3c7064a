#include "judge/cases/product_cases.hpp"

TEST_CASE("whole tiles") { random_factors(128, 16, 128).check(); }

TEST_CASE("whole tiles whose rows are not aligned") {
    const Factors factors = random_factors(128, 8, 128);
    for (const char* const move : {"a_offset", "b_skew"}) {
        expect_pitched(factors.request().set(move, 1).run(), factors.product());
    }
}

TEST_CASE("the budgets") {
    random_factors(128, 32, 128).check_budgets();
    random_factors(125, 32, 125).check_budgets();
}
