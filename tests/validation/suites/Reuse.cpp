// One function, run many times while everything that configure() does not fix changes around it.
#include "tests/unit/Process.h"
#include "tests/validation/backends/Schedulers.h"
#include "tests/validation/datasets/Dataset.h"
#include "tests/validation/fixtures/Fixture.h"

namespace validation { namespace {

/// Shapes that reach the paths which look at the indices, or keep a workspace. `scale` makes them worth sharing.
void add_stateful_cases(Dataset &cases, size_t scale)
{
    cases.add({gather({40}, {300 * scale}, 0), gather({20 * scale, 24}, {24}, 1), gather_nd({5, 7, 9}, {40 * scale, 2}),
               gather_elements({9, 40}, {10 * scale, 40}, 0), top_k({2, 700 * scale}, 20, 1),
               top_k({30, 20 * scale}, 4, 0)});
    cases.any(&Case::index_type, wide_index_types);
    cases.add({scatter_elements({50}, {400 * scale}, 0), scatter_elements({9, 40}, {10 * scale, 40}, 0),
               scatter_nd({30, 20}, {20 * scale, 1})});
    cases.each(&Case::function, {ScatterFunction::Update, ScatterFunction::Add, ScatterFunction::Mean});
    cases.any(&Case::type, {DataType::F32, DataType::S32}).any_start();
}

/// Runs on inputs of another pattern each time. Some of these runs must fail.
void try_other_inputs(Fixture &fixture, Case test, Random &random)
{
    test.picks          = random.one_in(3) ? Picks::RepeatedRows : random.among(pick_patterns);
    test.range          = random.one_in(2) ? Range::Valid : random.among(ranges);
    test.values         = random.among(value_patterns);
    const Inputs inputs = make_inputs(test, random);
    fixture.load(inputs);
    check_no_fault(fixture.run_and_compare(inputs, reference(test, inputs)), test);
}

BACKEND_TEST(on_library, "reuse", "index values change between runs, and some are bad")
{
    Dataset cases(random_for_test(), settings.full);
    add_stateful_cases(cases, 1);
    for (const Case &drawn : cases.all())
    {
        const Case test = drawn.legalised();
        Fixture    fixture(test, backend, cases.random.bits());
        fixture.provide(Placement::GuardAfter);
        for (int run = 0; run < 12; ++run)
            try_other_inputs(fixture, test, cases.random);
    }
}

BACKEND_TEST(on_library, "reuse", "padding grows and memory is replaced between runs")
{
    Dataset cases(random_for_test(), settings.full);
    add_stateful_cases(cases, 1);
    for (Layout Case::*operand : {&Case::src_layout, &Case::index_layout, &Case::updates_layout, &Case::dst_layout})
        for (Case test : cases.all())
        {
            test.*operand = Layout::Padded;
            test          = test.legalised();
            Fixture fixture(test, backend, cases.random.bits());
            for (const Placement placement : {Placement::GuardAfter, Placement::Allocated, Placement::GuardBefore})
            {
                fixture.provide(placement);
                try_other_inputs(fixture, test, cases.random);
            }
        }
}

BACKEND_TEST(on_library, "reuse", "a function is configured again with other shapes")
{
    Random random = random_for_test();
    for (const Operator op : operators)
    {
        const std::unique_ptr<IFunction> function = backend.make_function(random_shapes(op, random));
        for (int round = 0; round < 8; ++round)
        {
            const Case test = random_shapes(op, random);
            Fixture    fixture(test, backend, random.bits());
            backend.configure(*function, fixture.options(), fixture.tensors());
            fixture.provide(Placement::GuardAfter);

            const Inputs  inputs   = make_inputs(test, random);
            const Outputs expected = reference(test, inputs);
            fixture.load(inputs);
            const std::string error = error_of_run(backend, *function);
            CHECK(error.empty() == (expected.first_bad == nowhere));
            check_no_fault(error.empty() ? fixture.compare(expected) : "", test);
        }
    }
}

BACKEND_TEST(on_cpu, "reuse", "an allocation fails at any point of configure() or the first run()")
{
    Dataset cases(random_for_test(), settings.full);
    add_stateful_cases(cases, 1);
    const SchedulerScope scheduler = SchedulerScope::pool(1);
    for (const Case &drawn : cases.all())
    {
        const Case    test     = drawn.legalised();
        const Inputs  inputs   = make_inputs(test, cases.random);
        const Outputs expected = reference(test, inputs);
        Fixture       fixture(test, backend, cases.random.bits());
        fixture.provide(Placement::GuardAfter);
        const auto configure_and_run = [&]
        {
            backend.configure(fixture.function(), fixture.options(), fixture.tensors());
            fixture.function().run();
        };
        fixture.load(inputs);
        for (size_t successes = 0; unit::with_failing_allocation(successes, configure_and_run); ++successes)
        {
            fixture.load(inputs);
            check_no_fault(fixture.run_and_compare(inputs, expected), test);
            fixture.load(inputs);
        }
        check_no_fault(fixture.compare(expected), test);
    }
}

BACKEND_TEST(on_cpu, "threads", "the scheduler and its thread count change between runs")
{
    Dataset cases(random_for_test(), settings.full);
    add_stateful_cases(cases, 80);
    const SchedulerScope at_configure = SchedulerScope::pool(1);
    for (const Case &drawn : cases.all())
    {
        const Case    test     = drawn.legalised();
        const Inputs  inputs   = make_inputs(test, cases.random);
        const Outputs expected = reference(test, inputs);
        Fixture       fixture(test, backend, cases.random.bits());
        fixture.provide(Placement::GuardAfter);
        for (const unsigned int threads : {2, 7, 1, 64, 3})
        {
            const SchedulerScope scheduler =
                threads == 64 ? SchedulerScope::uneven(threads, cases.random.bits()) : SchedulerScope::pool(threads);
            fixture.load(inputs);
            check_no_fault(fixture.run_and_compare(inputs, expected), test);
        }
    }
}

BACKEND_TEST(on_library, "threads", "many threads configure and run functions of their own")
{
    constexpr int threads = 4;

    Dataset cases(random_for_test(), settings.full);
    add_stateful_cases(cases, 1);
    add_stateful_cases(cases, 40);
    const SchedulerScope     scheduler = SchedulerScope::pool(3);
    const size_t             count     = cases.all().size();
    std::vector<std::string> faults(count);
    const uint64_t           seed = cases.random.bits();
    unit::on_threads(threads,
                     [&](int thread)
                     {
                         for (size_t number = thread; number < count; number += threads)
                         {
                             Random  random(seed + number);
                             Fixture fixture(cases.all()[number].legalised(), backend, random.bits());
                             fixture.provide(Placement::Allocated);
                             for (int run = 0; run < 2; ++run)
                                 faults[number] += fixture.try_new_inputs(random);
                         }
                     });
    for (size_t number = 0; number < count; ++number)
        check_no_fault(faults[number], cases.all()[number]);
}

}} // namespace validation
