#include "tests/validation/backends/Cpu.h"

#include "arm_compute/runtime/NEON/NEFunctions.h"
#include "src/cpu/KernelTable.h"
#include "tests/validation/backends/FunctionBackend.h"
#include "tests/validation/backends/HostStorage.h"
#include "tests/validation/backends/Schedulers.h"
#include "tests/validation/framework/Random.h"

#include <set>

namespace validation {
namespace {

struct CpuFamily
{
    using Tensor          = ITensor;
    using Gather          = NEGather;
    using GatherElements  = NEGatherElements;
    using GatherND        = NEGatherND;
    using Scatter         = NEScatter;
    using ScatterElements = NEScatterElements;
    using ScatterND       = NEScatterND;
    using TopK            = NETopK;
};

using KernelEntry = std::pair<cpu::Isa, const char *>;
std::set<KernelEntry> reached_kernels;

void note_kernel(cpu::Isa isa, const char *name)
{
    static KernelEntry last;
    if (last != KernelEntry(isa, name))
        reached_kernels.insert(last = {isa, name});
}

class CpuVariant final : public Variant
{
public:
    CpuVariant(cpu::Isa isa, bool uneven, unsigned int threads, Placement where, uint64_t seed)
        : _scheduler(uneven ? SchedulerScope::uneven(threads, seed) : SchedulerScope::pool(threads))
    {
        cpu::override_isa_cap(isa);
        // Only while all runs on this thread, because the observer takes no lock.
        cpu::kernel_observer = uneven || threads == 1 ? note_kernel : nullptr;
        placement            = where;
        runs_twice           = seed % 4 == 0;
        name                 = cpu::name_of(isa);
        (name += uneven ? ", uneven scheduler, threads: " : ", threads: ") += std::to_string(threads);
        name += where == Placement::Allocated    ? ""
                : where == Placement::GuardAfter ? ", guard after"
                                                 : ", guard before";
    }
    ~CpuVariant() override
    {
        cpu::override_isa_cap(std::nullopt);
        cpu::kernel_observer = nullptr;
    }

private:
    SchedulerScope _scheduler;
};

class CpuBackend final : public FunctionBackend<CpuFamily>
{
public:
    std::unique_ptr<Storage> make_storage(const TensorInfo &info) override { return make_host_storage(info); }

    /// Each instruction set runs a case twice, with the guard page at either end: on one thread, and cut unevenly.
    std::unique_ptr<Variant> variant(const Case &test, size_t number, uint64_t seed) override
    {
        const std::vector<cpu::Isa> isas = tested_isas();
        const size_t                used = isas.size();

        Random random(seed + number);
        if (number < 2 * used)
        {
            const bool      uneven = number % 2 == 1;
            const Placement where  = (number + seed) % 2 == 0 ? Placement::GuardAfter : Placement::GuardBefore;
            return std::make_unique<CpuVariant>(isas[number / 2], uneven, uneven ? random.among({2U, 3U, 7U}) : 1,
                                                where, random.bits());
        }
        constexpr unsigned int thread_counts[] = {2, 3, 7};
        number -= 2 * used;
        if (!test.threaded || number == std::size(thread_counts))
            return nullptr;
        return std::make_unique<CpuVariant>(isas[(number + seed) % used], false, thread_counts[number],
                                            static_cast<Placement>(number), random.bits());
    }
};

} // namespace

std::vector<cpu::Isa> tested_isas()
{
    std::vector<cpu::Isa> isas = cpu::available_isas();
    while (isas.back() != cpu::isa_in_use())
        isas.pop_back();
    return isas;
}

bool was_reached(cpu::Isa isa, const char *kernel)
{
    return reached_kernels.count({isa, kernel}) != 0;
}

Backend &cpu_backend()
{
    static CpuBackend backend;
    return backend;
}

} // namespace validation
