/// \file
/// Data types and functions, as the keys of a scatter's micro-kernels.
#pragma once

#include "src/cpu/ukernels/scatter/Specs.h"
#include "src/plan/TypeFacts.h"
#include "src/rules/Reduce.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
inline Element unsigned_element(size_t size)
{
    return static_cast<Element>(2 * __builtin_ctzll(size));
}

inline Element element_of(DataType type)
{
    switch (type)
    {
    case DataType::F16: return Element::f16;
    case DataType::BFLOAT16: return Element::bf16;
    case DataType::F32: return Element::f32;
    case DataType::F64: return Element::f64;
    default:
        return static_cast<Element>(static_cast<int>(unsigned_element(plan::size_of(type))) +
                                    (plan::has_sign(type) ? 1 : 0));
    }
}

inline bool is_float(DataType type)
{
    return element_of(type) >= Element::f16;
}

/// The key under which CombineBlocks lists a function, other than Mean, on a type.
inline Operation operation_for(int function, DataType type)
{
    if (function == FUNCTION_UPDATE)
        return {function, Element::u8};
    const bool sign_matters = function == FUNCTION_MAX || function == FUNCTION_MIN || is_float(type);
    return {function, sign_matters ? element_of(type) : unsigned_element(plan::size_of(type))};
}

/// The identity of a function, repeated to fill 64 bits.
inline uint64_t identity_pattern(int function, DataType type)
{
    const int width   = 8 * static_cast<int>(plan::size_of(type));
    uint64_t  pattern = identity_of(function, width, plan::has_sign(type), plan::infinity_of(type));
    for (int filled = width; filled < 64; filled *= 2)
        pattern |= pattern << filled;
    return pattern;
}
}}} // namespace arm_compute::sheaf::cpu
