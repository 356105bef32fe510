#include "src/runtime/CpuQuota.h"

#include <algorithm>
#include <climits>
#include <fstream>

namespace arm_compute { inline namespace sheaf {
namespace {

/// Version 2 has "QUOTA PERIOD" in one file, and version 1 has a file for each. "max" and -1 mean no limit.
unsigned int quota_of_group(const std::string &folder)
{
    long long quota  = 0;
    long long period = 0;
    std::ifstream(folder + "/cpu.max") >> quota >> period;
    std::ifstream(folder + "/cpu.cfs_quota_us") >> quota;
    std::ifstream(folder + "/cpu.cfs_period_us") >> period;
    if (quota <= 0 || period <= 0)
        return UINT_MAX;
    return static_cast<unsigned int>(std::min<long long>((quota - 1) / period + 1, UINT_MAX));
}

} // namespace

unsigned int read_cpu_quota(const std::string &membership, const std::string &mount)
{
    unsigned int  least = UINT_MAX;
    std::ifstream lines(membership);
    // A line is "0::PATH" in version 2, and "ID:cpu,cpuacct:PATH" in version 1.
    for (std::string id, controllers, path;
         std::getline(lines, id, ':') && std::getline(lines, controllers, ':') && std::getline(lines, path);)
    {
        if (!controllers.empty() && ("," + controllers + ",").find(",cpu,") == std::string::npos)
            continue;
        const std::string root = controllers.empty() ? mount : mount + "/cpu";
        // Every ancestor limits the group. In a container, the root that is mounted may be the only one to be seen.
        for (size_t end = path.size(); end != std::string::npos; end = path.rfind('/'))
        {
            path.resize(end);
            least = std::min(least, quota_of_group(root + path));
        }
    }
    return least;
}

unsigned int cpu_quota()
{
    static const unsigned int quota = read_cpu_quota("/proc/self/cgroup", "/sys/fs/cgroup");
    return quota;
}

}} // namespace arm_compute::sheaf
