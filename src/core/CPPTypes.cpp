#include "arm_compute/core/CPP/CPPTypes.h"

#include "src/core/ProcessorSet.h"

namespace arm_compute { inline namespace sheaf {

CPUInfo CPUInfo::_instance;

unsigned int CPUInfo::get_cpu_num() const // NOLINT(readability-convert-member-functions-to-static): ACL's signature
{
    return static_cast<unsigned int>(processors_of_this_thread().count());
}

}} // namespace arm_compute::sheaf
