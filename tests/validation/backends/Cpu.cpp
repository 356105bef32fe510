#include "tests/validation/backends/Cpu.h"

#include "arm_compute/runtime/NEON/NEFunctions.h"
#include "src/cpu/CpuTraits.h"
#include "src/cpu/KernelTable.h"
#include "tests/validation/backends/FunctionBackend.h"
#include "tests/validation/backends/HostStorage.h"
#include "tests/validation/backends/Schedulers.h"
#include "tests/validation/backends/Stateless.h"
#include "tests/validation/framework/Random.h"

#include <set>

namespace validation {
namespace {

struct CpuFamily
{
    using Tensor          = ITensor;
    using Gather          = Routed<NEGather, op::Gather, GatherInfo>;
    using GatherElements  = Routed<NEGatherElements, op::GatherElements, GatherElementsInfo>;
    using GatherND        = Routed<NEGatherND, op::GatherND, GatherNDInfo>;
    using Scatter         = NEScatter;
    using ScatterSlices   = Routed<NEScatterSlices, op::ScatterSlices, ScatterSlicesInfo>;
    using ScatterElements = Routed<NEScatterElements, op::ScatterElements, ScatterElementsInfo>;
    using ScatterND       = Routed<NEScatterND, op::ScatterND, ScatterNDInfo>;
    using TopK            = Routed<NETopK, op::TopK, TopKInfo>;
};

using KernelEntry = std::pair<cpu::Isa, const char *>;

/// Entries are struck off, because adding them would allocate in the middle of a run().
std::set<KernelEntry> unreached_kernels;

void note_kernel(cpu::Isa isa, const char *name)
{
    static KernelEntry last;
    if (last != KernelEntry(isa, name))
        unreached_kernels.erase(last = {isa, name});
}

enum class Scheduling : uint8_t
{
    Pool,
    Uneven,
    Racing,
};

class CpuVariant final : public Variant
{
public:
    CpuVariant(cpu::Isa isa, Scheduling how, unsigned int threads, Placement where, uint64_t seed)
        : _scheduler(how == Scheduling::Pool     ? SchedulerScope::pool(threads)
                     : how == Scheduling::Uneven ? SchedulerScope::uneven(threads, seed)
                                                 : SchedulerScope::racing(threads, seed))
    {
        const bool on_this_thread = how == Scheduling::Uneven || threads == 1;
        // With tiny caches and cheap threads, small tensors are cut as large ones are.
        if (threads > 1 && (how != Scheduling::Pool || seed % 2 == 0))
            _traits = {isa, size_t{1024} << seed % 3 * 2, size_t{2048} << seed % 5, 65536, 1 + seed % 1024};
        _traits.isa          = isa;
        cpu::traits_override = &_traits;
        cpu::kernel_observer = on_this_thread ? note_kernel : nullptr; // It takes no lock.
        placement            = where;
        // Racing allocates its own threads.
        runs_twice = on_this_thread ? seed % 4 == 0 : how == Scheduling::Pool;
        route      = static_cast<Route>(seed / 4 % 3);
        runs_twice = runs_twice && route != Route::Starved;
        name       = cpu::name_of(isa);
        name += route == Route::Function ? "" : route == Route::Stateless ? ", stateless" : ", stateless and starved";
        name += how == Scheduling::Pool ? "" : how == Scheduling::Uneven ? ", uneven scheduler" : ", racing scheduler";
        name += ", threads: " + std::to_string(threads);
        name += ", L2: " + std::to_string(_traits.l2);
        name += where == Placement::Allocated    ? ""
                : where == Placement::GuardAfter ? ", guard after"
                                                 : ", guard before";
    }
    ~CpuVariant() override
    {
        route                = Route::Function;
        cpu::traits_override = nullptr;
        cpu::kernel_observer = nullptr;
    }

private:
    SchedulerScope _scheduler;
    cpu::CpuTraits _traits; ///< The defaults, so that a case takes the same path on every machine.
};

class CpuBackend final : public FunctionBackend<CpuFamily>
{
public:
    CpuBackend()
    {
        for (const cpu::Isa isa : tested_isas())
            for (const char *kernel : cpu::kernel_names(isa))
                unreached_kernels.emplace(isa, kernel);
    }

    std::unique_ptr<Storage> make_storage(const TensorInfo &info) override { return make_host_storage(info); }

    /// Each instruction set runs a case twice, with the guard page at either end: on one thread, and cut unevenly
    /// for tiny caches.
    /// A threaded case then runs on the pool with 2, 3 and 7 threads, and on 4 racing ones.
    std::unique_ptr<Variant> variant(const Case &test, size_t number, uint64_t seed) override
    {
        const std::vector<cpu::Isa> isas = tested_isas();
        const size_t                used = isas.size();

        Random random(seed + number);
        if (number < 2 * used)
        {
            const bool      uneven = number % 2 == 1;
            const Placement where  = (number + seed) % 2 == 0 ? Placement::GuardAfter : Placement::GuardBefore;
            return std::make_unique<CpuVariant>(isas[number / 2], uneven ? Scheduling::Uneven : Scheduling::Pool,
                                                uneven ? random.among({2U, 3U, 7U}) : 1, where, random.bits());
        }
        constexpr unsigned int thread_counts[] = {2, 3, 7, 4};
        number -= 2 * used;
        if (!test.threaded || number == std::size(thread_counts))
            return nullptr;
        const Scheduling how = number + 1 < std::size(thread_counts) ? Scheduling::Pool : Scheduling::Racing;
        return std::make_unique<CpuVariant>(isas[(number + seed) % used], how, thread_counts[number],
                                            static_cast<Placement>(number % 3), random.bits());
    }
};

} // namespace

std::vector<cpu::Isa> tested_isas()
{
    std::vector<cpu::Isa> isas = cpu::available_isas();
    while (isas.back() != cpu::widest_allowed_isa())
        isas.pop_back();
    return isas;
}

bool was_reached(cpu::Isa isa, const char *kernel)
{
    return unreached_kernels.count({isa, kernel}) == 0;
}

Backend &cpu_backend()
{
    static CpuBackend backend;
    return backend;
}

} // namespace validation
