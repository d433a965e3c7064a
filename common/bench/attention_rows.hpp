// The rows for attention, and for the filter that is built on it.
#pragma once

#include "bench/rows.hpp"

namespace clinic::bench {

std::vector<Row> attention_rows();

}  // namespace clinic::bench
