// What GatherDequantize and GatherReduce ask of a device. Their results are checked with the CPU's, in fused/.
#include "tests/validation/fused/Draw.h"
#include "tests/validation/fused/FusedFixture.h"
#include "tests/validation/suites/CL/Support.h"

namespace validation { namespace {

FusedCase grouped(FusedCase test, SegmentForm grouping)
{
    test.grouping = grouping;
    if (grouping == SegmentForm::Rows)
        test.indices = {test.segment_count, test.indices[0] / test.segment_count};
    return test;
}

struct Cost
{
    size_t launches = 0;
    size_t buffers  = 0; ///< The bytes that configure() allocates.
};

Cost cost_of(const FusedCase &test, Backend &backend, Random &random)
{
    const FusedData data(test, random);
    FusedFixture    fixture(test, data, backend, Placement::Allocated, random);
    FusedTensors    tensors{};
    for (const FusedSlot slot : {the_table, the_indices, the_dst})
        tensors[slot] = &fixture.operand(slot).tensor();
    if (test.grouping != SegmentForm::Rows)
        tensors[the_segments] = &fixture.operand(the_segments).tensor();

    Cost cost;
    Spy  spy;
    check_message(fixture.run_and_compare(), "");
    cost.launches     = spy.calls(Entry::Launch);
    spy.on_new_buffer = [&](cl_mem buffer) { cost.buffers += cl::Buffer(buffer, true).getInfo<CL_MEM_SIZE>(); };
    fused_functions_of(backend).configure(test, tensors);
    return cost;
}

BACKEND_TEST(on_opencl, "launches", "a lookup takes 2, a reduction 3, and only ids need a workspace")
{
    constexpr size_t picks = 90000, segments = 20000, state = 32;

    Random          random = random_for_test();
    const FusedCase graph  = reduce(plain_f32, 100, 8, picks, segments, ScatterFunction::Add);
    CHECK(cost_of(dequantize({TableFormat::Q4_0}, 100, 64, {512}), backend, random).launches == 2);
    for (const SegmentForm grouping : {SegmentForm::Rows, SegmentForm::Offsets})
    {
        const Cost cost = cost_of(grouped(graph, grouping), backend, random);
        CHECK(cost.launches == 3);
        CHECK(cost.buffers == state);
    }
    const Cost sorted = cost_of(grouped(graph, SegmentForm::Ids), backend, random);
    CHECK(sorted.launches == 10);
    CHECK(sorted.buffers <= 16 * picks + 8 * segments);

    const FusedCase few = reduce(plain_f32, 100, 8, 4096, 500, ScatterFunction::Add);
    CHECK(cost_of(grouped(few, SegmentForm::Ids), backend, random).launches == 5);
}

BACKEND_TEST(on_opencl, "strategies", "segments are carried from launch to launch")
{
    // A window has 2^18 steps: one for each pick, and one for the end of each segment.
    constexpr size_t window = size_t{1} << 18U;

    Random     random = random_for_test();
    const auto check  = [&](SegmentForm grouping, size_t picks, size_t segments, Lengths lengths)
    {
        for (const ScatterFunction function : {ScatterFunction::Mean, ScatterFunction::Max})
        {
            FusedCase test   = grouped(reduce(plain_f32, 50, 5, picks, segments, function), grouping);
            test.lengths     = lengths;
            test.has_weights = true;
            test.has_winners = function == ScatterFunction::Max;
            check_fused_case(test, backend, random);
        }
    };
    check(SegmentForm::Offsets, 2 * window + 9, 3, Lengths::OneHuge);
    check(SegmentForm::Offsets, 900, window + 5000, Lengths::MostlyEmpty);
    check(SegmentForm::Ids, window, 700, Lengths::Random);
    check(SegmentForm::Rows, 2 * window, 2, Lengths::Random);

    // The window ends just after a segment's last step, and just before it.
    check(SegmentForm::Offsets, window - 1, 1, Lengths::Random);
    check(SegmentForm::Offsets, window, 1, Lengths::Random);
    check(SegmentForm::Offsets, 0, window + 1, Lengths::Random);

    FusedCase huge = reduce(plain_f32, 50, 4, 2 * window, 1, ScatterFunction::Add);
    CHECK(cost_of(huge, backend, random).launches == 2 + 3);
}

BACKEND_TEST(on_opencl, "programs", "of 20 shapes of a fused operator, only the first builds programs")
{
    Random           random = random_for_test();
    const OwnContext context;
    for (size_t number = 0; number < 20; ++number)
    {
        const size_t picks = number * number * 14;
        check_fused_case(
            grouped(reduce(plain_f32, 3 + number, number * 7 % 23, picks, 1 + number, ScatterFunction::Add),
                    SegmentForm::Ids),
            backend, random);
        check_fused_case(dequantize({TableFormat::Q4_0}, 3 + number, 32 * (number % 4), {number}), backend, random);
        CHECK(programs_built() == 5);
    }
}

}} // namespace validation
