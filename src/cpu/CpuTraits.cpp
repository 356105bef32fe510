#include "src/cpu/CpuTraits.h"

#include "src/cpu/InstructionSet.h"

#include <array>
#include <cstdio>
#include <cstdlib>
#include <fcntl.h>
#include <unistd.h>

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
using Text = std::array<char, 32>;

/// Empty if there is no such file. Streams would allocate, which a call without state must not.
Text cache_attribute(const char *folder, long cpu, int cache, const char *name)
{
    std::array<char, 256> path{};
    std::snprintf(path.data(), path.size(), "%s/cpu%ld/cache/index%d/%s", folder, cpu, cache, name);
    Text text{};
    if (const int file = open(path.data(), O_RDONLY | O_CLOEXEC); file >= 0)
    {
        [[maybe_unused]] const ssize_t length = read(file, text.data(), text.size() - 1);
        close(file);
    }
    return text;
}

[[gnu::noinline]] CpuTraits read_traits()
{
    CpuTraits traits{widest_allowed_isa()};
#if defined(__x86_64__)
    traits.has_fast_last_level = __builtin_cpu_is("amd") != 0;
#endif
    return with_caches_of(traits, "/sys/devices/system/cpu", sysconf(_SC_NPROCESSORS_ONLN));
}
} // namespace

const CpuTraits *traits_override = nullptr;

CpuTraits with_caches_of(CpuTraits traits, const char *folder, long cpus)
{
    std::array<size_t, 4> least{}; // By level. 0 is unknown, as on boards whose firmware gives no sizes.
    for (const long cpu : {0L, cpus - 1})
    {
        for (int cache = 0; cache < 4; ++cache)
        {
            const auto number = [&](const char *name)
            { return std::strtoul(cache_attribute(folder, cpu, cache, name).data(), nullptr, 10); };
            const size_t level = number("level");
            const size_t bytes = number("size") << 10U;
            if (bytes != 0 && level < least.size() && cache_attribute(folder, cpu, cache, "type")[0] != 'I')
                least[level] = least[level] == 0 ? bytes : std::min(least[level], bytes);
        }
    }
    traits.l1         = least[1] != 0 ? least[1] : traits.l1;
    traits.l2         = least[2] != 0 ? least[2] : traits.l2;
    traits.last_level = least[3] != 0 ? least[3] : traits.last_level;
    return traits;
}

const CpuTraits &cpu_traits()
{
    static const CpuTraits of_machine = read_traits();
    return traits_override != nullptr ? *traits_override : of_machine;
}
}}} // namespace arm_compute::sheaf::cpu
