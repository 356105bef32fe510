// Schedulers that make the calls of those in OpenVINO, oneDNN and Arm NN, through the headers that they include.
#define ARM_COMPUTE_ASSERTS_ENABLED
#include "arm_compute/core/CPP/ICPPKernel.h"
#include "arm_compute/core/Error.h"
#include "arm_compute/core/Helpers.h"
#include "arm_compute/core/Utils.h"
#include "arm_compute/runtime/NEON/NEFunctions.h"
#include "arm_compute/runtime/Scheduler.h"
#include "arm_compute/runtime/SingleThreadScheduler.h"
#include "arm_compute/runtime/Tensor.h"
#include "support/Mutex.h"
#include "tests/unit/Process.h"
#include "tests/unit/Support.h"

#include <atomic>
#include <string>

namespace unit {
namespace {

constexpr int host_threads = 3;

/// The host's own parallel loop, which calls `body(item, thread)`.
void parallel_for(size_t items, const std::function<void(size_t, int)> &body)
{
    std::atomic<size_t> next{0};
    on_threads(host_threads,
               [&](int thread)
               {
                   for (size_t item = next++; item < items; item = next++)
                       body(item, thread);
               });
}

class Client : public IScheduler
{
public:
    void schedule(ICPPKernel *kernel, const Hints &hints) override
    {
        ITensorPack none;
        schedule_op(kernel, hints, kernel->window(), none);
    }

    std::atomic<int> shared_jobs{0};
};

/// Cuts the window itself, and passes a piece's number as its thread's. Built on OpenMP, it reports one thread, and
/// yet makes a piece of every step.
class LikeOpenVino final : public Client
{
public:
    explicit LikeOpenVino(bool on_openmp) : _on_openmp(on_openmp) {}

    void     set_num_threads(unsigned int /*threads*/) override {}
    uint32_t num_threads() const override { return _on_openmp ? 1 : host_threads; }

    void schedule_op(ICPPKernel *kernel, const Hints &hints, const Window &window, ITensorPack &tensors) override
    {
        const arm_compute::lock_guard<Mutex> lock(_mutex);
        const size_t                         steps  = window.num_iterations(hints.split_dimension());
        const size_t                         pieces = _on_openmp ? steps : std::min<size_t>(steps, host_threads);
        const auto                           run    = [&](const Window &part, size_t number)
        {
            part.validate();
            const ThreadInfo info{static_cast<int>(number), static_cast<int>(pieces), &cpu_info()};
            tensors.empty() ? kernel->run(part, info) : kernel->run_op(tensors, part, info);
        };
        if (pieces == 1 || !kernel->is_parallelisable())
            return run(window, 0);
        ++shared_jobs;
        parallel_for(pieces, [&](size_t n, int) { run(window.split_window(hints.split_dimension(), n, pieces), n); });
    }

private:
    void run_workloads(std::vector<Workload> &workloads) override
    {
        parallel_for(workloads.size(), [&](size_t n, int) { workloads[n]({static_cast<int>(n), 1, &cpu_info()}); });
    }

    bool  _on_openmp;
    Mutex _mutex;
};

/// Leaves the cutting to schedule_common(), and learns the size of its pool only when a kernel arrives.
class LikeOneDnn final : public Client
{
public:
    void set_num_threads(unsigned int threads) override { _threads = threads == 0 ? num_threads_hint() : threads; }
    unsigned int num_threads() const override { return _threads; }

    void schedule_op(ICPPKernel *kernel, const Hints &hints, const Window &window, ITensorPack &tensors) override
    {
        set_num_threads(host_threads);
        schedule_common(kernel, hints, window, tensors);
    }

private:
    void run_workloads(std::vector<Workload> &workloads) override
    {
        ARM_COMPUTE_ERROR_ON(workloads.empty());
        ++shared_jobs;
        parallel_for(workloads.size(), [&](size_t n, int id) { workloads[n]({id, host_threads, &cpu_info()}); });
    }

    unsigned int _threads = 2;
};

/// Arm NN's profiler, and oneDNN's: it notes each kernel's name, and passes on to the real scheduler.
class Interceptor final : public IScheduler
{
public:
    explicit Interceptor(IScheduler &real) : _real(real) {}

    void         set_num_threads(unsigned int threads) override { _real.set_num_threads(threads); }
    unsigned int num_threads() const override { return _real.num_threads(); }
    void         set_num_threads_with_affinity(unsigned int threads, BindFunc bind) override
    {
        _real.set_num_threads_with_affinity(threads, bind);
    }

