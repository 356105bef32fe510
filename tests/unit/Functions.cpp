// The CPU functions under concurrency, fork() and failed allocations.

#include "arm_compute/runtime/NEON/NEFunctions.h"
#include "arm_compute/runtime/Scheduler.h"
#include "arm_compute/runtime/Tensor.h"
#include "tests/unit/Process.h"
#include "tests/unit/Support.h"

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <thread>
#include <unistd.h>

namespace unit {
namespace {

/// Sorts the scores of each row with TopK, gathers them in that order, and scatters them back to where they were.
class RoundTrip
{
public:
    /// Large enough for each function to use the pool.
    static constexpr int width = 64;
    static constexpr int count = width * 1024;

    explicit RoundTrip(int seed)
    {
        for (Tensor *tensor : {&_scores, &_order, &_sorted, &_restored})
        {
            tensor->allocator()->init(TensorInfo(TensorShape(width, count / width), 1, DataType::S32));
            tensor->allocator()->allocate();
        }
        for (int n = 0; n < count; ++n)
            values(_scores)[n] = n / width * width + (n * 37 + seed) % width;
    }

    void configure()
    {
        _top_k.configure(&_scores, nullptr, &_order, TopKInfo(width).largest(false));
        _gather.configure(&_scores, &_order, &_sorted, GatherElementsInfo(0));
        _scatter.configure(nullptr, &_sorted, &_order, &_restored, ScatterElementsInfo(0).zero_initialization(true));
    }

    bool run()
    {
        for (Tensor *output : {&_order, &_sorted, &_restored})
            std::fill_n(values(*output), count, -1);
        _top_k.run();
        _gather.run();
        _scatter.run();
        int next = 0;
        return std::all_of(values(_sorted), values(_sorted) + count, [&](int32_t value) { return value == next++; }) &&
               std::equal(values(_scores), values(_scores) + count, values(_restored));
    }

    bool configure_and_run()
    {
        configure();
        return run();
    }

private:
    static int32_t *values(const Tensor &tensor) { return reinterpret_cast<int32_t *>(tensor.buffer()); }

    Tensor            _scores;
    Tensor            _order;
    Tensor            _sorted;
    Tensor            _restored;
    NETopK            _top_k;
    NEGatherElements  _gather;
    NEScatterElements _scatter;
};

class ThreeThreads
{
public:
    ThreeThreads() { Scheduler::get().set_num_threads(3); }
    ~ThreeThreads() { Scheduler::get().set_num_threads(_before); }

private:
    unsigned int _before = Scheduler::get().num_threads();
};

/// Made before main(), and so destroyed after the schedulers have seen the exit.
struct Straggler
{
    // NOLINTNEXTLINE(bugprone-exception-escape): an exception fails the process, as it should.
    ~Straggler()
    {
        if (trip != nullptr && !trip->run())
        {
            std::fputs("FAILED: a function that ran during exit() gave a wrong result\n", stderr);
            std::abort();
        }
    }

