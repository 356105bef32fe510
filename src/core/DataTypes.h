/// \file
/// The one table of data types.
#pragma once

#include "arm_compute/core/Types.h"

#include <array>
#include <cstdint>

namespace arm_compute { inline namespace sheaf {
enum class TypeFamily : uint8_t
{
    Unknown,
    Integer,
    Float,
    Quantized,
};

struct TypeTraits
{
    const char *name;
    uint8_t     size;
    TypeFamily  family;
    bool        has_sign; ///< Of two's complement, so false for floats.
};

/// In the order of DataType.
inline constexpr std::array<TypeTraits, static_cast<size_t>(DataType::F64) + 1> all_type_traits{{
    {"UNKNOWN", 0, TypeFamily::Unknown, false},
    {"U8", 1, TypeFamily::Integer, false},
    {"S8", 1, TypeFamily::Integer, true},
    {"QSYMM8", 1, TypeFamily::Quantized, true},
    {"QASYMM8", 1, TypeFamily::Quantized, false},
    {"QASYMM8_SIGNED", 1, TypeFamily::Quantized, true},
    {"QSYMM8_PER_CHANNEL", 1, TypeFamily::Quantized, true},
    {"U16", 2, TypeFamily::Integer, false},
    {"S16", 2, TypeFamily::Integer, true},
    {"QSYMM16", 2, TypeFamily::Quantized, true},
    {"QASYMM16", 2, TypeFamily::Quantized, false},
    {"U32", 4, TypeFamily::Integer, false},
    {"S32", 4, TypeFamily::Integer, true},
    {"U64", 8, TypeFamily::Integer, false},
    {"S64", 8, TypeFamily::Integer, true},
    {"BFLOAT16", 2, TypeFamily::Float, false},
    {"F16", 2, TypeFamily::Float, false},
    {"F32", 4, TypeFamily::Float, false},
    {"F64", 8, TypeFamily::Float, false},
}};

/// A value that is no enumerator counts as UNKNOWN.
constexpr const TypeTraits &traits_of(DataType type)
{
    const auto row = static_cast<unsigned int>(type);
    return all_type_traits[row < all_type_traits.size() ? row : 0];
}
}} // namespace arm_compute::sheaf
