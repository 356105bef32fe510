#include "utils/sheaf/Invocation.h"

#include <algorithm>
#include <chrono>
#include <cstdio>

namespace command {

using arm_compute::OutOfRange;
using arm_compute::ScatterFunction;

OutOfRange out_of_range(Policy policy)
{
    switch (policy)
    {
    case Policy::Ignore: return OutOfRange::Ignore;
    case Policy::Clamp: return OutOfRange::Clamp;
    case Policy::Wrap: return OutOfRange::Wrap;
    default: return OutOfRange::Error;
    }
}

ScatterFunction scatter_function(Reduction reduction, const InputArray &data)
{
    const bool is_bool = data.type().is_bool();
    if (is_bool && (reduction == Reduction::Sub || reduction == Reduction::Mean))
        data.refuse("the reductions sub and mean are not defined for bool data");
    switch (reduction)
    {
    case Reduction::Add: return is_bool ? ScatterFunction::Max : ScatterFunction::Add;
    case Reduction::Sub: return ScatterFunction::Sub;
    case Reduction::Mul: return ScatterFunction::Mul;
    case Reduction::Max: return ScatterFunction::Max;
    case Reduction::Min: return ScatterFunction::Min;
    case Reduction::Mean: return ScatterFunction::Mean;
    default: return ScatterFunction::Update;
    }
}

std::vector<std::string> table_formats()
{
    std::vector<std::string> names;
    while (const char *name =
               arm_compute::string_from_table_format(static_cast<arm_compute::TableFormat>(names.size())))
        names.emplace_back(name);
    return names;
}

void time_calls(int repeat, const std::function<void()> &call)
{
    using Clock = std::chrono::steady_clock;
    std::vector<std::chrono::duration<double, std::micro>> times(static_cast<size_t>(repeat));
    call();
    if (times.empty())
        return;
    for (auto &time : times)
    {
        const Clock::time_point start = Clock::now();
        call();
        time = Clock::now() - start;
    }
    std::sort(times.begin(), times.end());
    std::printf("median_us: %.3f\n", (times[(times.size() - 1) / 2] + times[times.size() / 2]).count() / 2);
}

} // namespace command
