// The cases that the products of chapter 9 have in common.
#pragma once

#include "judge/cases/products.hpp"

TEST_CASE("a photograph, blurred by a matrix") { blur_and_photograph({56, 48}).check(); }

TEST_CASE("sizes that are not whole tiles") {
    random_factors(131, 11, 19).check();
    random_factors(19, 5, 259).check();
}

TEST_CASE("single rows and columns") {
    random_factors(1, 1, 1).check();
    random_factors(1, 35, 1).check();
}

TEST_CASE("large matrices") {
    gpu_only();
    random_factors(301, 515, 421).check();
    random_factors(256, 512, 512).check();
}