    std::unique_ptr<RoundTrip> trip;
} straggler;

} // namespace

TEST_SUITE_BEGIN("unit/threads");

TEST_CASE_FIXTURE(ThreeThreads, "many threads configure and run their own functions, while the thread count changes")
{
    std::atomic<int> wrong{0};
    const auto       work = [&](int thread)
    {
        RoundTrip trip(thread);
        wrong += !trip.configure_and_run();
        Scheduler::get().set_num_threads(1 + thread);
        wrong += !trip.run();
    };
    on_threads(4, work);
    CHECK(wrong == 0);
}

TEST_CASE_FIXTURE(ThreeThreads, "functions run from inside a parallel region")
{
    std::atomic<int>                  right{0};
    std::vector<IScheduler::Workload> workloads(3, [&](const ThreadInfo &info)
                                                { right += RoundTrip(info.thread_id).configure_and_run(); });
    Scheduler::get().run_tagged_workloads(workloads, "host");
    CHECK(right == 3);
}

TEST_CASE_FIXTURE(ThreeThreads, "a child of fork() runs its parent's functions" * doctest::skip(!can_fork_threads()))
{
    RoundTrip trip(1);
    CHECK(trip.configure_and_run());

    // No worker may still be starting: see can_fork_threads().
    const unsigned int                threads = Scheduler::get().num_threads();
    std::atomic<unsigned int>         arrived{0};
    std::vector<IScheduler::Workload> meeting(threads,
                                              [&](const ThreadInfo &)
                                              {
                                                  for (++arrived; arrived < threads;)
                                                      std::this_thread::yield();
                                              });
    Scheduler::get().run_tagged_workloads(meeting, "meeting");

    CHECK(holds_in_child([&] { return trip.run(); }));
    CHECK(trip.run());
}

TEST_CASE_FIXTURE(ThreeThreads, "each failed allocation throws or is survived, and the functions stay usable" *
                                    doctest::skip(!can_fail_allocations))
{
    size_t successes = 0;
    for (bool failed = true; failed; ++successes)
    {
        CAPTURE(successes);
        Scheduler::get().set_num_threads(2 + successes % 2); // So that starting the workers can fail too.
        RoundTrip trip(2);
        bool      right = true;
        failed          = with_failing_allocation(successes, [&] { right = trip.configure_and_run(); });
        REQUIRE(right);
        REQUIRE(trip.configure_and_run());
    }
    CHECK(successes > 3);
}

TEST_CASE("a run that a host's scheduler abandons leaves nothing in the next")
{
    /// Runs the last step of a window and throws, or else runs it whole.
    struct Fickle : IScheduler
    {
        void         set_num_threads(unsigned int) override {}
        void         schedule_op(ICPPKernel *, const Hints &, const Window &, ITensorPack &) override {}
        void         run_workloads(std::vector<Workload> &) override {}
        unsigned int num_threads() const override { return 4; }
        void         schedule(ICPPKernel *kernel, const Hints &hints) override
        {
            const Window &whole = kernel->window();
            const size_t  steps = whole.num_iterations(hints.split_dimension());
            if (!fails || steps == 1)
                return kernel->run(whole, {});
            kernel->run(whole.split_window(hints.split_dimension(), steps - 1, steps), {});
            throw std::runtime_error("cancelled");
        }
        bool fails = true;
    };
    const Scheduler::Type usual = Scheduler::get_type();
    const auto            host  = std::make_shared<Fickle>();
    Scheduler::set(host);

    constexpr int count = 1 << 20;
    Tensor        ones;
    Tensor        zeros;
    Tensor        sums;
    for (Tensor *tensor : {&ones, &zeros, &sums})
    {
        tensor->allocator()->init(TensorInfo(TensorShape(tensor == &sums ? 4 : count), 1, DataType::S32));
        tensor->allocator()->allocate();
    }
    std::fill_n(reinterpret_cast<int32_t *>(ones.buffer()), count, 1);
    NEScatterElements scatter;
    scatter.configure(nullptr, &ones, &zeros, &sums,
                      ScatterElementsInfo().function(ScatterFunction::Add).zero_initialization(true));
    CHECK_THROWS_WITH(scatter.run(), "cancelled");
    host->fails = false;
    scatter.run();
    CHECK(*reinterpret_cast<int32_t *>(sums.buffer()) == count);
    Scheduler::set(usual);
}

// The verdict is this process's exit status: a driver of OpenCL need not survive exit() in a child of fork().
TEST_CASE_FIXTURE(ThreeThreads,
                  "the process exits while the pool is idle, and a static destructor still runs functions")
{
    straggler.trip = std::make_unique<RoundTrip>(3);
    CHECK(straggler.trip->configure_and_run());
    const auto leave_workers_idle = []
    {
        alarm(120);
        Scheduler::get().set_num_threads(3);
        straggler.trip->run();
    };
    CHECK(std::atexit(leave_workers_idle) == 0);
}

TEST_SUITE_END();
} // namespace unit
