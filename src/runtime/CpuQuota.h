#pragma once

#include <string>

namespace arm_compute { inline namespace sheaf {

/// How many processors' worth of time the control groups of a process allow it, rounded up, or UINT_MAX.
/// `membership` is the path of its `cgroup` file, and `mount` that of the control groups' file system.
unsigned int read_cpu_quota(const std::string &membership, const std::string &mount);

/// The quota of this process, read once.
unsigned int cpu_quota();

}} // namespace arm_compute::sheaf
