#include "tests/benchmark/Patterns.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace bench {
Pattern filler()
{
    return ascending(101);
}

Pattern normal()
{
    return [bell = std::normal_distribution<double>()](size_t, Rng &rng) mutable { return bell(rng); };
}

Pattern ascending(size_t limit)
{
    return [=](size_t position, Rng &) { return position % limit; };
}

Pattern descending(size_t limit)
{
    return [=](size_t position, Rng &) { return limit - 1 - position % limit; };
}

Pattern constant(double value)
{
    return [=](size_t, Rng &) { return value; };
}

Pattern uniform(size_t limit)
{
    return [=](size_t, Rng &rng) { return rng() % limit; };
}

Pattern either_sign(size_t limit)
{
    return [=](size_t, Rng &rng) { return static_cast<double>(rng() % (2 * limit)) - static_cast<double>(limit); };
}

Pattern sorted(size_t limit, size_t count)
{
    return [=](size_t position, Rng &rng) { return (position % count * limit + rng() % limit) / count; };
}

Pattern skewed(size_t limit)
{
    return [=](size_t, Rng &rng)
    {
        const auto rank = static_cast<size_t>(std::pow(limit, std::generate_canonical<double, 32>(rng)));
        return rank * 7919 % limit; // A prime spreads the frequent ones over the table.
    };
}

Pattern distinct(size_t limit, size_t picks)
{
    return [=, order = std::vector<size_t>()](size_t position, Rng &rng) mutable
    {
        if (position % picks == 0)
        {
            order.resize(limit);
            std::iota(order.begin(), order.end(), 0);
            std::shuffle(order.begin(), order.end(), rng);
        }
        return order[position % picks];
    };
}

Pattern points(const std::vector<size_t> &limits)
{
    return [=](size_t position, Rng &rng) { return rng() % limits[position % limits.size()]; };
}

Pattern expanded(const Pattern &rows, size_t width)
{
    return [=, row = 0.0](size_t position, Rng &rng) mutable
    {
        if (position % width == 0)
            row = rows(position / width, rng);
        return row;
    };
}

Pattern mostly(const Pattern &usual, const Pattern &rare, double share)
{
    return [=](size_t position, Rng &rng)
    { return (std::bernoulli_distribution(share)(rng) ? rare : usual)(position, rng); };
}
} // namespace bench
