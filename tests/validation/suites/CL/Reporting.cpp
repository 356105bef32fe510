// How the errors of the device and of the driver reach the application.
#include "tests/unit/Process.h"
#include "tests/validation/suites/CL/Support.h"

#include <cstdio>
#include <list>
#include <thread>

namespace validation { namespace {

BACKEND_TEST(on_opencl, "reporting", "a bad index is reported once, by whichever of check(), sync() and map() is first")
{
    SmallGather                       gather({1, 7});
    const List<std::function<void()>> ways = {[&] { gather.function.check().throw_if_error(); },
                                              [&] { backend.finish(); },
                                              [&]
                                              {
                                                  gather.src.map();
                                                  gather.src.unmap();
                                              }};
    for (const auto &first : ways)
    {
        gather.function.run();
        CHECK_THROWS_WITH_AS(first(), Contains("Gather: index 7 at position (1)"), std::runtime_error);
        CHECK(gather.src.buffer() == nullptr);
        for (const auto &later : ways)
            CHECK_NOTHROW(later());
    }
    gather.indices.write({2, 0});
    gather.function.run();
    CHECK(bool(gather.function.check()));
    CHECK(gather.dst.read() == Ints{30, 10});
}

BACKEND_TEST(on_opencl, "reporting", "sync() makes one read for all the functions of a queue, after an error too")
{
    const OwnContext       context;
    std::list<SmallGather> gathers;
    for (int count = 0; count < 20; ++count)
        gathers.emplace_back(Ints{0, 1});
    const auto reads_of_a_round = [&]
    {
        const Spy spy;
        for (SmallGather &gather : gathers)
            gather.function.run();
        backend.finish();
        return spy.calls(Entry::ReadBuffer);
    };
    CHECK(reads_of_a_round() == 1);
    gathers.back().indices.write({0, 9});
    CHECK_THROWS_WITH(reads_of_a_round(), Contains("index 9"));
    gathers.back().indices.write({0, 1});
    CHECK(reads_of_a_round() == 1);
}

BACKEND_TEST(on_opencl, "reporting", "an error is not lost when its function moves to a queue that has none")
{
    const OwnContext own;
    SmallGather      moved({1, 7});
    SmallGather      sound({0, 1});
    moved.function.run();
    moved.indices.write({0, 1});
    CLScheduler::get().set_queue(cl::CommandQueue(own.context, own.device));
    moved.function.run();
    sound.function.run();
    CHECK_THROWS_WITH(backend.finish(), Contains("index 7"));
    CHECK_NOTHROW(backend.finish());
}

BACKEND_TEST(on_opencl, "reporting", "a run that is cut short after a bad index does not stop the next")
{
    IntTensor         sums({0, 0});
    IntTensor         indices({0, 7});
    const IntTensor   ones({1, 1});
    CLScatterElements scatter;
    scatter.configure(&sums, &ones, &indices, &sums, ScatterElementsInfo().function(ScatterFunction::Add));
    {
        Spy spy;
        spy.on_launch = [&](cl_kernel /*kernel*/)
        {
            if (spy.calls(Entry::Launch) == 1)
                spy.answer(Entry::Launch, CL_OUT_OF_RESOURCES);
        };
        CHECK_THROWS_WITH(scatter.run(), Contains("CL_OUT_OF_RESOURCES"));
    }
    indices.write({1, 1});
    check_message(error_of_run(backend, scatter), "");
    CHECK(sums.read() == Ints{0, 2});
}

BACKEND_TEST(on_opencl, "reporting", "later runs do not hide an error, and check() sees only its own function's")
{
    SmallGather first({5, 0});
    SmallGather second({0, 6});
    SmallGather sound({0, 1});
    first.function.run();
    second.function.run();
    for (const Ints &positions : {Ints{0, 8}, Ints{0, 1}})
    {
        first.indices.write(positions);
        first.function.run();
    }
    sound.function.run();
    CHECK(bool(sound.function.check()));
    CHECK_THROWS_WITH(backend.finish(), Contains("index 5"));
    CHECK_THROWS_WITH(backend.finish(), Contains("index 6"));
    CHECK_NOTHROW(backend.finish());
    CHECK(first.dst.read() == Ints{10, 20});
}

BACKEND_TEST(on_opencl, "reporting", "check() still finds an error after the function is configured again")
{
    SmallGather gather({1, 7});
    gather.function.run();
    for (int times = 0; times < 2; ++times)
        gather.function.configure(&gather.src, &gather.indices, &gather.dst, GatherInfo());
    CHECK_THROWS_WITH(gather.function.check().throw_if_error(), Contains("index 7"));
    CHECK(bool(gather.function.check()));
    CHECK_NOTHROW(backend.finish());
}

/// The run starts only once the returned event is complete.
cl::UserEvent hold_a_run_and_change_queue(IFunction &function, const OwnContext &own)
{
    const cl::UserEvent          gate(own.context);
    const std::vector<cl::Event> held{gate};
    own.queue.enqueueBarrierWithWaitList(&held);
    function.run();
    CLScheduler::get().set_queue(cl::CommandQueue(own.context, own.device));
    return gate;
}

BACKEND_TEST(on_opencl, "reporting", "a run on another queue waits for the function's last run")
{
    const OwnContext own;
    SmallGather      gather({1, 7});
    const IntTensor  sound({0, 1});
    cl::UserEvent    gate = hold_a_run_and_change_queue(gather.function, own);

    REQUIRE(bool(gather.indices.allocator()->import_memory(sound.cl_buffer())));
    gather.function.run();
    std::thread opener(
        [&]
        {
            std::this_thread::sleep_for(std::chrono::milliseconds(200));
            gate.setStatus(CL_COMPLETE);
        });
    CHECK_THROWS_WITH(gather.function.check().throw_if_error(), Contains("index 7"));
    opener.join();
    CHECK_NOTHROW(backend.finish());
}

BACKEND_TEST(on_opencl, "reporting", "runs stay in order across a new queue and a new configure()")
{
    const OwnContext own;
    SmallGather      gather({0, 0});
    const IntTensor  later({2, 2});
    cl::UserEvent    gate = hold_a_run_and_change_queue(gather.function, own);

    gather.function.configure(&gather.src, &later, &gather.dst, GatherInfo());
    gather.function.run();
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    gate.setStatus(CL_COMPLETE);
    own.queue.finish();
    backend.finish();
    CHECK(gather.dst.read() == Ints{30, 30});
}

BACKEND_TEST(on_opencl, "reporting", "an error outlives its function, among many that were never asked")
{
    SmallGather({9, 0}).function.run();
    for (int count = 0; count < 600; ++count)
        SmallGather({1, 0}).function.run();
    CHECK_THROWS_WITH(backend.finish(), Contains("index 9"));
    CHECK_NOTHROW(backend.finish());
}

BACKEND_TEST(on_opencl, "reporting", "a map() that does not block leaves the error, and run() refuses a mapped tensor")
{
    SmallGather gather({1, 7});
    gather.function.run();
    gather.dst.map(false);
    CHECK_THROWS_WITH(gather.function.run(), "Gather: the buffer of dst is mapped: unmap it before run()");
    gather.dst.unmap();
    CHECK_THROWS_WITH(backend.finish(), Contains("index 7"));
}

BACKEND_TEST(on_opencl, "threads", "each thread's check() returns the errors of its own function")
{
    constexpr int threads = 4;
    Ints          wrong(threads);
    unit::on_threads(threads,
                     [&](int thread)
                     {
                         SmallGather gather({0, 0});
                         for (int run = 0; run < 40; ++run)
                         {
                             const bool    is_bad = (run + thread) % 3 == 0;
                             const int32_t index  = is_bad ? 100 * (thread + 1) + run : run % 3;
                             gather.indices.write({1, index});
                             gather.function.run();
                             const Status status = gather.function.check();
                             const bool   is_named =
                                 status.error_description().find("index " + std::to_string(index)) != std::string::npos;
                             wrong[thread] +=
                                 !(is_bad ? is_named : status && gather.dst.read() == Ints{20, 10 * (index + 1)});
                         }
                     });
    CHECK(wrong == Ints(threads));
    CHECK_NOTHROW(backend.finish());
}

BACKEND_TEST(on_opencl, "reporting", "a failed call is named with its error, and the function stays usable")
{
    SmallGather gather({2, 1});
    const auto  fails = [&](Entry entry, const char *call, const std::function<void()> &action)
    {
        {
            Spy spy;
            spy.answer(entry, CL_OUT_OF_RESOURCES);
            const std::string message = std::string("OpenCL: ") + call + " failed with CL_OUT_OF_RESOURCES";
            CHECK_THROWS_WITH_AS(action(), Contains(message.c_str()), std::runtime_error);
        }
        gather.dst.write({0, 0});
        gather.function.run();
        backend.finish();
        CHECK(gather.dst.read() == Ints{30, 20});
    };
    const auto configure = [&] { gather.function.configure(&gather.src, &gather.indices, &gather.dst, GatherInfo()); };
    const auto run       = [&]
    {
        gather.function.run();
        backend.finish();
    };
    fails(Entry::CreateBuffer, "clCreateBuffer", [&] { gather.dst.allocator()->allocate(); });
    fails(Entry::CreateBuffer, "clCreateBuffer", configure);
    fails(Entry::CreateKernel, "clCreateKernel", configure);
    fails(Entry::SetKernelArg, "clSetKernelArg", run);
    fails(Entry::Launch, "clEnqueueNDRangeKernel", run);
    fails(Entry::Flush, "clFlush", run);
    fails(Entry::ReadBuffer, "clEnqueueReadBuffer", run);
    fails(Entry::Finish, "clFinish", run);
    fails(Entry::MapBuffer, "clEnqueueMapBuffer", [&] { gather.dst.map(); });
}

BACKEND_TEST(on_opencl, "reporting", "a failed build gives the compiler's log, and is not cached")
{
    const OwnContext context;
    Call             call(backend, gather({5}, {3}, 0));
    {
        std::fputs("[sheaf] This test breaks a program on purpose. The driver may print a count of errors.\n", stderr);
        Spy spy;
        spy.build_options         = " -Dtarget=1";
        const std::string message = call.configure();
        CHECK(message.find("clBuildProgram failed with CL_BUILD_PROGRAM_FAILURE") != std::string::npos);
        CHECK(message.find("error") != std::string::npos);
    }
    check_message(call.configure(), "");
}

}} // namespace validation
