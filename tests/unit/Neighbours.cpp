// What the rest of a process sees of Sheaf: its threads' places, names and signals, and its memory.
#include "arm_compute/runtime/CPP/CPPScheduler.h"
#include "arm_compute/runtime/Tensor.h"
#include "src/core/ProcessorSet.h"
#include "src/runtime/CpuQuota.h"
#include "tests/unit/Process.h"
#include "tests/unit/Support.h"

#include <climits>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <map>
#include <pthread.h>
#include <thread>
#include <unistd.h>

namespace unit {
namespace {

#ifdef SHEAF_CPPTHREADS
struct Seen
{
    ProcessorSet processors;
    char         name[16] = {};
    sigset_t     blocked{};
};

/// What each of the scheduler's threads finds when it works.
std::vector<Seen> look_from_each_thread(IScheduler &scheduler)
{
    std::vector<Seen>   seen(scheduler.num_threads());
    std::atomic<size_t> arrived{0};
    const auto          look = [&](const ThreadInfo &info)
    {
        Seen &own      = seen[info.thread_id];
        own.processors = processors_of_this_thread();
        pthread_getname_np(pthread_self(), own.name, sizeof own.name);
        pthread_sigmask(SIG_BLOCK, nullptr, &own.blocked);
        for (++arrived; arrived < seen.size();)
            std::this_thread::yield();
    };
    std::vector<IScheduler::Workload> workloads(seen.size(), look);
    scheduler.run_tagged_workloads(workloads, nullptr);
    return seen;
}

std::vector<int> usable_processors()
{
    const ProcessorSet usable = processors_of_this_thread();
    std::vector<int>   numbers;
    for (size_t n = 0; n < usable.size(); ++n)
        if (usable[n])
            numbers.push_back(static_cast<int>(n));
    return numbers;
}

ProcessorSet only(int processor)
{
    return ProcessorSet().set(processor);
}

TEST_SUITE_BEGIN("unit/threads");

TEST_CASE("a pinned caller does not pin the workers that it starts")
{
    CPPScheduler scheduler;
    scheduler.set_num_threads(2);
    const ProcessorSet first = only(usable_processors().front());
    std::vector<Seen>  seen;
    on_threads(1,
               [&](int /*thread*/)
               {
                   bind_this_thread(first);
                   seen = look_from_each_thread(scheduler);
               });
    CHECK(seen[0].processors == first);
    CHECK(seen[1].processors == processors_of_this_thread());
}

TEST_CASE("workers have names, and block only the signals that are sent to the process")
{
    CPPScheduler scheduler;
    scheduler.set_num_threads(3);
    const std::vector<Seen> seen = look_from_each_thread(scheduler);
    CHECK(std::string(seen[2].name) == "sheaf-2");
    for (const int signal : {SIGINT, SIGTERM, SIGCHLD, SIGUSR1})
        CHECK((sigismember(&seen[1].blocked, signal) == 1 && sigismember(&seen[0].blocked, signal) == 0));
    CHECK(sigismember(&seen[1].blocked, SIGSEGV) == 0);
}

TEST_CASE("threads stay where set_num_threads_with_affinity() puts them, until set_num_threads()")
{
    const ProcessorSet     all     = processors_of_this_thread();
    const std::vector<int> numbers = usable_processors();
    const std::vector<int> places  = {numbers.back(), numbers.front(), -1};
    CPPScheduler           scheduler;
    std::vector<Seen>      bound;
    on_threads(1,
               [&](int /*thread*/)
               {
                   scheduler.set_num_threads_with_affinity(3, [&](int thread, int) { return places[thread]; });
                   bound = look_from_each_thread(scheduler);
               });
    CHECK(bound.at(0).processors == only(places[0]));
    CHECK(bound.at(1).processors == only(places[1]));
    CHECK(bound.at(2).processors == all);

    scheduler.set_num_threads(3);
    CHECK(look_from_each_thread(scheduler)[1].processors == all);

    const auto absent = [&](int thread, int) { return thread == 0 ? numbers.front() : 5000; };
    CHECK_THROWS_WITH(scheduler.set_num_threads_with_affinity(2, absent), Contains("thread 1 stay on processor 5000"));
    CHECK((scheduler.num_threads() == 3 && processors_of_this_thread() == all));
}

TEST_SUITE_END();
#endif

using Files = std::map<std::string, std::string>;

/// The quota of a process whose `cgroup` file and control groups are these.
unsigned int quota_with(const std::string &membership, Files files)
{
    const auto root = std::filesystem::temp_directory_path() / ("sheaf-groups-" + std::to_string(getpid()));
    files["self"]   = membership;
    for (const auto &[name, text] : files)
    {
        create_directories((root / name).parent_path());
        std::ofstream(root / name) << text << '\n';
    }
    const unsigned int quota = read_cpu_quota(root / "self", root);
    remove_all(root);
    return quota;
}

size_t resident_bytes()
{
    size_t mapped = 0, resident = 0;
    std::ifstream("/proc/self/statm") >> mapped >> resident;
    return resident * static_cast<size_t>(sysconf(_SC_PAGESIZE));
}

} // namespace

TEST_SUITE_BEGIN("unit/process");

TEST_CASE("the CPU quota is the least of the group's and its ancestors', rounded up")
{
    CHECK(quota_with("0::/", {{"cpu.max", "150000 100000"}}) == 2);
    CHECK(quota_with("0::/", {{"cpu.max", "max 100000"}}) == UINT_MAX);
    CHECK(quota_with("0::/pod/app", {{"pod/cpu.max", "300000 100000"}, {"pod/app/cpu.max", "800000 100000"}}) == 3);
    CHECK(quota_with("0::/seen/only/from/the/host", {{"cpu.max", "1000 100000"}}) == 1);

    const std::string version_1 = "5:cpuset:/other\n4:cpu,cpuacct:/app";
    const auto        limited   = [](const std::string &group, const char *quota)
    { return Files{{group + "/cpu.cfs_quota_us", quota}, {group + "/cpu.cfs_period_us", "100000"}}; };
    CHECK(quota_with(version_1, limited("cpu/app", "400000")) == 4);
    CHECK(quota_with(version_1, limited("cpu/app", "-1")) == UINT_MAX);
    CHECK(quota_with(version_1, limited("cpu/other", "400000")) == UINT_MAX);
    CHECK(read_cpu_quota("/absent", "/absent") == UINT_MAX);
}

TEST_CASE("tensors take little more memory than they hold")
{
    for (const size_t size : {size_t{1} << 20, size_t{9} << 18})
    {
        std::vector<Tensor> tensors(20);
        const size_t        before = resident_bytes();
        for (Tensor &tensor : tensors)
        {
            tensor.allocator()->init(TensorInfo(TensorShape(size), 1, DataType::U8));
            tensor.allocator()->allocate();
            std::memset(tensor.buffer(), 1, size);
        }
        CHECK(resident_bytes() < before + tensors.size() * size * 3 / 2);
    }
}

TEST_SUITE_END();
} // namespace unit
