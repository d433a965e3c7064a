#include "judge/cases/product_cases.hpp"

TEST_CASE("other pitches and starting addresses") { random_factors(5, 8, 12).check_moved(1); }

TEST_CASE("the budgets") { random_factors(128, 64, 128).check_budgets(); }
