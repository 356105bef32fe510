#include "arm_compute/runtime/IScheduler.h"

namespace arm_compute { inline namespace sheaf { namespace op {
namespace {
/// A kernel whose window is the tasks of one parallel_for.
class Tasks final : public ICPPKernel
{
public:
    Tasks(size_t count, Context::Task task, void *state) : _task(task), _state(state)
    {
        Window all;
        all.set(Window::DimX, Window::Dimension(0, static_cast<int64_t>(count)));
        configure(all);
    }

    void run(const Window &window, const ThreadInfo & /*info*/) override
    {
        for (int64_t number = window.x().start(); number < window.x().end(); ++number)
            _task(_state, static_cast<size_t>(number));
    }

    const char *name() const override { return "Sheaf"; }

private:
    Context::Task _task;
    void         *_state;
};

void schedule_tasks(void *host, size_t count, Context::Task task, void *state)
{
    using Hint            = IScheduler::StrategyHint;
    IScheduler &scheduler = *static_cast<IScheduler *>(host);
    Tasks       tasks(count, task, state);
    scheduler.schedule(&tasks, {Window::DimX, count > scheduler.num_threads() ? Hint::DYNAMIC : Hint::STATIC});
}
} // namespace

Context context_of(IScheduler &scheduler)
{
    return {schedule_tasks, &scheduler, scheduler.num_threads()};
}
}}} // namespace arm_compute::sheaf::op
