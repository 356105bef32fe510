#include "tests/validation/backends/Schedulers.h"

#include "tests/unit/Process.h"
#include "tests/validation/framework/Random.h"

#include <optional>

namespace validation {
namespace {

using namespace arm_compute;

class UnevenScheduler final : public IScheduler
{
public:
    UnevenScheduler(bool races, uint64_t seed) : _races(races), _random(seed) {}

    void         set_num_threads(unsigned int threads) override { _threads = threads; }
    unsigned int num_threads() const override { return _threads; }

    void schedule(ICPPKernel *kernel, const Hints &hints) override
    {
        ITensorPack none;
        schedule_op(kernel, hints, kernel->window(), none);
    }

    void schedule_op(ICPPKernel *kernel, const Hints &hints, const Window &window, ITensorPack &tensors) override
    {
        check_dimension(hints.split_dimension());
        const Job job{*kernel, tensors, window, hints.split_dimension(), _random.bits()};
        if (_races)
            unit::on_threads(static_cast<int>(_threads), [&](int thread) { run_pieces(job, thread); });
        else
            run_pieces(job, std::nullopt);
    }

protected:
    void run_workloads(std::vector<Workload> &workloads) override
    {
        for (size_t left = workloads.size(); left > 0; --left)
            workloads[left - 1](any_thread(_random));
    }

private:
    struct Job
    {
        ICPPKernel   &kernel;
        ITensorPack  &tensors;
        const Window &window;
        size_t        dimension;
        uint64_t      seed;
    };

    ThreadInfo any_thread(Random &random) const
    {
        return {static_cast<int>(random.below(_threads)), static_cast<int>(_threads), &CPUInfo::get()};
    }

    /// Runs the pieces that the seed deals to one thread, or all of them.
    /// A host's threads may not survive an exception, so one ends the process here too.
    // NOLINTNEXTLINE(bugprone-exception-escape)
    void run_pieces(const Job &job, std::optional<int> only_thread) const noexcept
    {
        Random                  random(job.seed);
        const Window::Dimension whole = job.window[job.dimension];
        const size_t            steps = job.window.num_iterations(job.dimension);
        const auto              at    = [&](size_t step)
        { return step == steps ? whole.end() : whole.start() + static_cast<int64_t>(step) * whole.step(); };
        for (size_t end = steps, begin = 0; end > 0; end = begin)
        {
            const size_t wanted = random.among<size_t>({0, 1, 1 + random.below(steps / 2), 1 + steps / 7});
            begin               = job.kernel.is_parallelisable() && wanted < end ? end - wanted : 0;
            Window piece        = job.window;
            piece.set(job.dimension, Window::Dimension(at(begin), at(end), whole.step()));

            const ThreadInfo thread        = any_thread(random);
            const bool       needs_no_pack = random.one_in(2) && job.tensors.empty();
            if (only_thread.value_or(thread.thread_id) == thread.thread_id)
                needs_no_pack ? job.kernel.run(piece, thread) : job.kernel.run_op(job.tensors, piece, thread);
        }
    }

    bool         _races;
    Random       _random;
    unsigned int _threads = 1;
};

} // namespace

SchedulerScope SchedulerScope::uneven(unsigned int threads, uint64_t seed)
{
    return {std::make_shared<UnevenScheduler>(false, seed), threads};
}

SchedulerScope SchedulerScope::racing(unsigned int threads, uint64_t seed)
{
    return {std::make_shared<UnevenScheduler>(true, seed), threads};
}

SchedulerScope SchedulerScope::pool(unsigned int threads)
{
    return {nullptr, threads};
}

SchedulerScope::SchedulerScope(const std::shared_ptr<IScheduler> &custom, unsigned int threads)
{
    if (custom != nullptr)
        Scheduler::set(custom);
    Scheduler::get().set_num_threads(threads);
}

// NOLINTNEXTLINE(bugprone-exception-escape): the scheduler was in use before, so it is available.
SchedulerScope::~SchedulerScope()
{
    Scheduler::set(_type);
    Scheduler::get().set_num_threads(_threads);
}

} // namespace validation
