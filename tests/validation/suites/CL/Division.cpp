// Kernels divide by multiplying. No tensor in the suite is large enough to need the multiplier's lower bits.
#include "src/gpu/cl/Sweeps.h"
#include "tests/validation/suites/CL/Support.h"

namespace validation { namespace {

TEST_CASE("the multiplier of a count divides exactly" * doctest::test_suite("division"))
{
    constexpr uint64_t word = uint64_t{1} << 32U;
    for (const uint64_t divisor :
         {uint64_t{1}, uint64_t{3}, uint64_t{7}, uint64_t{64}, word / 2 - 1, word / 2 + 1, word + 1})
    {
        const auto     count = gpu::count_of(divisor);
        const uint64_t whole = (count.multiplier << 32U) - count.excess;
        for (uint64_t near = divisor; near < uint64_t{1} << 61U; near = near * 2 + 1)
        {
            const uint64_t multiple = near / divisor * divisor;
            for (const uint64_t number : {multiple - 1, multiple, multiple + divisor - 1})
            {
                CHECK(((static_cast<uint64_t>(__uint128_t{number} * whole >> 64U) + number) >> count.shift) ==
                      number / divisor);
                if (number < word / 2 && divisor < word / 2)
                    CHECK((((number * count.multiplier >> 32U) + number) >> count.shift) == number / divisor);
            }
        }
    }
}

}} // namespace validation
