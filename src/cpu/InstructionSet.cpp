#include "src/cpu/InstructionSet.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>
#include <stdexcept>
#include <string>

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
constexpr std::array isa_names{"portable", "neon", "avx2", "avx512"};

std::atomic<int> cap_override{-1};

std::vector<Isa> detect()
{
    std::vector<Isa> found{Isa::portable};
#if defined(__aarch64__)
    found.push_back(Isa::neon);
#elif defined(__x86_64__)
    __builtin_cpu_init();
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
        __builtin_cpu_supports("f16c") && __builtin_cpu_supports("popcnt"))
    {
        found.push_back(Isa::avx2);
        if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
            __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl"))
        {
            found.push_back(Isa::avx512);
        }
    }
#endif
    return found;
}

Isa cap_from_environment()
{
    const char *setting = std::getenv("SHEAF_ISA");
    if (setting == nullptr || *setting == '\0')
    {
        return Isa::avx512;
    }
    const auto *const match = std::find(isa_names.begin(), isa_names.end(), std::string(setting));
    if (match == isa_names.end())
    {
        throw std::runtime_error("SHEAF_ISA is '" + std::string(setting) +
                                 "', but must be portable, neon, avx2 or avx512");
    }
    return static_cast<Isa>(match - isa_names.begin());
}

Isa cap()
{
    if (const int forced = cap_override.load(std::memory_order_relaxed); forced >= 0)
    {
        return static_cast<Isa>(forced);
    }
    static const Isa from_environment = cap_from_environment();
    return from_environment;
}
} // namespace

const char *name_of(Isa isa)
{
    return isa_names[static_cast<size_t>(isa)];
}

const std::vector<Isa> &available_isas()
{
    static const std::vector<Isa> available = detect();
    return available;
}

Isa isa_in_use()
{
    return *(std::upper_bound(available_isas().begin(), available_isas().end(), cap()) - 1);
}

void override_isa_cap(std::optional<Isa> cap)
{
    cap_override.store(cap ? static_cast<int>(*cap) : -1, std::memory_order_relaxed);
}
}}} // namespace arm_compute::sheaf::cpu
