#include "src/cpu/KernelTable.h"

#include "src/cpu/ukernels/fused/Specs.h"
#include "src/cpu/ukernels/gather/Specs.h"
#include "src/cpu/ukernels/index/Specs.h"
#include "src/cpu/ukernels/scatter/Specs.h"
#include "src/cpu/ukernels/topk/Specs.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
template <typename KernelSpec>
void add_names(std::vector<const char *> &names, Isa isa)
{
    const KernelList<KernelSpec> list = kernels_of<KernelSpec>(isa);
    for (size_t number = 0; number < list.count; ++number)
        names.push_back(list.first[number].name);
}

template <typename... Specs>
void add_names(std::vector<const char *> &names, Isa isa, SpecList<Specs...> /*specs*/)
{
    (add_names<Specs>(names, isa), ...);
}
} // namespace

void (*kernel_observer)(Isa isa, const char *name) = nullptr;

std::vector<const char *> kernel_names(Isa isa)
{
    std::vector<const char *> names;
    add_names(names, isa, IndexSpecs());
    add_names(names, isa, GatherSpecs());
    add_names(names, isa, ScatterSpecs());
    add_names(names, isa, TopKSpecs());
    add_names(names, isa, FusedSpecs());
    return names;
}
}}} // namespace arm_compute::sheaf::cpu
