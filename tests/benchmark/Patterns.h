#pragma once

#include <cstddef>
#include <functional>
#include <random>
#include <vector>

namespace bench {
using Rng = std::mt19937_64;

/// Gives the elements of a tensor. It is called for each position in row-major order, from 0 up.
using Pattern = std::function<double(size_t position, Rng &rng)>;

/// Small whole numbers, for data whose values do not affect the time.
Pattern filler();
/// Scores from a bell curve.
Pattern normal();
/// 0, 1, ... up to `limit` - 1, and again.
Pattern ascending(size_t limit);
Pattern descending(size_t limit);
Pattern constant(double value);
Pattern uniform(size_t limit);
/// Uniform from -limit to limit - 1.
Pattern either_sign(size_t limit);
/// `count` ascending positions, spread over all that are below `limit`.
Pattern sorted(size_t limit, size_t count);
/// Positions whose frequencies fall as those of words do.
Pattern skewed(size_t limit);
/// Rows of `picks` different positions, in random order.
Pattern distinct(size_t limit, size_t picks);
/// Tuples with one uniform component for each limit.
Pattern points(const std::vector<size_t> &limits);
/// Each element of `rows`, `width` times.
Pattern expanded(const Pattern &rows, size_t width);
/// `usual`, but `rare` at a random `share` of the positions.
Pattern mostly(const Pattern &usual, const Pattern &rare, double share);
} // namespace bench