    void schedule(ICPPKernel *kernel, const Hints &hints) override
    {
        _real.schedule(kernel, hints.split_dimension()); // Arm NN drops the rest of the hints.
        names.emplace_back(kernel->name());
    }
    void schedule_op(ICPPKernel *kernel, const Hints &hints, const Window &window, ITensorPack &tensors) override
    {
        _real.schedule_op(kernel, hints, window, tensors);
        names.emplace_back(kernel->name());
    }
    void run_tagged_workloads(std::vector<Workload> &workloads, const char *tag) override
    {
        _real.run_tagged_workloads(workloads, tag);
    }

    std::vector<std::string> names;

private:
    void run_workloads(std::vector<Workload> & /*workloads*/) override { ARM_COMPUTE_ERROR("oneDNN expects no call"); }

    IScheduler &_real;
};

template <typename T>
void fill(Tensor &tensor, const TensorShape &shape, DataType type, uint32_t modulus)
{
    tensor.allocator()->init(TensorInfo(shape, 1, type));
    tensor.allocator()->allocate();
    for (uint32_t n = 0; n < shape.total_size(); ++n)
        reinterpret_cast<T *>(tensor.buffer())[n] = static_cast<T>(n * 2654435761U % modulus);
}

/// The bytes of a gather, of a scatter whose sums depend on their order, and of a top-k, each worth sharing.
std::string results_on(const std::shared_ptr<IScheduler> &scheduler)
{
    Tensor table, rows, tuples, gathered, scattered, best, places;
    fill<float>(table, TensorShape(512, 256), DataType::F32, 1'000'000'007);
    fill<int32_t>(rows, TensorShape(512), DataType::S32, 256);
    fill<int32_t>(tuples, TensorShape(1, 512), DataType::S32, 199);

    const Scheduler::Type before = Scheduler::get_type();
    Scheduler::set(scheduler);
    NEGather  gather;
    NEScatter scatter;
    NETopK    top_k;
    gather.configure(&table, &rows, &gathered, 1);
    scatter.configure(&table, &gathered, &tuples, &scattered, ScatterInfo(ScatterFunction::Add, false));
    top_k.configure(&gathered, &best, &places, TopKInfo(40));
    for (Tensor *output : {&gathered, &scattered, &best, &places})
        output->allocator()->allocate();
    for (IFunction *function : std::initializer_list<IFunction *>{&gather, &scatter, &top_k})
        function->run();
    Scheduler::set(before);

    std::string bytes;
    for (const Tensor *output : {&gathered, &scattered, &best, &places})
        bytes.append(reinterpret_cast<const char *>(output->buffer()), output->info()->total_size());
    return bytes;
}

bool agrees_with_one_thread(const std::shared_ptr<IScheduler> &scheduler)
{
    return results_on(scheduler) == results_on(std::make_shared<SingleThreadScheduler>());
}

} // namespace

TEST_SUITE_BEGIN("unit/threads");

TEST_CASE("OpenVINO's scheduler")
{
    for (const bool on_openmp : {false, true})
    {
        const auto scheduler = std::make_shared<LikeOpenVino>(on_openmp);
        CHECK(agrees_with_one_thread(scheduler));
        CHECK((on_openmp || scheduler->shared_jobs >= 3));
    }
}

TEST_CASE("oneDNN's scheduler, and Arm NN's around it")
{
    const auto pool = std::make_shared<LikeOneDnn>();
    CHECK(agrees_with_one_thread(pool));
    CHECK(pool->shared_jobs >= 3);

    const auto profiler = std::make_shared<Interceptor>(*pool);
    CHECK(agrees_with_one_thread(profiler));
    CHECK(profiler->names.size() >= 3);
    CHECK_THROWS_WITH(profiler->set_num_threads_with_affinity(2, [](int thread, int) { return thread; }),
                      Contains("cannot bind"));
}

TEST_CASE("ACL's error macros")
{
    const auto check = [](const Status &first)
    {
        ARM_COMPUTE_RETURN_ON_ERROR(first);
        return Status(ErrorCode::RUNTIME_ERROR, "second");
    };
    CHECK(check(Status()).error_description() == "second");
    CHECK(check(Status(ErrorCode::RUNTIME_ERROR, "first")).error_description() == "first");
    CHECK_THROWS_WITH(ARM_COMPUTE_ERROR("stop"), "stop");
    CHECK_THROWS_WITH(ARM_COMPUTE_ERROR_ON(host_threads > 1), "host_threads > 1");
    CHECK_NOTHROW(ARM_COMPUTE_ERROR_ON_MSG(host_threads < 1, "never"));
}

TEST_SUITE_END();
} // namespace unit
