#include "src/cpu/InstructionSet.h"

#include "arm_compute/core/Error.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string_view>

#if defined(__x86_64__)
#include <cpuid.h>
#endif

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
constexpr std::array isa_names{"portable", "neon", "avx2", "avx512"};

Isa widest_available_isa()
{
#if defined(__aarch64__)
    return Isa::neon;
#elif defined(__x86_64__)
    // Clang 14's __builtin_cpu_supports() does not know F16C.
    unsigned int unused   = 0;
    unsigned int features = 0;
    __get_cpuid(1, &unused, &unused, &features, &unused);
    __builtin_cpu_init();
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") || !__builtin_cpu_supports("bmi2") ||
        !__builtin_cpu_supports("fma") || !__builtin_cpu_supports("popcnt") || (features & bit_F16C) == 0)
        return Isa::portable;
    const bool has_avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                            __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
    return has_avx512 ? Isa::avx512 : Isa::avx2;
#else
    return Isa::portable;
#endif
}
} // namespace

const char *name_of(Isa isa)
{
    return isa_names[static_cast<size_t>(isa)];
}

std::vector<Isa> available_isas()
{
    std::vector<Isa> isas{widest_available_isa()};
    while (isas.front() != Isa::portable)
        isas.insert(isas.begin(), narrower(isas.front()));
    return isas;
}

Isa widest_allowed_isa()
{
    Isa         isa     = widest_available_isa();
    const char *setting = std::getenv("SHEAF_ISA");
    if (setting == nullptr || *setting == '\0')
        return isa;
    const auto *const cap = std::find(isa_names.begin(), isa_names.end(), std::string_view(setting));
    if (cap == isa_names.end())
        throw_error("SHEAF_ISA is '" + std::string(setting) + "', but must be portable, neon, avx2 or avx512");
    while (isa > static_cast<Isa>(cap - isa_names.begin()))
        isa = narrower(isa);
    return isa;
}
}}} // namespace arm_compute::sheaf::cpu
