#include "judge/cases/product_cases.hpp"

TEST_CASE("from one instalment to five") {
    for (const int inner : {32, 33, 96, 128, 150}) random_factors(64, inner, 64).check();
}

TEST_CASE("other pitches and starting addresses") { random_factors(9, 40, 33).check_moved(16); }

TEST_CASE("the budget") { random_factors(64, 256, 64).check_budgets(); }
