#include "tests/validation/backends/Schedulers.h"

#include "tests/validation/framework/Random.h"

namespace validation {
namespace {

using namespace arm_compute;

class UnevenScheduler final : public IScheduler
{
public:
    explicit UnevenScheduler(uint64_t seed) : _random(seed) {}

    void         set_num_threads(unsigned int threads) override { _threads = threads; }
    unsigned int num_threads() const override { return _threads; }

    void schedule(ICPPKernel *kernel, const Hints &hints) override
    {
        ITensorPack none;
        schedule_op(kernel, hints, kernel->window(), none);
    }

    void schedule_op(ICPPKernel *kernel, const Hints &hints, const Window &window, ITensorPack &tensors) override
    {
        const size_t dimension = hints.split_dimension();
        check_dimension(dimension);
        const Window::Dimension whole = window[dimension];
        const size_t            steps = window.num_iterations(dimension);
        for (size_t end = steps; end > 0;)
        {
            const size_t wanted = _random.among<size_t>({0, 1, 1 + _random.below(steps / 2), 1 + steps / 7});
            const size_t begin  = kernel->is_parallelisable() && wanted < end ? end - wanted : 0;
            const auto   at     = [&](size_t step)
            { return step == steps ? whole.end() : whole.start() + static_cast<int64_t>(step) * whole.step(); };
            Window piece = window;
            piece.set(dimension, Window::Dimension(at(begin), at(end), whole.step()));
            run_piece(*kernel, tensors, piece);
            end = begin;
        }
    }

protected:
    void run_workloads(std::vector<Workload> &workloads) override
    {
        for (size_t left = workloads.size(); left > 0; --left)
            workloads[left - 1](any_thread());
    }

private:
    ThreadInfo any_thread()
    {
        return {static_cast<int>(_random.below(_threads)), static_cast<int>(_threads), &cpu_info()};
    }

    /// A host's threads may not survive an exception, so one ends the process here too.
    // NOLINTNEXTLINE(bugprone-exception-escape)
    void run_piece(ICPPKernel &kernel, ITensorPack &tensors, const Window &piece) noexcept
    {
        if (_random.one_in(2) && tensors.empty())
            kernel.run(piece, any_thread());
        else
            kernel.run_op(tensors, piece, any_thread());
    }

    Random       _random;
    unsigned int _threads = 1;
};

} // namespace

SchedulerScope SchedulerScope::uneven(unsigned int threads, uint64_t seed)
{
    return {std::make_shared<UnevenScheduler>(seed), threads};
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
