#include "tests/validation/datasets/Dataset.h"

namespace validation { namespace {

Dataset &add_small_shapes(Dataset &cases)
{
    return cases.add({gather({6, 2}, {9, 4}, 0),
                      gather({15, 15}, {2, 2, 3}, 0),
                      gather({15, 15}, {11, 2}, 0),
                      gather({4, 3, 5}, {7, 2}, 1),
                      gather({3, 5, 1}, {3, 7, 1}, 1),
                      gather({3, 9}, {}, 1),
                      gather({2, 10, 3}, {2, 5}, 1, 1),
                      gather({1, 10, 3}, {1, 5}, 1, 1),
                      gather({2, 3, 4, 7}, {2, 3}, 3, 2),

                      gather_elements({4, 7, 5}, {1, 7, 5}, 0),
                      gather_elements({4, 7, 5}, {4, 7, 5}, 0),
                      gather_elements({4, 7, 5}, {4, 10, 5}, 1),
                      gather_elements({4, 7, 5}, {4, 7, 2}, 2),
                      gather_elements({4, 7, 5}, {4, 7, 10}, 2),
                      gather_elements({3, 4, 5}, {1, 4, 5}, 0),
                      gather_elements({3, 4, 5}, {3, 2, 5}, 1),
                      gather_elements({3, 4, 5}, {3, 4, 2}, 2),
                      gather_elements({3, 4, 5}, {2, 9, 3}, 1),

                      gather_nd({2, 2}, {2, 2}),
                      gather_nd({2, 2}, {2, 1}),
                      gather_nd({2, 2, 2}, {1}),
                      gather_nd({2, 2, 2}, {2, 2}),
                      gather_nd({2, 2, 2}, {2, 1, 2}),
                      gather_nd({2, 2, 2}, {2, 2}, 1),
                      gather_nd({2, 2, 2}, {2, 1}, 1),
                      gather_nd({1, 5, 6, 3}, {1, 7, 2}, 1)});
}

DATASET(on_all, "gather", "small shapes, in every type")
{
    add_small_shapes(cases).each(&Case::type, plain_types).any(&Case::index_type, index_types);
    add_small_shapes(cases).each(&Case::type, quantized_types).any_indices();
}

DATASET(on_library, "gather", "small shapes, with each operand in each layout")
{
    for (Layout Case::*operand : {&Case::src_layout, &Case::index_layout, &Case::dst_layout})
        add_small_shapes(cases).each(operand, layouts).any(&Case::type, one_type_per_size).any_indices();
}

DATASET(on_all, "gather", "every index type, policy and range")
{
    cases
        .add({gather({11}, {67}, 0), gather({300, 3}, {37}, 0), gather_elements({3, 130}, {3, 70}, 1),
              gather_nd({5, 7, 2}, {35, 2})})
        .each(&Case::index_type, index_types)
        .each(&Case::policy, policies)
        .each(&Case::range, ranges)
        .each(&Case::negatives, both)
        .any(&Case::type, one_type_per_size);
}

DATASET(on_all, "gather", "empty tensors and empty axes")
{
    cases
        .add({gather({5, 3}, {0}, 0), gather({0, 3}, {4}, 0), gather({0, 3}, {0}, 0), gather({5, 0}, {4}, 0),
              gather({0, 5}, {4}, 1), gather({0, 5}, {0, 2}, 1, 1), gather_elements({0, 3}, {2, 3}, 0),
              gather_elements({4, 3}, {2, 0}, 0), gather_nd({3, 0}, {4, 2}), gather_nd({3, 0}, {4, 1}),
              gather_nd({3, 2}, {4, 0}), gather_nd({}, {3, 0}), gather_nd({3, 2}, {0, 2})})
        .each(&Case::policy, policies)
        .each(&Case::range, {Range::Valid, Range::Wild});
}

DATASET(on_all, "gather", "block sizes")
{
    const auto add_blocks = [&](size_t fewest, List<size_t> large)
    {
        for (const size_t block : cases.lengths(70, 300))
            cases.add(gather({7, block}, {cases.random.between(fewest, 40)}, 0));
        for (const size_t block : large)
            cases.add(gather({3, block}, {5}, 0));
        cases.with(&Case::type, DataType::U8).any(&Case::picks, {Picks::Uniform, Picks::Ends, Picks::Runs});
    };
    add_blocks(1, {511, 512, 1000, 1024, 2049, 4096, 4100, 16384, 65535, 65537, 140001});
    add_blocks(20, {513, 4097, 131073});
    cases.with(&Case::policy, OutOfRange::Ignore).with(&Case::range, Range::Wild);
    add_blocks(1, {3000});
    cases.any_layouts(2).any_indices();
}

DATASET(on_library, "gather", "short rows that share their indices, in planes with gaps between them")
{
    cases.add(gather({3, 70, 24}, {24}, 2)).with(&Case::type, DataType::U8).with(&Case::src_layout, Layout::Padded);
}

DATASET(on_cpu, "gather", "a few blocks of any size")
{
    for (const size_t block : cases.lengths(70, 300))
        cases.add({gather({7, block}, {cases.random.between(1, 8)}, 0), gather({2, 7, block}, {2, 3}, 1, 1)});
    cases.with(&Case::type, DataType::U8).any(&Case::index_type, index_types).any_layouts(8);
    cases.any(&Case::picks, {Picks::Uniform, Picks::Ends});
    cases.any(&Case::range, {Range::Valid, Range::Valid, Range::Valid, Range::Negative, Range::OneBad});
}

DATASET(on_cpu, "gather", "short vectors, by every index type")
{
    for (const size_t block : {1, 2, 3, 4, 6, 8, 12, 16, 32})
        cases.add(gather({100, block}, {50}, 0));
    cases.with(&Case::type, DataType::U8).each(&Case::index_type, index_types);
}

DATASET(on_cpu, "gather", "an output that is larger than the caches")
{
    // Rows of whole cache lines, long ragged ones and short ragged ones.
    cases.add({gather({50, 32}, {65537}, 0), gather({50, 1027}, {2043}, 0), gather({50, 33}, {63551}, 0)});
    cases.with(&Case::type, DataType::U64).with(&Case::index_type, DataType::S32);
}

DATASET(on_all, "gather", "numbers of indices")
{
    const auto add_counts = [&]
    {
        for (const size_t count : cases.lengths(70, 300))
            cases.add(gather({cases.random.among<size_t>({9, 100, 1000})}, {count}, 0));
        for (const size_t count : {511, 512, 513, 1023, 1025, 2047, 4099})
            cases.add(gather({100}, {count}, 0));
    };
    add_counts();
    cases.each(&Case::index_type, index_types).any(&Case::type, one_type_per_size);
    cases.any(&Case::range, {Range::Valid, Range::Valid, Range::Negative, Range::OneBad});
    add_counts();
    cases.each(&Case::type, one_type_per_size).any_indices().any(&Case::picks, pick_patterns);
}

DATASET(on_all, "gather", "tables that fit in registers, and just do not")
{
    const auto add_tables = [&](size_t count)
    {
        for (const size_t table : cases.lengths(34, 260))
            cases.add(gather({table}, {count + cases.random.below(130)}, 0));
    };
    add_tables(260);
    cases.each(&Case::type, one_type_per_size).any_indices();
    for (const size_t table : {1, 2, 15, 16, 17, 32, 33, 64, 65, 128, 129, 255, 256, 257})
        cases.add(gather({table}, {1024 + cases.random.below(130)}, 0));
    cases.each(&Case::type, one_type_per_size).each(&Case::index_type, index_types);
    cases.any(&Case::range, {Range::Valid, Range::Valid, Range::Valid, Range::Negative, Range::OneBad});
}

DATASET(on_all, "gather", "tables larger than a cache")
{
    for (const size_t block : {1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 50, 64, 100, 128, 129, 256, 1500, 5000})
        cases.add(gather({40, block}, {cases.random.between(1, 300)}, 0));
    cases.with(&Case::type, DataType::U8).with(&Case::src_layout, Layout::Spread);

    cases
        .add({gather({1100000}, {3000}, 0), gather({70000, 16}, {2000}, 0), gather({600, 2050}, {100}, 0),
              gather({3, 400000}, {1500}, 1), gather_nd({1100, 1000}, {2000, 2}),
              gather_elements({30000, 40}, {50, 40}, 0)})
        .any(&Case::type, {DataType::U8, DataType::F32})
        .any(&Case::index_type, wide_index_types)
        .any(&Case::range, {Range::Valid, Range::Negative});
}

DATASET(on_all, "gather", "rows that share their indices")
{
    Random &random = cases.random;
    for (const size_t row : cases.lengths(66, 270))
        cases.add({gather({random.between(2, 70), row}, {row}, 1),
                   gather({random.between(2, 20), row}, {random.between(1, 2 * row)}, 1)});
    cases.each(&Case::type, one_type_per_size).any_indices().any_layouts(8);

    for (const size_t row : {2, 3, 4, 8, 16, 24, 32, 48, 64, 116, 128, 256})
        cases.add({gather({300, row}, {row}, 1), gather({3, 40, row}, {3, row / 2}, 2, 1),
                   gather({50, row, 3}, {row + 1}, 1)});
    cases.each(&Case::type, one_type_per_size).any(&Case::picks, pick_patterns);

    cases.add({gather({40, 3000}, {3000}, 1), gather({70, 1100}, {300}, 1), gather({9, 40000}, {2100}, 1)})
        .any(&Case::type, one_type_per_size);
}

DATASET(on_library, "gather", "rows with indices of their own")
{
    Random &random = cases.random;
    for (const size_t row : cases.lengths(40, 270))
        cases.add({gather_elements({random.between(2, 40), row}, {2, random.between(1, 2 * row)}, 1),
                   gather_elements({30, row}, {30, random.between(1, row)}, 1),
                   gather_elements({random.between(1, 20), row}, {7, row}, 0)});
    cases.times(2).any(&Case::type, one_type_per_size).any_indices().any_layouts(8);
}

DATASET(on_library, "gather", "rows of one repeated index, and almost")
{
    for (const size_t row : cases.lengths(40, 270))
        cases.add(gather_elements({2, 9, row}, {2, 6, row}, 1));
    cases.each(&Case::picks, {Picks::RepeatedRows, Picks::AlmostRepeatedRows}).times(3);
    cases.any(&Case::type, one_type_per_size).any_indices().any_layouts(8);

    for (const size_t row : {2, 16, 33, 64, 130, 1100})
        cases.add(gather_elements({9, row}, {20, row}, 0));
    cases.each(&Case::picks, {Picks::RepeatedRows, Picks::AlmostRepeatedRows}).each(&Case::index_type, index_types);
    cases.each(&Case::index_layout, {Layout::Dense, Layout::SameInRow}).any(&Case::type, one_type_per_size);
}

DATASET(on_library, "gather", "tuple lengths")
{
    for (size_t length = 1; length <= MAX_DIMS; ++length)
        for (const size_t count : {size_t{1}, cases.random.between(2, 70), size_t{600}})
            cases.add(gather_nd(Shape{3, 4, 2, 3, 2, 2, 3, 2}.part(0, length + (length < 7 ? count % 2 : 0)),
                                {count, length}));
    cases.each(&Case::index_type, index_types).any(&Case::type, one_type_per_size).any(&Case::policy, policies);
    cases.any(&Case::range, ranges).any_layouts(6);

    for (const size_t count : cases.lengths(40, 130))
        cases.add({gather_nd({9, 11}, {count, 2}), gather_nd({2, 5, 4, 6, 3}, {2, count, 3}, 1)});
    cases.each(&Case::index_type, wide_index_types).any(&Case::range, {Range::Valid, Range::Negative, Range::OneBad});
}

DATASET(on_library, "gather", "ACL's overload")
{
    cases
        .add({gather({6, 2}, {9, 4}, 0), gather({15, 15}, {2, 2, 3}, 0), gather({4, 3, 5}, {7, 2}, 1),
              gather({9}, {20}, 0), gather({4, 1, 5}, {6}, 2)})
        .with(&Case::acl_adaptor, true)
        .each(&Case::index_type, {DataType::U32, DataType::S32})
        .each(&Case::range, ranges)
        .any(&Case::type, one_type_per_size)
        .any_layouts(3);
}

DATASET(on_cpu, "threads", "one index per element, down a table that is packed in strips")
{
    // A strip of 8192 rows is one cache line wide. Each table has two whole strips and a ragged one.
    for (const DataType type : one_type_per_size)
    {
        const size_t columns = 128 / data_size_from_type(type) + cases.random.between(1, 7);
        cases.add(gather_elements({8192, columns}, {2048, columns}, 0)).with(&Case::type, type);
        cases.with(&Case::threaded, type == DataType::F32).any(&Case::index_type, wide_index_types);
    }
    cases.add(gather_elements({2, 8192, 17}, {2, 2048, 17}, 1)).with(&Case::type, DataType::U64);
    cases.with(&Case::index_type, DataType::S32).each(&Case::range, {Range::Valid, Range::Negative, Range::OneBad});
    cases.any_layouts(4);
}

DATASET(on_library, "threads", "gathers that are large enough to share")
{
    cases
        .add({gather({5000}, {60000}, 0), gather({300, 130}, {1100}, 0), gather({2, 70000}, {3}, 0),
              gather({200, 300}, {280}, 1), gather({3000, 24}, {24}, 1), gather({3, 90, 100}, {3, 200}, 1, 1),
              gather_elements({200, 300}, {200, 250}, 1), gather_nd({40, 50, 3}, {25000, 2})})
        .with(&Case::threaded, true)
        .each(&Case::range, {Range::Negative, Range::Wild})
        .any(&Case::policy, policies)
        .any(&Case::index_type, wide_index_types);
    cases.add(gather_elements({2, 50, 96}, {2, 300, 96}, 1))
        .with(&Case::threaded, true)
        .each(&Case::picks, {Picks::RepeatedRows, Picks::AlmostRepeatedRows});
}

}} // namespace validation
