#include "judge/cases/product_cases.hpp"

TEST_CASE("more steps than two laps of the stages") { random_factors(70, 600, 40).check(); }

TEST_CASE("several tiles for each block") {
    const Factors factors = random_factors(260, 130, 260);
    expect_pitched(factors.request().on_awkward_gpu().run(), factors.product());
}

TEST_CASE("more tiles than a GPU holds") {
    gpu_only();
    random_factors(2200, 330, 2101).check();
}

TEST_CASE("the budget") { random_factors(128, 128, 256).check_budgets(); }
