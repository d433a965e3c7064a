// The rows that multiply matrices.
#pragma once

#include "bench/rows.hpp"

namespace clinic::bench {

// Two square matrices with half the side, rounded up to a multiple of 16, for
// programs/product_trial.hpp. The input is all of a and then all of b, as floats that a half can
// hold exactly.
worker::Message product_request(int side);

std::vector<Row> product_rows();

}  // namespace clinic::bench
