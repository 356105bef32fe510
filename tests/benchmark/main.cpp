// Times every call on every target, as TARGET/model/NAME or TARGET/SWEEP/FORM/VALUE. See docs/performance.md.
#include "arm_compute/runtime/SystemInfo.h"
#include "tests/benchmark/Target.h"

#include <algorithm>
#include <array>
#include <benchmark/benchmark.h>
#include <chrono>
#include <iostream>

namespace bench { namespace {
using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start)
{
    return std::chrono::duration<double>(Clock::now() - start).count();
}

double time_batch(Job &job, size_t runs)
{
    const auto start = Clock::now();
    for (size_t run = 0; run < runs; ++run)
        job.run();
    return seconds_since(start);
}

/// The time of a run, from the median of a few batches that are long enough for the clock.
double seconds_per_run(Job &job)
{
    job.run();
    size_t runs = 1;
    while (time_batch(job, runs) < 5e-4)
        runs *= 4;
    std::array<double, 5> batches{};
    std::generate(batches.begin(), batches.end(), [&] { return time_batch(job, runs); });
    std::sort(batches.begin(), batches.end());
    return batches[batches.size() / 2] / static_cast<double>(runs);
}

/// Google Benchmark enters a benchmark several times while it settles on a number of iterations. This prepares the
/// tensors once for them all, and holds only one benchmark's at a time.
class Runner
{
public:
    void run(benchmark::State &state, const Target &target, const Call &call)
    {
        try
        {
            prepare(target, call);
            measure(state);
        }
        catch (const std::exception &error)
        {
            _has_failed = true;
            state.SkipWithError(error.what());
        }
    }

    /// Frees the tensors, and says whether every benchmark ran.
    bool finish()
    {
        _job.reset();
        return !_has_failed;
    }

private:
    void prepare(const Target &target, const Call &call)
    {
        if (_job && _target == &target && _call == &call)
            return;
        _job.reset();
        _target       = &target;
        _call         = &call;
        auto job      = target.prepare(call);
        _copy_seconds = seconds_per_run(*target.prepare_copy(job->bytes()));
        job->run();
        _job = std::move(job);
    }

    void measure(benchmark::State &state)
    {
        const auto start = Clock::now();
        while (state.KeepRunning())
            _job->run();
        const double seconds = seconds_since(start) / static_cast<double>(state.iterations());

        const auto gigabytes        = static_cast<double>(_job->bytes()) / 1e9;
        state.counters["GB/s"]      = gigabytes / seconds;
        state.counters["copy GB/s"] = gigabytes / _copy_seconds;
        state.counters["x copy"]    = seconds / _copy_seconds;
    }

    const Target        *_target = nullptr;
    const Call          *_call   = nullptr;
    std::unique_ptr<Job> _job;
    double               _copy_seconds = 0;
    bool                 _has_failed   = false;
};

/// The models, then the sweeps with the values of each series next to each other.
NamedCalls all_calls()
{
    NamedCalls sweeps = index_sweeps();
    for (const NamedCalls &more : {top_k_sweeps(), edge_calls()})
        sweeps.insert(sweeps.end(), more.begin(), more.end());
    const auto series = [](const std::string &name) { return name.substr(0, name.rfind('/')); };
    std::stable_sort(sweeps.begin(), sweeps.end(),
                     [&](const auto &a, const auto &b) { return series(a.first) < series(b.first); });

    NamedCalls calls = model_calls();
    for (auto &call : fused_model_calls())
        calls.push_back(std::move(call));
    for (auto &call : calls)
        call.first.insert(0, "model/");
    calls.insert(calls.end(), sweeps.begin(), sweeps.end());
    return calls;
}

std::vector<Target> all_targets()
{
    std::vector<Target> targets = cpu_targets();
#ifdef SHEAF_OPENCL
    for (Target &target : opencl_targets())
        targets.push_back(std::move(target));
#endif
    return targets;
}

bool run_benchmarks()
{
    const NamedCalls          calls   = all_calls();
    const std::vector<Target> targets = all_targets();
    Runner                    runner;
    for (const Target &target : targets)
    {
        for (const auto &call : calls)
        {
            const auto run = [&](benchmark::State &state) { runner.run(state, target, call.second); };
            benchmark::RegisterBenchmark((target.name + "/" + call.first).c_str(), run)
                ->UseRealTime()
                ->Unit(benchmark::kMicrosecond);
        }
    }
    benchmark::AddCustomContext("instruction set", arm_compute::instruction_set_in_use());
    const size_t matched = benchmark::RunSpecifiedBenchmarks();
    return runner.finish() && matched != 0;
}
}} // namespace bench

int main(int argc, char **argv)
try
{
    benchmark::Initialize(&argc, argv);
    return !benchmark::ReportUnrecognizedArguments(argc, argv) && bench::run_benchmarks() ? 0 : 1;
}
catch (const std::exception &error)
{
    std::cerr << "sheaf_benchmark: " << error.what() << '\n';
    return 1;
}
