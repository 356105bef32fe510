// Laws that hold without the reference.
#include "tests/validation/datasets/Dataset.h"
#include "tests/validation/fixtures/Call.h"

namespace validation { namespace {

BACKEND_TEST(on_library, "properties", "what validate() accepts runs, and configure() throws what it refuses")
{
    Random random   = random_for_test();
    size_t accepted = 0;
    for (size_t trial = 0; trial < trials(600); ++trial)
    {
        const Mutant mutant = random_mutant(random.among(operators), random);
        Call         call(backend, mutant.test);
        if (mutant.test.is_scatter())
            call.with(updates_slot, mutant.updates, mutant.updates_type);
        INFO(doctest::String(text_of(mutant.test).c_str()));

        const std::string refusal = call.with(&Options::policy, OutOfRange::Ignore).validate();
        check_message(call.configure(), refusal.c_str());
        if (refusal.empty())
        {
            check_message(call.validate(), "");
            check_message(call.allocate().run(), "");
            ++accepted;
        }
    }
    CHECK(accepted > trials(600) / 5);
    CHECK(accepted < trials(600) * 4 / 5);
}

/// Whether the indices of a scatter, picked as Picks::Distinct, reach no cell twice.
bool has_distinct_places(const Case &test)
{
    if (test.has_tuples())
        return test.indices.back() != 0 && test.src.part(0, test.indices.back()).product() != 0 &&
               test.indices.product() / test.indices.back() <= test.src[0];
    return test.indices.product() <= test.src[test.axis] ||
           (!test.has_slices() && test.axis + 1U == test.src.rank() && test.indices.back() <= test.src.back());
}

BACKEND_TEST(on_library, "properties", "gathering what was scattered to distinct places returns it")
{
    Random random = random_for_test();
    for (size_t trial = 0; trial < trials(100);)
    {
        Case test = random_shapes(
            random.among({Operator::ScatterSlices, Operator::ScatterElements, Operator::ScatterND}), random);
        if (!has_distinct_places(test) || test.stream_shape().product() == 0)
            continue;
        ++trial;
        test.type       = random.among(one_type_per_size);
        test.index_type = random.among(index_types);
        test.picks      = Picks::Distinct;
        test.range      = Range::Negative;
        test.dst_layout = random.among({Layout::Dense, Layout::Padded, Layout::Transposed, Layout::SubTensor});

        const Inputs inputs = make_inputs(test, random);
        Fixture      scatter(test, backend, random.bits());
        scatter.provide(Placement::GuardAfter);
        scatter.load(inputs);
        check_no_fault(error_of_run(backend, scatter.function()), test);

        Case inverse = test;
        inverse.op   = test.has_slices()   ? Operator::Gather
                       : test.has_tuples() ? Operator::GatherND
                                           : Operator::GatherElements;
        Call back(backend, inverse);
        back.with(src_slot, scatter.tensors().dst).with(index_slot, scatter.tensors().indices);
        check_no_fault(back.configure(), test);
        check_no_fault(back.allocate().run(), test);
        check_no_fault(back.holds(dst_slot, inputs.updates) ? "" : "the gather does not return the updates", test);
    }
}

BACKEND_TEST(on_library, "properties", "gathering with TopK's indices returns its values")
{
    Random random = random_for_test();
    for (size_t trial = 0; trial < trials(100); ++trial)
    {
        Case test    = random_shapes(Operator::TopK, random);
        test.type    = random.among(plain_types);
        test.values  = random.among(value_patterns);
        test.largest = random.one_in(2);
        if (test.indices.product() == 0)
            continue;

        Fixture best(test, backend, random.bits());
        best.provide(Placement::GuardAfter);
        best.load(make_inputs(test, random));
        check_no_fault(error_of_run(backend, best.function()), test);

        Call picked(backend, gather_elements(test.src, test.indices, test.axis));
        picked.with(src_slot, best.tensors().src).with(index_slot, best.tensors().indices);
        check_no_fault(picked.configure(), test);
        check_no_fault(picked.allocate().run(), test);
        check_no_fault(picked.holds(dst_slot, best.dst->take()) ? "" : "the gather does not return the values", test);
    }
}

}} // namespace validation
