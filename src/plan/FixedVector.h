#pragma once

#include "arm_compute/core/Dimensions.h"

#include <array>
#include <cassert>
#include <cstddef>

namespace arm_compute { inline namespace sheaf { namespace plan {
/// A list with at most one item per dimension. It needs no heap, so run() can lay out a new nest without allocating.
template <typename T, size_t Capacity = MAX_DIMS>
class FixedVector
{
public:
    static constexpr size_t capacity = Capacity;

    void push_back(const T &item)
    {
        assert(_size < _items.size());
        _items[_size++] = item;
    }

    /// Removes an item and returns it.
    T take(size_t position)
    {
        const T item = _items[position];
        for (--_size; position < _size; ++position)
        {
            _items[position] = _items[position + 1];
        }
        return item;
    }

    // clang-format off
    size_t   size() const                      { return _size; }
    bool     empty() const                     { return _size == 0; }
    T       &operator[](size_t position)       { return _items[position]; }
    const T &operator[](size_t position) const { return _items[position]; }
    T       &back()                            { return _items[_size - 1]; }
    T       *begin()                           { return _items.data(); }
    T       *end()                             { return _items.data() + _size; }
    const T *begin() const                     { return _items.data(); }
    const T *end() const                       { return _items.data() + _size; }
    // clang-format on

private:
    size_t                  _size = 0;
    std::array<T, Capacity> _items{};
};
}}} // namespace arm_compute::sheaf::plan
