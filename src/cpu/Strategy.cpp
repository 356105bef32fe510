#include "src/cpu/Strategy.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
std::string name_of(Strategies strategies)
{
    std::string joined;
#define SHEAF_ENTRY(name) #name
    for (const char *name : {SHEAF_EACH_STRATEGY(SHEAF_ENTRY)})
#undef SHEAF_ENTRY
    {
        if (strategies % 2 != 0)
            joined.append(joined.empty() ? "" : "+").append(name);
        strategies /= 2;
    }
    return joined;
}
}}} // namespace arm_compute::sheaf::cpu
