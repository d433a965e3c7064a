#include "judge/cases/product_cases.hpp"

TEST_CASE("other pitches and starting addresses") { random_factors(17, 40, 33).check_moved(16); }

TEST_CASE("the budget") { random_factors(64, 128, 64).check_budgets(); }
