#include "tests/validation/datasets/Dataset.h"
#include "tests/validation/fused/Draw.h"
#include "tests/validation/fused/FusedFixture.h"

namespace validation { namespace {

constexpr List<ScatterFunction> reductions = {ScatterFunction::Add, ScatterFunction::Mean, ScatterFunction::Max,
                                              ScatterFunction::Min};

/// The tables that GatherReduce reads without decoding them first.
constexpr List<Stored> read_directly = {plain_f32,
                                        {TableFormat::Plain, DataType::F16},
                                        {TableFormat::Plain, DataType::BFLOAT16},
                                        {TableFormat::Rowwise8},
                                        {TableFormat::Rowwise4}};

FusedCase maybe_with_winners(FusedCase test, Random &random)
{
    test.has_winners =
        (test.function == ScatterFunction::Max || test.function == ScatterFunction::Min) && random.one_in(2);
    return test;
}

BACKEND_TEST(on_library | reaches_kernels, "fused", "every format is decoded to every type")
{
    Random random = random_for_test();
    for (const Stored table : all_tables())
    {
        for (const DataType type : {DataType::F32, DataType::F16, DataType::BFLOAT16})
        {
            FusedCase test   = dequantize(table, 5, 300, {9});
            test.output_type = type;
            test.picks       = Picks::Ends;
            check_fused_case(test, backend, random);
        }
    }
}

BACKEND_TEST(on_library | reaches_kernels, "fused", "GatherDequantize takes any width, block, indices and layout")
{
    Random random = random_for_test();
    for (const Stored table : all_tables())
    {
        for (size_t trial = 0; trial < trials(blocks_of(table.format).values > 2 ? 6 : 24); ++trial)
        {
            const size_t width   = random.one_in(4) ? random.among({0, 1, 15, 16, 17, 2050}) : random.below(150);
            const Shape  indices = random.among<Shape>({{}, {0}, {1}, {7}, {20}, {3, 9}, {4, 1}, {2, 3, 2}});
            const size_t rows    = random.one_in(20) ? 0 : random.between(1, 9);
            check_fused_case(varied(dequantize(table, rows, width, indices), random, 2), backend, random);
        }
    }
}

BACKEND_TEST(on_library | reaches_kernels, "fused", "segments are reduced in registers at every width")
{
    Random random = random_for_test();
    for (const size_t width : {1, 3, 4, 7, 8, 13, 16, 24, 32, 33, 48, 64, 80, 90, 100, 128, 140, 300})
    {
        for (const Stored table : read_directly)
        {
            FusedCase sum =
                varied(reduce(table, 9, width, 30, 5, random.among({ScatterFunction::Add, ScatterFunction::Mean})),
                       random, SIZE_MAX);
            check_fused_case(sum, backend, random);
        }
        for (const ScatterFunction function : {ScatterFunction::Max, ScatterFunction::Min})
        {
            for (const bool has_winners : both)
            {
                FusedCase test   = varied(reduce(plain_f32, 9, width, 30, 5, function), random, SIZE_MAX);
                test.has_winners = has_winners;
                check_fused_case(test, backend, random);
            }
        }
    }
}

// One of the two segments is longer than any run of picks, and a huge one than a window.
BACKEND_TEST(on_library | reaches_kernels, "fused", "a long segment of wide rows is put aside and taken up again")
{
    Random random = random_for_test();
    for (const Stored table : read_directly)
    {
        for (const ScatterFunction function : reductions)
        {
            const bool is_huge = random.one_in(2);
            FusedCase  test    = reduce(table, 9, random.between(130, 150), is_huge ? 520 : 80, 2, function);
            test.lengths       = is_huge ? Lengths::OneHuge : Lengths::Random;
            test               = varied(maybe_with_winners(test, random), random, SIZE_MAX);
            test.output_type   = random.among({DataType::F32, test.type});
            check_fused_case(test, backend, random);
        }
    }
}

BACKEND_TEST(on_library | reaches_kernels, "fused", "GatherReduce takes any format, function, segments and layout")
{
    Random random = random_for_test();
    for (const Stored table : all_tables())
    {
        for (size_t trial = 0; trial < trials(table.format == TableFormat::Plain ? 60 : 12); ++trial)
        {
            const size_t    width    = random.one_in(8) ? random.among({0, 1, 1030, 1100}) : random.below(90);
            const size_t    segments = random.one_in(20) ? 0 : random.between(1, 12);
            const size_t    picks    = segments == 0 || random.one_in(20) ? 0 : random.below(50);
            const size_t    rows     = random.one_in(30) ? 0 : random.between(1, 9);
            const FusedCase test     = reduce(table, rows, width, picks, segments, random.among(reductions));
            check_fused_case(varied(maybe_with_winners(test, random), random, 2), backend, random);
        }
    }
}

BACKEND_TEST(on_library | reaches_kernels, "fused", "many picks, many segments and one huge segment, on many threads")
{
    Random                    random = random_for_test();
    const std::vector<Stored> tables = all_tables();
    for (size_t trial = 0; trial < trials(24); ++trial)
    {
        const Stored table    = trial % 2 == 0 ? random.among(read_directly) : tables[random.below(tables.size())];
        const size_t segments = random.among({1, 3, 40, 1100});
        const size_t width    = segments > 100 ? random.between(1, 20) : random.between(30, 70);
        FusedCase    test     = trial % 6 == 5
                                    ? dequantize(table, 50, width, random.among<Shape>({{1100}, {2, 530}}))
                                    : reduce(table, 50, width, random.between(1100, 1500), segments, random.among(reductions));
        test.lengths          = trial % 3 == 0 ? Lengths::OneHuge : Lengths::Random;
        test.threaded         = true;
        check_fused_case(varied(maybe_with_winners(test, random), random, 3), backend, random);
    }
}

}} // namespace validation
