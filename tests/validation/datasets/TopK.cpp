#include "tests/validation/datasets/Dataset.h"

namespace validation { namespace {

Dataset &add_small_shapes(Dataset &cases)
{
    return cases.add({top_k({2, 10}, 5, 1), top_k({1, 10}, 5, 1), top_k({37}, 37, 0), top_k({3, 70}, 1, 1),
                      top_k({9, 21}, 4, 0), top_k({2, 19, 3}, 7, 1), top_k({2, 300}, 20, 1)});
}

Dataset &any_order(Dataset &cases)
{
    return cases.any(&Case::largest, both)
        .any(&Case::index_type, wide_index_types)
        .any(&Case::wants_values, {true, true, true, false});
}

Dataset &any_scores(Dataset &cases)
{
    return any_order(cases).any(&Case::type, plain_types).any(&Case::values, value_patterns);
}

/// Mostly small, as in models, but up to the whole row.
size_t any_k(size_t length, Random &random)
{
    return random.between(1, random.one_in(3) || length < 20 ? length : 20);
}

DATASET(on_library, "top_k", "small shapes, with every type and pattern")
{
    any_order(add_small_shapes(cases).each(&Case::type, plain_types).each(&Case::values, value_patterns));
    any_order(add_small_shapes(cases).each(&Case::type, quantized_types));
}

DATASET(on_library, "top_k", "small shapes, with each operand in each layout")
{
    for (Layout Case::*operand : {&Case::src_layout, &Case::index_layout, &Case::dst_layout})
        any_scores(add_small_shapes(cases).each(operand, layouts));
}

DATASET(on_library, "top_k", "empty tensors and k of 0")
{
    cases.add({top_k({3, 5}, 0, 1), top_k({3, 0}, 0, 1), top_k({0, 5}, 2, 1), top_k({5, 0}, 2, 0)});
    any_scores(cases.times(3));
}

DATASET(on_library, "top_k", "every k of a row")
{
    for (const size_t length : {1, 2, 7, 16, 33, 64, 130})
        for (size_t k = 1; k <= length; ++k)
            cases.add(top_k({3, length}, k, 1));
    any_scores(cases.times(2));
}

DATASET(on_library, "top_k", "row lengths")
{
    for (const size_t length : cases.lengths(70, 300))
        cases.add({top_k({2, length}, 1, 1), top_k({2, length}, any_k(length, cases.random), 1)});
    any_order(cases.each(&Case::type, one_type_per_size)).any(&Case::values, value_patterns);
    for (const size_t length : cases.lengths(70, 300))
        cases.add(top_k({length}, any_k(length, cases.random), 0));
    any_scores(cases.times(2)).any_layouts(4);
}

DATASET(on_library, "top_k", "many short rows, and outer axes")
{
    Random &random = cases.random;
    for (const size_t rows : cases.lengths(40, 140))
    {
        const auto length = random.among<size_t>({2, 3, 8, 16, 17, 32, 64, 100});
        cases.add({top_k({rows, length}, any_k(length, random), 1), top_k({length, rows}, any_k(length, random), 0),
                   top_k({2, length, rows}, 1, 1)});
    }
    any_scores(cases.times(2)).any_layouts(10);
    any_scores(cases.add({top_k({1100, 17}, 9, 0), top_k({2, 700, 5}, 300, 1), top_k({5000, 2}, 40, 0)}).times(2));
}

DATASET(on_library, "top_k", "long rows, in every pattern")
{
    Random &random = cases.random;
    for (const size_t k : {1, 3, 16, 50, 200, 900})
        cases.add(top_k({random.between(1000, 5000)}, k, 0));
    any_order(cases.each(&Case::values, value_patterns).each(&Case::type, one_type_per_size));

    for (const size_t k : {1, 8, 64, 300, 2047, 2049})
        cases.add(top_k({2049}, k, 0));
    any_order(cases.each(&Case::type, plain_types)).any(&Case::values, value_patterns);

    any_scores(cases.add({top_k({20000}, 10000, 0), top_k({65537}, 1, 0), top_k({70001}, 50, 0)}).times(2));
    // Too many winners for one sorting network, with keys that one split settles and keys that need more.
    cases.add(top_k({12000}, 9000, 0)).each(&Case::type, one_type_per_size);
    any_order(cases.each(&Case::values, {Values::Close, Values::Special}));
}

DATASET(on_library, "top_k", "tiles of short rows, with every type")
{
    for (const size_t k : {2, 4, 7, 16})
        cases.add({top_k({19, 37}, k, 1), top_k({29, 35}, k, 0)});
    cases.add({top_k({16, 256}, 8, 1), top_k({270, 19}, 3, 0)});
    any_order(cases.each(&Case::type, plain_types))
        .any(&Case::values, {Values::Bits, Values::Close, Values::Ties, Values::Outliers});
}

DATASET(on_library, "top_k", "a few of a very long row, with every type")
{
    any_order(cases.add(top_k({16411}, 5, 0)).each(&Case::type, plain_types)).any(&Case::values, value_patterns);
    cases.add({top_k({16, 2100}, 2, 1), top_k({2100, 2}, 2, 0)}).with(&Case::type, DataType::F64);
    any_order(cases).any(&Case::values, value_patterns);
}

DATASET(on_library, "top_k", "many of a very long row, wherever they cluster")
{
    // The winners of a period lie in few of the combs that OpenCL cuts a row into, and those of a ramp in one each.
    cases.add({top_k({3, 3072}, 32, 1), top_k({5003, 3}, 20, 0), top_k({1, 12289}, 33, 1)});
    any_order(cases.each(&Case::values, value_patterns)).any(&Case::type, one_type_per_size);
    any_order(cases.add(top_k({200003}, 300, 0)).each(&Case::values, {Values::Bits, Values::MostlyLowest}));
    cases.any(&Case::type, one_type_per_size);
}

DATASET(on_library, "top_k", "one NaN or infinity among ordinary floats")
{
    for (const size_t length : {40, 67, 128, 190, 1030})
        cases.add({top_k({8, length}, 1, 1), top_k({3, length}, 18, 1)});
    cases.each(&Case::type, {DataType::F16, DataType::BFLOAT16, DataType::F32, DataType::F64});
    cases.with(&Case::values, Values::Outliers).each(&Case::largest, both);
}

DATASET(on_library, "threads", "TopK that is large enough to share")
{
    cases.add({top_k({140000}, 50, 0), top_k({2, 60000}, 1, 1), top_k({1200, 64}, 8, 1), top_k({64, 1200}, 5, 0),
               top_k({70000}, 3000, 0)});
    any_order(cases.with(&Case::threaded, true).each(&Case::values, {Values::Bits, Values::Ties}));
    cases.add(top_k({130000}, 100, 0)).with(&Case::threaded, true);
    cases.each(&Case::values, {Values::Ascending, Values::MostlyLowest, Values::Special});
    any_order(cases).any(&Case::type, one_type_per_size);
}

}} // namespace validation
