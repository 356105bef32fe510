// What configure() and run() cost once a kind of call has been seen.
#include "tests/unit/Process.h"
#include "tests/validation/suites/CL/Support.h"

namespace validation { namespace {

/// The `number`-th of a series of shapes, which grow through the thresholds between kernels.
Case growing(Operator op, size_t number)
{
    const size_t rows  = 3 + number;
    const size_t width = 1 + number * 7 % 23;
    const size_t picks = 1 + number * number;
    switch (op)
    {
    case Operator::Gather: return gather({rows, width}, {picks}, static_cast<int>(number % 2));
    case Operator::GatherElements: return gather_elements({rows, width}, {picks, width}, 0);
    case Operator::GatherND: return gather_nd({rows, 4, width}, {picks, 2 + number % 2});
    case Operator::ScatterSlices: return scatter_slices({rows, width}, {picks}, static_cast<int>(number % 2));
    case Operator::ScatterElements: return scatter_elements({rows, width}, {picks, width}, 0);
    case Operator::ScatterND: return scatter_nd({rows, 4, width}, {picks, 2 + number % 2});
    default: return top_k({2, 5 * picks}, 1 + number, 1);
    }
}

BACKEND_TEST(on_opencl, "programs", "of 50 shapes of one kind, only the first builds programs")
{
    for (const Operator op : operators)
    {
        const OwnContext context;
        const Spy        spy;
        size_t           for_first = 0;
        for (size_t number = 0; number < 50; ++number)
        {
            Case test     = growing(op, number);
            test.function = ScatterFunction::Add;
            test.values   = Values::Moderate;
            test.policy   = number % 2 == 0 ? OutOfRange::Error : OutOfRange::Ignore;
            check_no_fault(fault_of(test.legalised(), backend, number), test);
            for_first = number == 0 ? spy.calls(Entry::BuildProgram) : for_first;
        }
        CHECK(for_first == (growing(op, 0).is_scatter() || op == Operator::TopK ? 2 : 1));
        CHECK(spy.calls(Entry::BuildProgram) == for_first);
        CHECK(programs_built() == for_first);
    }
}

BACKEND_TEST(on_opencl, "programs", "validate() builds and allocates nothing")
{
    const OwnContext context;
    const Spy        spy;
    for (const Case &test : {gather({5}, {3}, 0), scatter_elements({5}, {300}, 0), top_k({500}, 20, 0)})
        check_message(Call(backend, test).validate(), "");
    CHECK(spy.calls(Entry::BuildProgram) == 0);
    CHECK(spy.calls(Entry::CreateBuffer) == 0);
}

BACKEND_TEST(on_opencl, "programs", "a second run() only enqueues: it neither waits nor allocates")
{
    Random random = random_for_test();
    for (const Case &test : cases_for_every_kernel())
    {
        Fixture fixture(test, backend, random.bits());
        fixture.provide(Placement::Allocated);
        check_no_fault(fixture.try_new_inputs(random), test);
        fixture.function().run();
        error_of_run(backend, fixture.function());

        // What a driver allocates is its own affair, so it is not called.
        Spy spy;
        for (const Entry entry : {Entry::SetKernelArg, Entry::Launch, Entry::Flush})
            spy.answer(entry, CL_SUCCESS);
        CHECK(!unit::with_failing_allocation(0, [&] { fixture.function().run(); }));
        CHECK(spy.calls(Entry::Launch) != 0);
        for (const Entry entry : {Entry::CreateBuffer, Entry::CreateKernel, Entry::BuildProgram, Entry::Finish,
                                  Entry::WaitForEvents, Entry::ReadBuffer, Entry::WriteBuffer, Entry::MapBuffer})
            CHECK(spy.calls(entry) == 0);
    }
    backend.finish();
}

BACKEND_TEST(on_opencl, "programs", "TopK and Gather go into a queue that is held up, and run when it is released")
{
    IntTensor scores({4, 9, 1, 7});
    IntTensor features({10, 11, 12, 13});
    IntTensor best({0, 0});
    IntTensor kept({0, 0});
    CLTopK    top_k;
    CLGather  gather;
    top_k.configure(&scores, nullptr, &best, TopKInfo(2));
    gather.configure(&features, &best, &kept, GatherInfo());

    cl::UserEvent                gate(CLScheduler::get().context());
    const std::vector<cl::Event> gates{gate};
    CLScheduler::get().queue().enqueueBarrierWithWaitList(&gates);
    top_k.run();
    gather.run();
    gate.setStatus(CL_COMPLETE);
    backend.finish();
    CHECK(kept.read() == Ints{11, 13});
}

}} // namespace validation
