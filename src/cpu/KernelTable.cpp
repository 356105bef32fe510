#include "src/cpu/KernelTable.h"

#include "src/cpu/ukernels/gather/Jobs.h"
#include "src/cpu/ukernels/index/Jobs.h"
#include "src/cpu/ukernels/scatter/Jobs.h"
#include "src/cpu/ukernels/topk/Jobs.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
template <typename Job>
void add_job(std::vector<const char *> &names, Isa isa)
{
    const KernelList<Job> list = kernels_of<Job>(isa);
    for (size_t number = 0; number < list.count; ++number)
    {
        names.push_back(list.first[number].name);
    }
}

template <typename... Jobs>
void add_jobs(std::vector<const char *> &names, Isa isa, JobList<Jobs...> /*jobs*/)
{
    (add_job<Jobs>(names, isa), ...);
}
} // namespace

void (*kernel_observer)(Isa isa, const char *name) = nullptr;

std::vector<const char *> kernel_names(Isa isa)
{
    std::vector<const char *> names;
    add_jobs(names, isa, IndexJobs());
    add_jobs(names, isa, GatherJobs());
    add_jobs(names, isa, ScatterJobs());
    add_jobs(names, isa, TopKJobs());
    return names;
}
}}} // namespace arm_compute::sheaf::cpu
