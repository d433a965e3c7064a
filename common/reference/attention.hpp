#pragma once

#include "image/image.hpp"

namespace clinic::reference {

// Each row's exponentials, scaled to sum to 1. A score of minus infinity has the weight 0.
ImageF softmax_rows(const ImageF& scores);

constexpr int unlimited_reach = 1 << 30;

// A row is one query, key or value, and each head's rows follow those of the head before. Query i
// gets the mean of the values j with |i - j| <= reach, weighted by the softmax of
// query . key / sqrt(width). If there are none, it gets zeros.
ImageF attention(const ImageF& queries, const ImageF& keys, const ImageF& values, int heads = 1,
                 int reach = unlimited_reach);

}  // namespace clinic::reference
