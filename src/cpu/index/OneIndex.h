/// \file
/// Indices read one at a time, where there are too few to pay for finding a micro-kernel.
#pragma once

#include "src/cpu/ukernels/index/Specs.h"
#include "src/plan/LoopNest.h"
#include "src/plan/TypeFacts.h"
#include "src/rules/Index.h"

#include <cstring>

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// With its sign, if its type has one.
inline uint64_t read_index(const uint8_t *at, DataType type)
{
    const auto read = [at](auto index)
    {
        std::memcpy(&index, at, sizeof(index));
        return static_cast<uint64_t>(index);
    };
    switch (type)
    {
    case DataType::U8: return read(uint8_t{});
    case DataType::S8: return read(int8_t{});
    case DataType::U16: return read(uint16_t{});
    case DataType::S16: return read(int16_t{});
    case DataType::U32: return read(uint32_t{});
    case DataType::S32: return read(int32_t{});
    default: return read(uint64_t{});
    }
}

inline PlainAxis plain_axis(const plan::LoopNest &nest, const plan::IndexedAxis &axis)
{
    const uint64_t limit = plan::plain_limit(nest.index_type, axis.limit);
    return {limit, nest.negative_indices && limit == axis.limit ? limit : 0};
}

/// The position that an index names on one of the nest's axes, or NO_POSITION.
inline uint64_t position_of(uint64_t index, const plan::LoopNest &nest, const plan::IndexedAxis &axis)
{
    return __builtin_expect(index < axis.limit, 1)
               ? index
               : resolve_index(index, plan::has_sign(nest.index_type), axis.limit, nest.negative_indices,
                               static_cast<int>(axis.policy));
}
}}} // namespace arm_compute::sheaf::cpu
