// What an index means. Files in this folder are both C++ and OpenCL C, so that all back ends compile the same rule.
#ifndef __OPENCL_VERSION__
#pragma once

#include <cstdint>
#endif

/// The values of OutOfRange.
enum
{
    POLICY_ERROR,
    POLICY_IGNORE,
    POLICY_CLAMP,
    POLICY_WRAP
};

#define NO_POSITION (~(uint64_t)0)

static inline uint64_t long_remainder(uint64_t number, uint64_t divisor)
{
#if defined(__OPENCL_VERSION__) && !GENERAL
    // GPUs have no divider, and their compilers expand a 64-bit % to a thousand instructions. Here the divisor is
    // below 2^31, and long division takes a dozen.
    uint32_t rest = (uint32_t)(number >> 32) % (uint32_t)divisor;
#pragma unroll 1
    for (int bit = 31; bit >= 0; --bit)
    {
        rest = 2 * rest + ((uint32_t)number >> bit & 1);
        rest = min(rest, rest - (uint32_t)divisor);
    }
    return rest;
#else
    return number % divisor;
#endif
}

/// The position that an index names on an axis of `limit` elements, or NO_POSITION.
/// `index` has been widened to 64 bits, with its sign if its type has one.
static inline uint64_t resolve_index(uint64_t index, bool is_signed, uint64_t limit, bool negatives_count_from_end,
                                     int policy)
{
    // Masks take the place of branches, since indices that are negative or out of range fall anywhere.
    const uint64_t if_negative = is_signed ? 0 - (index >> 63) : 0;
    const uint64_t position  = index + (if_negative & (negatives_count_from_end || policy == POLICY_WRAP ? limit : 0));
    const uint64_t if_inside = 0 - (uint64_t)(position < limit);
    if (policy == POLICY_WRAP && limit != 0)
    {
        // A ring buffer or a roll passes the end only once, and needs no division.
        const uint64_t turned = position - (limit & ~if_inside);
        if (turned < limit)
        {
            return turned;
        }
        const uint64_t distance = index ^ if_negative;
        // A 64-bit division takes several times as long on many cores.
        const uint64_t rest =
            (distance | limit) >> 32 == 0 ? (uint32_t)distance % (uint32_t)limit : long_remainder(distance, limit);
        return (rest ^ if_negative) + (limit & if_negative);
    }
    const uint64_t outside = policy == POLICY_CLAMP && limit != 0 ? (limit - 1) & ~if_negative : NO_POSITION;
    return (position & if_inside) | (outside & ~if_inside);
}
