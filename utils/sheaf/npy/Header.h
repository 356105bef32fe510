#pragma once

#include <cstddef>
#include <cstdint>
#include <istream>
#include <string>
#include <vector>

namespace npy {

constexpr size_t max_rank        = 8;
constexpr size_t max_header_size = 1U << 20;

/// An element type in NumPy's terms.
struct Type
{
    char   kind = 'u'; ///< 'b' bool, 'i' signed, 'u' unsigned, 'f' floating point, 'c' complex, 'V' raw bytes.
    size_t size = 1;   ///< In bytes.

    bool is_bool() const { return kind == 'b'; }
    bool is_complex() const { return kind == 'c'; }
    bool is_raw() const { return kind == 'V'; }
    bool operator==(const Type &other) const { return kind == other.kind && size == other.size; }
};

/// What the start of a .npy file says about the bytes that follow it.
struct Header
{
    Type                type;
    std::vector<size_t> shape; ///< Row-major.
    bool                big_endian    = false;
    bool                fortran_order = false;

    /// Throws std::runtime_error if the extents do not multiply to a size that memory could have.
    size_t data_size() const;
};

/// Reads up to the first byte of data. Throws std::runtime_error with the cause.
Header read_header(std::istream &stream);

/// The header, in format 1.0, for little-endian data in row-major order.
std::string format_header(Type type, const std::vector<size_t> &shape);

} // namespace npy
