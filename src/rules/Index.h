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

/// The position that an index names on an axis of `limit` elements, or NO_POSITION.
/// `index` has been widened to 64 bits, with its sign if its type has one.
static inline uint64_t resolve_index(uint64_t index, bool is_signed, uint64_t limit, bool negatives_count_from_end,
                                     int policy)
{
    const bool     is_negative = is_signed && (index >> 63) != 0;
    const uint64_t position    = is_negative && negatives_count_from_end ? index + limit : index;
    if (position < limit)
    {
        return position;
    }
    if (policy == POLICY_ERROR || policy == POLICY_IGNORE || limit == 0)
    {
        return NO_POSITION;
    }
    if (policy == POLICY_CLAMP)
    {
        return is_negative ? 0 : limit - 1;
    }
    return is_negative ? limit - 1 - ~index % limit : index % limit;
}
