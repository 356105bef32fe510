#pragma once

#include <cstdint>
#include <cstring>

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// Copies `count` elements of `size` bytes. Each side has its own step.
inline void copy_elements(uint8_t *to, size_t to_step, const uint8_t *from, size_t from_step, size_t count, size_t size)
{
    const auto copy_each = [=](auto element) __attribute__((always_inline))
    {
#pragma GCC unroll 4
        for (size_t number = 0; number < count; ++number)
            std::memcpy(to + number * to_step, from + number * from_step, sizeof(element));
    };
    if (to_step == size && from_step == size)
        std::memcpy(to, from, count * size);
    else if (size == 8)
        copy_each(uint64_t{});
    else if (size == 4)
        copy_each(uint32_t{});
    else
        size == 2 ? copy_each(uint16_t{}) : copy_each(uint8_t{});
}
}}} // namespace arm_compute::sheaf::cpu
