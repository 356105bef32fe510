#include "tests/validation/datasets/Dataset.h"

namespace validation { namespace {

Dataset &add_small_shapes(Dataset &cases)
{
    return cases.add({scatter_elements({5}, {9}, 0), scatter_elements({4, 7, 5}, {6, 7, 5}, 0),
                      scatter_elements({4, 7, 5}, {3, 10, 4}, 1), scatter_elements({1, 7, 5}, {1, 7, 8}, 2),
                      scatter_nd({6}, {10, 1}), scatter_nd({4, 5}, {2, 3, 1}), scatter_nd({3, 4, 2}, {15, 2}),
                      scatter_nd({3, 4, 2}, {3}), scatter_nd({1, 4, 3}, {1, 5, 2})});
}

Dataset &any_arithmetic(Dataset &cases)
{
    return cases.any(&Case::type, plain_types).any(&Case::function, functions).any_start();
}

DATASET(on_library, "scatter", "small shapes, with every type and function")
{
    add_small_shapes(cases).each(&Case::type, plain_types).each(&Case::function, functions).any_start();
    add_small_shapes(cases)
        .each(&Case::type, quantized_types)
        .each(&Case::function, {ScatterFunction::Update, ScatterFunction::Max, ScatterFunction::Min})
        .any_start();
    cases.add(scatter_elements({16, 16, 4, 5}, {16, 16, 4, 5}, 3)).each(&Case::function, functions).any_start();
}

DATASET(on_library, "scatter", "small shapes, with each operand in each layout")
{
    for (Layout Case::*operand : {&Case::src_layout, &Case::index_layout, &Case::updates_layout, &Case::dst_layout})
        any_arithmetic(add_small_shapes(cases).each(operand, layouts)).any_indices();
}

DATASET(on_library, "scatter", "every start, function and include_self")
{
    cases.add({scatter_elements({40}, {50}, 0), scatter_nd({9, 19}, {12, 1}), scatter_nd({2000}, {5, 1})})
        .each(&Case::start, starts)
        .each(&Case::function, functions)
        .each(&Case::include_self, both)
        .each(&Case::range, {Range::Negative, Range::OneBad})
        .any(&Case::type, plain_types)
        .with(&Case::values, Values::Moderate);
}

DATASET(on_library, "scatter", "zeros, infinities, NaNs, denormals and overflow")
{
    cases.add({scatter_elements({300}, {400}, 0), scatter_nd({6, 101}, {9, 1})})
        .each(&Case::type, plain_types)
        .each(&Case::function, functions)
        .each(&Case::include_self, both)
        .each(&Case::values, {Values::Special, Values::Bits, Values::MostlyZero});
}

DATASET(on_library, "scatter", "every index type, policy and range")
{
    cases.add({scatter_elements({11}, {67}, 0), scatter_nd({300, 3}, {37, 1}), scatter_nd({5, 7, 2}, {35, 2})})
        .each(&Case::index_type, index_types)
        .each(&Case::policy, policies)
        .each(&Case::range, ranges)
        .any(&Case::negatives, both);
    any_arithmetic(cases);
}

DATASET(on_library, "scatter", "empty tensors and empty axes")
{
    cases
        .add({scatter_elements({5, 3}, {0, 3}, 0), scatter_elements({0, 3}, {2, 3}, 0),
              scatter_elements({0, 3}, {0, 3}, 0), scatter_nd({5, 0}, {4, 1}), scatter_nd({3, 0}, {4, 2}),
              scatter_nd({3, 2}, {4, 0}), scatter_nd({}, {3, 0}), scatter_nd({3, 2}, {0, 2})})
        .each(&Case::policy, policies)
        .each(&Case::range, {Range::Valid, Range::Wild})
        .times(2);
    any_arithmetic(cases);
}

DATASET(on_library, "scatter", "block sizes")
{
    for (const size_t block : cases.lengths(70, 300))
        cases.add(scatter_nd({4, block}, {cases.random.between(1, 12), 1}));
    cases.each(&Case::function, functions).any(&Case::type, plain_types).any_start().any_layouts(10);
    cases.any(&Case::picks, {Picks::Uniform, Picks::Ends}).any_indices();

    for (const size_t block : cases.lengths(70, 300))
        cases.add(scatter_nd({7, block}, {cases.random.between(1, 40), 1}));
    cases.with(&Case::type, DataType::U8).any(&Case::start, starts).any(&Case::picks, pick_patterns);

    for (const size_t block : {511, 1024, 2049, 4100, 16385, 70001})
        cases.add(scatter_nd({2, block}, {3, 1}));
    any_arithmetic(cases.times(2));
}

DATASET(on_library, "scatter", "blocks of every type and function")
{
    for (const size_t block : {2, 3, 4, 8, 16, 23, 64, 77})
        cases.add(scatter_nd({5, block}, {9, 1}));
    cases.each(&Case::type, plain_types).each(&Case::function, functions).any_start();
}

DATASET(on_library, "scatter", "numbers of updates")
{
    for (const size_t count : cases.lengths(70, 300))
        cases.add(scatter_elements({cases.random.among<size_t>({3, 40, 1000})}, {count}, 0));
    for (const size_t count : {511, 512, 513, 1023, 1025, 2047, 4099})
        cases.add(scatter_elements({100}, {count}, 0));
    cases.each(&Case::function, functions).any(&Case::type, plain_types).any_start().any_indices();
    cases.any(&Case::picks, pick_patterns);
}

DATASET(on_library, "scatter", "single elements of every type and function")
{
    cases.add(scatter_elements({20}, {70}, 0)).each(&Case::type, plain_types).each(&Case::function, functions);
    cases.each(&Case::index_type, wide_index_types).each(&Case::values, {Values::Moderate, Values::Special});
}

DATASET(on_library, "scatter", "histograms")
{
    cases.add({scatter_elements({10}, {2500}, 0), scatter_elements({256}, {9000}, 0)})
        .each(&Case::type, plain_types)
        .each(&Case::function, functions)
        .any(&Case::picks, {Picks::Uniform, Picks::Same, Picks::Few, Picks::Sorted})
        .any(&Case::updates_layout, {Layout::Dense, Layout::Dense, Layout::SameInRow})
        .any_start()
        .any_indices();
}

DATASET(on_library, "scatter", "wide sums, with few updates and with many")
{
    const auto add_shapes = [&]() -> Dataset &
    {
        return cases.add({scatter_elements({10}, {2500}, 0), scatter_elements({3000}, {40}, 0),
                          scatter_nd({9, 19}, {300, 1}), scatter_nd({900, 19}, {30, 1}),
                          scatter_elements({20, 700}, {30, 690}, 0), scatter_elements({200, 5}, {190, 9}, 1)});
    };
    add_shapes().each(&Case::type, {DataType::F16, DataType::BFLOAT16});
    cases.each(&Case::function, {ScatterFunction::Add, ScatterFunction::Sub, ScatterFunction::Mean});
    cases.with(&Case::wide_sums, true).any_start().any_indices().any(&Case::picks, pick_patterns).any_layouts(6);
    any_arithmetic(add_shapes().times(3)).with(&Case::wide_sums, true);
}

DATASET(on_library, "scatter", "slices on inner axes and in batches, as in a KV cache")
{
    cases.add({scatter_slices({2, 4, 50, 16}, {}, 2), scatter_slices({2, 4, 50, 16}, {3}, 2),
               scatter_slices({3, 4, 50, 5}, {3, 70}, 2, 1), scatter_slices({90, 8}, {11}, 1),
               scatter_slices({7, 300}, {20, 30}, 1), scatter_slices({40, 33}, {5, 30}, 0)});
    any_arithmetic(cases.times(8));
}

DATASET(on_library, "scatter", "floats whose indices come in runs")
{
    cases.add({scatter_elements({9}, {700}, 0), scatter_elements({3, 4}, {3, 200}, 1), scatter_nd({4, 5}, {600, 2})});
    cases.each(&Case::type, {DataType::F16, DataType::BFLOAT16, DataType::F32, DataType::F64});
    cases.each(&Case::function, functions).any(&Case::picks, {Picks::Sorted, Picks::Sorted, Picks::Same});
    cases.any(&Case::index_type, wide_index_types).any_start();
}

DATASET(on_library, "scatter", "tables larger than a cache")
{
    for (const size_t block : {1, 2, 3, 4, 8, 16, 24, 64, 100, 129, 1500})
        cases.add(scatter_nd({40, block}, {cases.random.between(1, 100), 1}));
    any_arithmetic(cases.with(&Case::dst_layout, Layout::Spread));

    cases
        .add({scatter_elements({300000}, {3000}, 0), scatter_nd({5000, 64}, {300, 1}),
              scatter_nd({600, 500}, {2000, 2}), scatter_elements({40, 8000}, {40, 500}, 1)})
        .each(&Case::start, {Start::Copy, Start::InPlace})
        .any(&Case::function, functions)
        .any(&Case::include_self, both)
        .any(&Case::index_type, wide_index_types);
}

DATASET(on_library, "scatter", "large blocks, applied a slab of the table at a time")
{
    cases.add({scatter_nd({601, 259}, {170, 1}), scatter_nd({1, 150, 1000}, {60, 2})})
        .each(&Case::start, starts)
        .any(&Case::type, {DataType::F32, DataType::S32})
        .any(&Case::function, functions)
        .any(&Case::include_self, both)
        .any(&Case::threaded, both)
        .any(&Case::index_type, wide_index_types);
}

DATASET(on_library, "scatter", "rows with indices of their own")
{
    Random &random = cases.random;
    for (const size_t row : cases.lengths(40, 270))
        cases.add({scatter_elements({random.between(2, 20), row}, {2, random.between(1, 2 * row)}, 1),
                   scatter_elements({20, row}, {20, random.between(1, row)}, 1),
                   scatter_elements({random.between(1, 20), row}, {7, row}, 0)});
    any_arithmetic(cases.times(2)).any_indices().any_layouts(8).any(&Case::picks, pick_patterns);
}

DATASET(on_library, "scatter", "rows of one repeated index, and almost")
{
    for (const size_t row : cases.lengths(40, 270))
        cases.add(scatter_elements({2, 5, row}, {2, 8, row}, 1));
    cases.each(&Case::picks, {Picks::RepeatedRows, Picks::AlmostRepeatedRows}).times(2);
    any_arithmetic(cases).any_indices().any_layouts(8);

    for (const size_t row : {2, 16, 33, 64, 1100})
        cases.add(scatter_elements({5, row}, {12, row}, 0));
    cases.each(&Case::function, functions).each(&Case::index_layout, {Layout::Dense, Layout::SameInRow});
    cases.with(&Case::picks, Picks::RepeatedRows).any(&Case::type, plain_types).any_start().any_indices();
}

DATASET(on_library, "scatter", "tuple lengths")
{
    for (size_t length = 1; length <= MAX_DIMS; ++length)
        for (const size_t count : {size_t{1}, cases.random.between(2, 70), size_t{600}})
            cases.add(scatter_nd(Shape{3, 4, 2, 3, 2, 2, 3, 2}.part(0, length + (length < 7 ? count % 2 : 0)),
                                 {count, length}));
    any_arithmetic(cases.times(6)).any_indices().any_layouts(6);
}

DATASET(on_library, "scatter", "ACL's Scatter")
{
    cases.add({scatter_nd({6}, {10, 1}), scatter_nd({4, 5}, {2, 3, 1}), scatter_nd({3, 4, 2}, {15, 2})})
        .with(&Case::acl_adaptor, true)
        .each(&Case::function, functions)
        .each(&Case::range, ranges)
        .any(&Case::type, plain_types)
        .any_start()
        .any_layouts(3);
}

DATASET(on_cpu, "scatter", "single elements that stop being plain within a row")
{
    cases.add({scatter_elements({50}, {1700}, 0), scatter_elements({70, 9}, {70, 13}, 1),
               scatter_elements({3, 40}, {3, 600}, 1)});
    cases.each(&Case::range, ranges).each(&Case::policy, policies).each(&Case::index_type, wide_index_types);
    any_arithmetic(cases);
}

DATASET(on_cpu, "scatter", "a first copy that is larger than the caches")
{
    cases.add({scatter_nd({233017, 9}, {50, 1}), scatter_nd({2097153}, {50, 1})});
    cases.with(&Case::type, DataType::U64).with(&Case::index_type, DataType::S32);
}

DATASET(on_library, "threads", "scatters that are large enough to share")
{
    const auto add_shapes = [&]() -> Dataset &
    {
        cases.add({scatter_elements({50000}, {60000}, 0), scatter_elements({64}, {80000}, 0),
                   scatter_elements({100, 600}, {100, 500}, 1), scatter_elements({50, 300}, {200, 300}, 0),
                   scatter_nd({300, 64}, {1500, 1}), scatter_nd({3, 20000}, {5, 1}),
                   scatter_nd({100, 200, 3}, {20000, 2})});
        return cases.with(&Case::threaded, true).any(&Case::index_type, wide_index_types);
    };
    add_shapes().each(&Case::function, {ScatterFunction::Update, ScatterFunction::Add, ScatterFunction::Mean});
    cases.any_start().with(&Case::values, Values::Moderate).any(&Case::range, {Range::Valid, Range::Negative});
    any_arithmetic(add_shapes()).with(&Case::range, Range::Wild).any(&Case::policy, policies);
    add_shapes().with(&Case::start, Start::InPlace).with(&Case::range, Range::OneBad);

    cases.add(scatter_elements({256}, {200000}, 0)).with(&Case::threaded, true).with(&Case::type, DataType::S32);
    cases.each(&Case::function, {ScatterFunction::Add, ScatterFunction::Sub, ScatterFunction::Max});
    cases.add(scatter_elements({200, 64}, {1200, 64}, 0)).with(&Case::threaded, true);
    cases.each(&Case::picks, {Picks::RepeatedRows, Picks::AlmostRepeatedRows});
    cases.with(&Case::function, ScatterFunction::Add).with(&Case::values, Values::Moderate);
}

}} // namespace validation
