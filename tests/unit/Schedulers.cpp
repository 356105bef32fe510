#include "arm_compute/runtime/CPP/CPPScheduler.h"
#include "arm_compute/runtime/OMP/OMPScheduler.h"
#include "arm_compute/runtime/Scheduler.h"
#include "arm_compute/runtime/SingleThreadScheduler.h"
#include "tests/unit/Process.h"
#include "tests/unit/Support.h"

#include <algorithm>
#include <atomic>
#include <ctime>
#include <sched.h>
#include <thread>

namespace unit {
namespace {

using namespace std::chrono_literals;
using Strategy = IScheduler::StrategyHint;

/// Counts the visits to each step. Its counts are plain, so that the thread sanitizer checks the hand-overs.
class Probe final : public ICPPKernel
{
public:
    Probe(size_t steps, size_t fewest_steps) : _visits(steps), _fewest_steps(fewest_steps)
    {
        Window window;
        window.use_tensor_dimensions(TensorShape(steps));
        configure(window);
    }

    void run(const Window &window, const ThreadInfo &info) override
    {
        ++pieces;
        for (int64_t step = window.x().start(); step < window.x().end(); ++step)
            ++_visits[step];
        if (info.thread_id >= info.num_threads || (window.num_iterations(0) < _fewest_steps && info.num_threads > 1))
            _misused = true;
        if (also)
            also(info);
    }

    size_t      get_mws(const CPUInfo      &/*platform*/, size_t /*threads*/) const override { return _fewest_steps; }
    const char *name() const override { return "Probe"; }

    /// Whether one run visits each step once.
    bool runs_on(IScheduler &scheduler, Strategy strategy = Strategy::DYNAMIC)
    {
        std::fill(_visits.begin(), _visits.end(), 0);
        pieces = 0;
        scheduler.schedule(this, IScheduler::Hints(Window::DimX, strategy));
        return !_misused && std::all_of(_visits.begin(), _visits.end(), [](int visits) { return visits == 1; });
    }

    std::atomic<size_t>  pieces{0};
    IScheduler::Workload also;

private:
    std::vector<int>  _visits;
    size_t            _fewest_steps;
    std::atomic<bool> _misused{false};
};

/// Uses the cutting that IScheduler offers to subclasses.
class Host final : public IScheduler
{
public:
    void         set_num_threads(unsigned int threads) override { _threads = threads; }
    unsigned int num_threads() const override { return _threads; }
    void         schedule(ICPPKernel *kernel, const Hints &hints) override
    {
        ITensorPack none;
        schedule_op(kernel, hints, kernel->window(), none);
    }
    void schedule_op(ICPPKernel *kernel, const Hints &hints, const Window &window, ITensorPack &tensors) override
    {
        schedule_common(kernel, hints, window, tensors);
    }

private:
    void run_workloads(std::vector<Workload> &workloads) override
    {
        std::for_each(workloads.rbegin(), workloads.rend(), [](const Workload &workload) { workload({}); });
    }

