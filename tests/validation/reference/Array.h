#pragma once

#include "tests/validation/framework/Shape.h"
#include "tests/validation/reference/Format.h"

#include <cstring>
#include <vector>

namespace validation {

/// A dense row-major tensor. Elements are read and written as their bits, by their ordinal.
class Array
{
public:
    /// No elements.
    Array();
    /// Zeros.
    Array(const Shape &shape, arm_compute::DataType type);
    Array(const Shape &shape, arm_compute::DataType type, std::initializer_list<int64_t> integers);

    const Shape  &shape() const { return _shape; }
    const Format &format() const { return _format; }
    size_t        count() const { return _count; }

    const uint8_t *address(size_t ordinal) const { return _bytes.data() + ordinal * _format.size; }
    uint8_t       *address(size_t ordinal) { return _bytes.data() + ordinal * _format.size; }

    uint64_t operator[](size_t ordinal) const
    {
        uint64_t bits = 0;
        std::memcpy(&bits, address(ordinal), sizeof bits);
        return bits & _mask;
    }

    /// Keeps the low bits, so integers wrap.
    void set(size_t ordinal, uint64_t bits) { copy_element(address(ordinal), &bits, _format.size); }

    bool operator==(const Array &other) const;

    /// A memcpy() whose size the compiler knows.
    static void copy_element(void *to, const void *from, size_t size)
    {
        switch (size)
        {
        case 1: std::memcpy(to, from, 1); break;
        case 2: std::memcpy(to, from, 2); break;
        case 4: std::memcpy(to, from, 4); break;
        default: std::memcpy(to, from, 8); break;
        }
    }

private:
    Shape                _shape;
    Format               _format;
    size_t               _count;
    uint64_t             _mask;
    std::vector<uint8_t> _bytes; ///< With room to read 64 bits at the last element.
};

} // namespace validation
