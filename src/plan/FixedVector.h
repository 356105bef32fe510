#pragma once

#include "arm_compute/core/Dimensions.h"

#include <cassert>
#include <cstddef>
#include <new>
#include <type_traits>
#include <utility>

namespace arm_compute { inline namespace sheaf { namespace plan {
/// A short list of plain items, by default one for each dimension. It needs no heap, and costs one store to make.
template <typename T, size_t Capacity = MAX_DIMS>
class FixedVector
{
    static_assert(std::is_trivially_copyable_v<T>);

public:
    static constexpr size_t capacity = Capacity;

    FixedVector() {} // NOLINT(modernize-use-equals-default): the items stay uninitialised.

    template <typename... Arguments>
    T &emplace_back(Arguments &&...arguments)
    {
        assert(_size < Capacity);
        return *new (_items + _size++) T{std::forward<Arguments>(arguments)...};
    }
    void push_back(const T &item) { emplace_back(item); }

    /// Sets the size, and returns the items for the caller to write.
    T *overwrite(size_t count)
    {
        assert(count <= Capacity);
        _size = count;
        return _items;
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
    const T &back() const                      { return _items[_size - 1]; }
    T       *begin()                           { return _items; }
    T       *end()                             { return _items + _size; }
    const T *begin() const                     { return _items; }
    const T *end() const                       { return _items + _size; }
    // clang-format on

private:
    size_t _size = 0;
    union
    {
        T _items[Capacity];
    };
};
}}} // namespace arm_compute::sheaf::plan
