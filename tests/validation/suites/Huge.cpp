// Offsets past 32 bits. The tensors are sparse mappings, of which only a few pages are ever touched.
#include "tests/validation/datasets/Dataset.h"
#include "tests/validation/fixtures/Call.h"

namespace validation { namespace {

DATASET(on_cpu, "huge", "each operand with slices that lie gigabytes apart")
{
    for (Layout Case::*operand : {&Case::src_layout, &Case::index_layout, &Case::updates_layout, &Case::dst_layout})
    {
        cases.add({gather({3, 5}, {3, 40}, 0), gather({3, 20}, {3, 20}, 1), gather({9}, {9}, 0),
                   gather_elements({3, 40}, {3, 40}, 0), gather_elements({2, 4}, {2, 4}, 0),
                   gather_nd({3, 4, 2}, {3, 20, 2}), top_k({3, 100}, 3, 1), top_k({5, 20}, 3, 0)});
        cases.with(operand, Layout::Vast).any(&Case::index_type, wide_index_types);
        cases.add({scatter_elements({3, 40}, {3, 40}, 0), scatter_elements({3, 40}, {3, 40}, 1),
                   scatter_elements({9}, {9}, 0), scatter_nd({3, 4, 9}, {3, 10, 2})});
        cases.with(operand, Layout::Vast).each(&Case::function, {ScatterFunction::Update, ScatterFunction::Mean});
        cases.any_start().any(&Case::index_type, wide_index_types);
    }
}

/// Runs a case on the last slices of a dense table with `extent` of them, which no reference could hold.
std::string fault_at_far_end(const Case &small, size_t extent, Backend &backend, Random &random)
{
    Inputs        inputs   = make_inputs(small, random);
    const Outputs expected = reference(small, inputs);
    const size_t  skipped  = extent - small.src[0];
    Array        &indices  = inputs.indices;
    for (size_t ordinal = 0; ordinal < indices.count(); ++ordinal)
    {
        const bool counts_from_end = indices.format().less(indices[ordinal], 0);
        if (small.addressed_dimension(ordinal) == 0 && !counts_from_end)
            indices.set(ordinal, indices[ordinal] + skipped);
    }

    Case huge   = small;
    huge.src[0] = extent;
    Fixture fixture(huge, backend, random.bits());
    fixture.provide(Placement::GuardAfter);
    const size_t slice   = small.src.from(1).product() * inputs.src.format().size;
    uint8_t     *far_end = (small.is_scatter() ? fixture.dst : fixture.src)->storage().map() + skipped * slice;
    std::memcpy(far_end, inputs.src.address(0), small.src[0] * slice);
    fixture.indices->write(indices);
    small.is_scatter() ? fixture.updates->write(inputs.updates) : fixture.dst->clear();

    std::string error = error_of_run(backend, fixture.function());
    if (!error.empty())
        return error;
    if (!small.is_scatter())
        return fixture.compare(expected);
    return std::memcmp(far_end, expected.dst.address(0), small.src[0] * slice) == 0 ? "" : "the far end is wrong";
}

BACKEND_TEST(on_cpu, "huge", "the far end of a dense table past 4 GiB and past 2^32 elements")
{
    struct Table
    {
        size_t   extent;
        Shape    slice;
        DataType type;
        DataType index_type;
    };
    constexpr size_t two_to_32 = size_t{1} << 32U;
    const Table      tables[]  = {{262144, {8960}, DataType::F16, DataType::S32},
                                  {two_to_32 + 1000, {}, DataType::U8, DataType::S64},
                                  {two_to_32 - 1, {}, DataType::S16, DataType::U32},
                                  {two_to_32 / 2 - 1, {}, DataType::F32, DataType::S32},
                                  {two_to_32 / 32, {40}, DataType::U8, DataType::S64}};

    Random random = random_for_test();
    for (const Table &table : tables)
    {
        const size_t count = table.slice.product() > 100 ? 3 : 70;
        const Shape  src   = Shape{6} + table.slice;
        const Shape  picks = Shape{count} + table.slice;
        for (Case test : {gather(src, {count}, 0), gather_elements(src, picks, 0), gather_nd(src, {count, src.rank()}),
                          scatter_elements(src, picks, 0), scatter_nd(src, {count, 1})})
        {
            test.type       = table.type;
            test.index_type = table.index_type;
            test.values     = Values::Moderate;
            test.start      = Start::InPlace;
            for (size_t number = 0; const auto variant = backend.variant(test, number, random.bits()); ++number)
            {
                test.function     = functions.begin()[(number + test.src.rank()) % functions.size()];
                test.include_self = random.one_in(2);
                test.range        = random.among({Range::Valid, Range::Negative});
                check_no_fault(fault_at_far_end(test.legalised(), table.extent, backend, random), test);
            }
        }
    }
}

// Reading the row maps a million pages, which takes too long for quick mode.
BACKEND_TEST(on_cpu | only_in_full_mode, "huge", "TopK of a row past 2^32 elements")
{
    constexpr size_t length = (size_t{1} << 32U) + 100;
    Case             test   = top_k({length}, 3, 0);
    test.type               = DataType::U8;
    test.index_type         = DataType::S64;
    Fixture fixture(test, backend, 0);
    fixture.provide(Placement::GuardAfter);
    uint8_t *row    = fixture.src->storage().map();
    row[5]          = 7;
    row[length - 1] = 7;
    row[length - 9] = 8;
    fixture.dst->clear();
    fixture.indices->clear();

    Outputs expected;
    expected.dst     = Array({3}, test.type, {8, 7, 7});
    expected.indices = Array({3}, test.index_type, {length - 9, 5, length - 1});
    check_no_fault(fixture.run_and_compare({}, expected), test);
}

BACKEND_TEST(on_cpu | only_in_full_mode, "huge", "a Mean of more than 2^32 updates to one cell")
{
    constexpr size_t count = (size_t{1} << 32U) + 2;
    Case             test  = scatter_elements({1}, {count}, 0);
    test.type              = DataType::U8;
    test.function          = ScatterFunction::Mean;
    Call call(backend, test);
    call.with(index_slot, strided({count}, test.index_type, {0})).with(updates_slot, strided({count}, test.type, {0}));
    check_message(call.configure(), "");
    call.allocate().write(updates_slot, Array({1}, test.type, {200}));
    check_message(call.run(), "");
    CHECK(call.holds(dst_slot, Array({1}, test.type, {199}))); // The cell's own 0 is a term too.
}

}} // namespace validation
