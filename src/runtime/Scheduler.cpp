#include "arm_compute/runtime/Scheduler.h"

#include "arm_compute/runtime/CPP/CPPScheduler.h"
#include "arm_compute/runtime/OMP/OMPScheduler.h"
#include "arm_compute/runtime/SingleThreadScheduler.h"

#include <atomic>
#include <cstdlib>

namespace arm_compute { inline namespace sheaf {
namespace {

using Type = Scheduler::Type;

#if defined(SHEAF_CPPTHREADS)
constexpr Type default_type = Type::CPP;
#elif defined(SHEAF_OPENMP)
constexpr Type default_type = Type::OMP;
#else
constexpr Type default_type = Type::ST;
#endif

std::atomic<IScheduler *> current{nullptr};
std::atomic<Type>         current_type{default_type};

/// A scheduler that gives up its threads at exit but is never destroyed: a static object's destructor, or a thread
/// that outlives main(), may still run a function.
template <typename T>
IScheduler *immortal()
{
    static T *const scheduler = []
    {
        static_cast<void>(std::atexit([] { immortal<T>()->set_num_threads(1); }));
        return new T;
    }();
    return scheduler;
}

/// The application's scheduler. Whatever runs after it is destroyed at exit gets the default one.
struct Custom
{
    std::shared_ptr<IScheduler> scheduler;

    ~Custom()
    {
        if (current_type == Type::CUSTOM)
        {
            current_type = default_type;
            current      = nullptr;
        }
    }

    static std::shared_ptr<IScheduler> &get()
    {
        static Custom instance;
        return instance.scheduler;
    }
};

/// Null if the type is not available.
IScheduler *scheduler_of(Type type)
{
#ifdef SHEAF_CPPTHREADS
    if (type == Type::CPP)
        return immortal<CPPScheduler>();
#endif
#ifdef SHEAF_OPENMP
    if (type == Type::OMP)
        return immortal<OMPScheduler>();
#endif
    if (type == Type::ST)
        return immortal<SingleThreadScheduler>();
    return type == Type::CUSTOM ? Custom::get().get() : nullptr;
}

[[gnu::noinline]] IScheduler &select_default()
{
    IScheduler *none = nullptr;
    current.compare_exchange_strong(none, scheduler_of(default_type));
    return *current;
}

} // namespace

IScheduler &Scheduler::get()
{
    IScheduler *scheduler = current.load(std::memory_order_acquire);
    return scheduler != nullptr ? *scheduler : select_default();
}

Type Scheduler::get_type()
{
    return current_type;
}

void Scheduler::set(std::shared_ptr<IScheduler> scheduler)
{
    if (scheduler == nullptr)
        throw_error("Scheduler: the application's scheduler is null");
    Custom::get().swap(scheduler);
    set(Type::CUSTOM);
}

void Scheduler::set(Type type)
{
    if (!is_available(type))
        throw_error(type == Type::CUSTOM
                        ? "Scheduler: no custom scheduler is installed"
                        : "Scheduler: this build lacks that type; see the options cppthreads and openmp");
    current      = scheduler_of(type);
    current_type = type;
}

bool Scheduler::is_available(Type type)
{
    return scheduler_of(type) != nullptr;
}

}} // namespace arm_compute::sheaf
