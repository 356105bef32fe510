#include "arm_compute/runtime/SystemInfo.h"

#include "src/cpu/CpuTraits.h"
#include "src/cpu/KernelTable.h"

#include <set>

namespace arm_compute { inline namespace sheaf {
std::string version()
{
    return std::to_string(SHEAF_VERSION_MAJOR) + "." + std::to_string(SHEAF_VERSION_MINOR) + "." +
           std::to_string(SHEAF_VERSION_PATCH);
}

std::vector<std::string> available_instruction_sets()
{
    std::vector<std::string> names;
    for (const cpu::Isa isa : cpu::available_isas())
    {
        names.emplace_back(cpu::name_of(isa));
    }
    return names;
}

std::string instruction_set_in_use()
{
    return cpu::name_of(cpu::cpu_traits().isa);
}

std::vector<std::string> micro_kernels_in_use()
{
    std::vector<std::string> in_use;
    std::set<std::string>    seen;
    for (cpu::Isa isa = cpu::cpu_traits().isa;; isa = cpu::narrower(isa))
    {
        for (const char *name : cpu::kernel_names(isa))
        {
            if (seen.insert(name).second)
                in_use.push_back(std::string(cpu::name_of(isa)) + "/" + name);
        }
        if (isa == cpu::Isa::portable)
            return in_use;
    }
}
}} // namespace arm_compute::sheaf