    unsigned int _threads = 1;
};

using Schedulers = std::vector<std::unique_ptr<IScheduler>>;

Schedulers threaded(unsigned int threads)
{
    Schedulers all;
#ifdef SHEAF_CPPTHREADS
    all.push_back(std::make_unique<CPPScheduler>());
#endif
#ifdef SHEAF_OPENMP
    all.push_back(std::make_unique<OMPScheduler>());
#endif
    for (const auto &scheduler : all)
        scheduler->set_num_threads(threads);
    return all;
}

/// Whether `threads` pieces are all in progress at one moment.
bool all_meet(IScheduler &scheduler, int threads)
{
    std::atomic<int>  arrived{0};
    std::atomic<bool> met{true};
    Probe             probe(threads, 1);
    probe.also = [&](const ThreadInfo &)
    {
        ++arrived;
        const auto deadline = std::chrono::steady_clock::now() + 60s;
        while (arrived < threads && met)
        {
            std::this_thread::sleep_for(100us);
            if (std::chrono::steady_clock::now() > deadline)
                met = false;
        }
    };
    return probe.runs_on(scheduler) && met;
}

} // namespace

TEST_SUITE_BEGIN("unit/threads");

TEST_CASE("a window is cut by its size, the hint and the thread count")
{
    struct Case
    {
        unsigned int threads;
        size_t       steps;
        size_t       static_pieces;
        size_t       dynamic_pieces;
    };
    Schedulers all = threaded(1);
    all.push_back(std::make_unique<Host>());
    for (const auto &scheduler : all)
        for (const Case c : {Case{1, 999, 1, 1},
                             {2, 0, 1, 1},
                             {2, 19, 1, 1},
                             {2, 20, 2, 2},
                             {2, 59, 2, 4},
                             {7, 35, 3, 3},
                             {3, 9999, 3, 24}})
        {
            CAPTURE(c.steps);
            scheduler->set_num_threads(c.threads);
            Probe probe(c.steps, 10);
            CHECK(probe.runs_on(*scheduler, Strategy::STATIC));
            CHECK(probe.pieces == c.static_pieces);
            CHECK(probe.runs_on(*scheduler, Strategy::DYNAMIC));
            CHECK(probe.pieces == c.dynamic_pieces);
        }
}

TEST_CASE("schedule_op() and workloads run once each")
{
    Schedulers all = threaded(3);
    all.push_back(std::make_unique<SingleThreadScheduler>());
    for (const auto &scheduler : all)
    {
        Probe       probe(100, 1);
        ITensorPack pack;
        pack.add_tensor(0, nullptr);
        scheduler->schedule_op(&probe, Window::DimX, probe.window().split_window(Window::DimX, 0, 50), pack);
        CHECK(probe.pieces == std::min(scheduler->num_threads(), 2U));
        CHECK(probe.runs_on(*scheduler));

        std::atomic<int>                  runs{0};
        std::vector<IScheduler::Workload> workloads(11, [&](const ThreadInfo &) { ++runs; });
        scheduler->run_tagged_workloads(workloads, "count");
        CHECK(runs == 11);
    }
}

TEST_CASE("all threads take part, after sleeping and after their number changes")
{
    for (const auto &scheduler : threaded(1))
        for (const int threads : {2, 2, 7, 7, 3})
        {
            scheduler->set_num_threads(threads);
            CHECK(all_meet(*scheduler, threads));
            std::this_thread::sleep_for(2ms);
        }
}

TEST_CASE("an exception from any thread reaches the caller, and the scheduler goes on")
{
    for (const auto &scheduler : threaded(2))
        for (const int thrower : {0, 1})
        {
            Probe             probe(2, 1);
            std::atomic<bool> thrown{false};
            probe.also = [&](const ThreadInfo &info)
            {
                if (info.thread_id == thrower && !thrown.exchange(true))
                    throw_error("from a kernel");
                while (!thrown)
                    std::this_thread::yield();
            };
            CHECK_THROWS_WITH(probe.runs_on(*scheduler), "from a kernel");
            CHECK(Probe(100, 1).runs_on(*scheduler));
        }
}

TEST_CASE("nested callers, concurrent callers and changes of the thread count lose no piece")
{
    for (const auto &scheduler : threaded(2))
    {
        std::atomic<int> wrong{0};
        const auto       call = [&](int caller)
        {
            Probe probe(37, 2);
            if (caller == 0)
                probe.also = [&](const ThreadInfo &) { wrong += !Probe(4, 1).runs_on(*scheduler); };
            for (int round = 0; round < 500; ++round)
            {
                wrong += !probe.runs_on(*scheduler);
                if (caller == 1 && round % 50 == 0)
                    scheduler->set_num_threads(1 + round % 3);
            }
        };
        on_threads(3, call);
        CHECK(wrong == 0);
    }
}

TEST_CASE("a child of fork() runs kernels, even if another thread was running one" * doctest::skip(!can_fork_threads()))
{
    for (const auto &scheduler : threaded(2))
    {
        std::atomic<int>  started{0};
        std::atomic<bool> forked{false};
        Probe             busy(2, 1);
        busy.also = [&](const ThreadInfo &)
        {
            for (++started; !forked;)
                std::this_thread::sleep_for(100us);
        };
        std::thread other([&] { busy.runs_on(*scheduler); });
        while (started < 2)
            std::this_thread::yield();
        CHECK(holds_in_child([&] { return Probe(100, 1).runs_on(*scheduler); }));
        forked = true;
        other.join();
        CHECK(all_meet(*scheduler, 2));
        CHECK(holds_in_child([&] { return Probe(100, 1).runs_on(*scheduler); }));
    }
}

#ifdef SHEAF_CPPTHREADS
TEST_CASE("a child of fork() gets workers of its own" * doctest::skip(!can_fork_threads()))
{
    CPPScheduler scheduler;
    scheduler.set_num_threads(3);
    CHECK(all_meet(scheduler, 3));
    CHECK(holds_in_child([&] { return all_meet(scheduler, 3); }));
}

TEST_CASE("an idle pool stops using the processor")
{
    CPPScheduler scheduler;
    scheduler.set_num_threads(2);
    CHECK(all_meet(scheduler, 2));
    bool idle = false;
    for (int attempt = 0; attempt < 20 && !idle; ++attempt)
    {
        const std::clock_t before = std::clock();
        std::this_thread::sleep_for(50ms);
        idle = std::clock() - before < CLOCKS_PER_SEC / 1000;
    }
    CHECK(idle);
}

TEST_CASE("the default thread count follows the affinity mask")
{
    unsigned int threads = 0;
    const auto   pinned  = [&](int /*thread*/)
    {
        cpu_set_t one;
        CPU_ZERO(&one);
        CPU_SET(sched_getcpu(), &one);
        if (sched_setaffinity(0, sizeof one, &one) == 0)
            threads = CPPScheduler().num_threads();
    };
    on_threads(1, pinned);
    CHECK(threads == 1);
}
#endif

TEST_CASE("the current scheduler can be replaced and restored")
{
    const Scheduler::Type original = Scheduler::get_type();
    const auto            host     = std::make_shared<Host>();
    Scheduler::set(host);
    CHECK(&Scheduler::get() == host.get());
    CHECK(Scheduler::get_type() == Scheduler::Type::CUSTOM);
    CHECK_THROWS_WITH(Scheduler::set(nullptr), Contains("null"));
    for (const auto type : {Scheduler::Type::ST, Scheduler::Type::CPP, Scheduler::Type::OMP})
    {
        if (!Scheduler::is_available(type))
        {
            CHECK_THROWS_WITH(Scheduler::set(type), Contains("this build lacks"));
            continue;
        }
        Scheduler::set(type);
        CHECK(&Scheduler::get() != host.get());
        CHECK(Probe(100, 1).runs_on(Scheduler::get()));
    }
    Scheduler::set(original);
}

TEST_SUITE_END();
} // namespace unit
