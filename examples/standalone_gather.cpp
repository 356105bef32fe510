// Gather as a model compiler would emit it. This program needs one header and no library:
//   c++ -std=c++17 -fno-exceptions -I. examples/standalone_gather.cpp
#include "arm_compute/standalone/Gather.h"

#include <cstdio>

namespace standalone = arm_compute::standalone;

int main()
{
    const char    words[]   = {'f', 'a', 's', 'h', 'e', 'r', 'a', 'g', 'i', 'n'}; // [2, 5]
    const int64_t letters[] = {2, 3, -1, 1, 0, 2, 0, 1, 3, -1};                   // [2, 5]
    char          result[10];

    standalone::GatherOptions options;
    options.axis       = 1;
    options.batch_dims = 1;
    const auto status  = standalone::gather(words, {2, 5}, letters, {2, 5}, result, {2, 5}, options);
    if (status != standalone::GatherStatus::Ok)
    {
        std::puts(standalone::describe(status));
        return 1;
    }

    std::printf("%.5s %.5s\n", result, result + 5); // sheaf grain
    return std::memcmp(result, "sheafgrain", sizeof(result)) == 0 ? 0 : 1;
}
