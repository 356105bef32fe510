#include "arm_compute/core/CPP/CPPTypes.h"

#include <algorithm>
#include <sched.h>
#include <thread>

namespace arm_compute { inline namespace sheaf {

CPUInfo CPUInfo::_instance;

unsigned int CPUInfo::get_cpu_num() const // NOLINT(readability-convert-member-functions-to-static): ACL's signature
{
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return static_cast<unsigned int>(CPU_COUNT(&allowed));
    return std::max(std::thread::hardware_concurrency(), 1U);
}

}} // namespace arm_compute::sheaf
