// Which strategies do the work of a fused call on the CPU, and the cases that only one of them can get wrong.
#include "arm_compute/runtime/NEON/INEFunction.h"
#include "tests/validation/backends/Cpu.h"
#include "tests/validation/backends/Schedulers.h"
#include "tests/validation/datasets/Dataset.h"
#include "tests/validation/fixtures/Fixture.h"
#include "tests/validation/fused/Draw.h"
#include "tests/validation/fused/FusedFixture.h"

namespace validation { namespace {

constexpr auto add = ScatterFunction::Add, mean = ScatterFunction::Mean, max = ScatterFunction::Max,
               min = ScatterFunction::Min;

/// Enough to be combined in place.
constexpr size_t many_picks = 4200;

template <typename T, typename Owner>
FusedCase changed(FusedCase test, T Owner::*option, std::common_type_t<T> value)
{
    test.*option = value;
    return test;
}

FusedCase by_ids(const FusedCase &test)
{
    return changed(test, &FusedCase::grouping, SegmentForm::Ids);
}

/// The portable set lacks some of the kernels.
bool has_vectors()
{
    return tested_isas().back() != cpu::Isa::portable;
}

std::string strategy_of(const FusedCase &test, Backend &backend, unsigned int threads = 1)
{
    const SchedulerScope scheduler = SchedulerScope::uneven(threads, 1);
    Random               random    = random_for_test();
    const FusedData      data(test, random);
    FusedFixture         fixture(test, data, backend, Placement::Allocated, random);
    CHECK(fixture.run_and_compare().empty());
    return static_cast<INEFunction &>(fixture.function()).strategy();
}

// These have the workloads' formats, widths and options. The numbers of rows and of picks decide nothing.
BACKEND_TEST(on_cpu, "strategies", "each fused model workload is done directly")
{
    const auto tokens = [](TableFormat format, size_t width) { return dequantize({format}, 3, width, {4}); };
    const auto bags   = [](Stored table, size_t width, ScatterFunction function = add)
    { return reduce(table, 3, width, 20, 4, function); };
    const auto weighted = [](const FusedCase &test) { return changed(test, &FusedCase::has_weights, true); };
    const auto u4 =
        changed(changed(tokens(TableFormat::U4, 3072), &FusedCase::block_size, 32), &FusedCase::has_zero_points, true);

    const std::pair<const char *, FusedCase> models[] = {
        {"llama_prefill_q4_0", tokens(TableFormat::Q4_0, 2048)},
        {"llama_prefill_q6_k", tokens(TableFormat::Q6_K, 2048)},
        {"qwen_prompt_q4_k", tokens(TableFormat::Q4_K, 1024)},
        {"gemma_prompt_q8_0", tokens(TableFormat::Q8_0, 1152)},
        {"phi_prompt_u4", u4},
        {"dlrm_bags", bags(plain_f32, 64)},
        {"dlrm_bags_f16",
         changed(bags({TableFormat::Plain, DataType::F16}, 64), &FusedCase::output_type, DataType::F16)},
        {"dlrm_bags_8_bit", bags({TableFormat::Rowwise8}, 64)},
        {"dlrm_bags_4_bit", bags({TableFormat::Rowwise4}, 128)},
        {"sentence_mean", bags(plain_f32, 256, mean)},
        {"gcn_layer", weighted(bags(plain_f32, 64))},
        {"moe_weighted_combine", weighted(bags(plain_f32, 1024))},
        {"edge_conv_max", changed(bags(plain_f32, 64, max), &FusedCase::has_winners, true)}};
    for (const auto &model : models)
    {
        const std::string strategy = strategy_of(model.second, backend);
        INFO(std::string(model.first), " took ", strategy);
        CHECK((has_vectors() ? strategy == "direct" : !strategy.empty()));
    }
}

BACKEND_TEST(on_cpu, "strategies", "each fused strategy that no model needs has its call")
{
    const FusedCase bags = reduce(plain_f32, 40, 64, 4000, 50, add);
    CHECK(strategy_of(bags, backend, 4) == "direct");
    CHECK(strategy_of(changed(bags, &FusedCase::lengths, Lengths::OneHuge), backend, 4) == "direct+by_columns");
    CHECK(strategy_of(by_ids(bags), backend) == "direct+sorted_by_id");

    CHECK(strategy_of(reduce(plain_f32, 40, 4, 100, 90, add), backend) == "direct+short_segments");

    const FusedCase narrow = by_ids(reduce(plain_f32, 40, 8, many_picks, 50, mean));
    CHECK(strategy_of(narrow, backend) == "in_place");
    CHECK(strategy_of(narrow, backend, 4) == "direct+sorted_by_id");
    CHECK(strategy_of(changed(narrow, &FusedCase::ids_ascend, true), backend) == "direct");

    if (has_vectors())
        CHECK(strategy_of(reduce({TableFormat::Q8_0}, 40, 64, 100, 50, add), backend) == "decoded_first");
    CHECK(strategy_of(changed(dequantize({TableFormat::U8}, 3, 64, {4}), &FusedCase::block_size, 5), backend) ==
          "direct+general");
}

BACKEND_TEST(on_cpu | reaches_kernels, "fused", "narrow rows are combined in place, by ids in any order")
{
    Random random = random_for_test();
    for (const size_t width : {1, 3, 7, 13, 31, 50})
    {
        for (const ScatterFunction function : {add, mean, max, min})
        {
            // Some segments have one pick or none, so that no NaN hides their results.
            FusedCase test   = by_ids(reduce(plain_f32, 30, width, many_picks, random.among({5, 3000}), function));
            test.values      = random.among({Values::Moderate, Values::Special});
            test.has_weights = random.one_in(2);
            test.has_indices = width <= 32 && (width > 7 || random.one_in(2));
            test.src[0]      = test.has_indices ? test.src[0] : many_picks;
            test.policy      = random.among({OutOfRange::Error, OutOfRange::Ignore});
            test.range       = test.policy == OutOfRange::Ignore ? random.among(ranges) : Range::Valid;
            test.dst_layout  = random.among({Layout::Dense, Layout::Padded});
            test.threaded    = width == 13;
            check_fused_case(test, backend, random);
        }
    }
    check_fused_case(changed(by_ids(reduce(plain_f32, 30, 4, many_picks, 9, add)), &Case::range, Range::OneBad),
                     backend, random);
}

BACKEND_TEST(on_cpu | reaches_kernels, "fused", "short segments are summed without branches, among empty and long ones")
{
    Random random = random_for_test();
    for (const Stored table : {plain_f32, {TableFormat::Plain, DataType::F16}, {TableFormat::Rowwise8}})
    {
        for (const size_t width : {3, 7, 8, 13, 16, 21, 32})
        {
            for (const Lengths lengths : {Lengths::Random, Lengths::OneHuge})
            {
                FusedCase test   = reduce(table, 9, width, lengths == Lengths::Random ? 700 : 90, 500, add);
                test.lengths     = lengths;
                test.values      = random.among({Values::Moderate, Values::Special});
                test.has_weights = random.one_in(2);
                test.policy      = OutOfRange::Ignore;
                test.range       = random.among(ranges);
                test.output_type = random.among({DataType::F32, test.type});
                test.dst_layout  = random.among({Layout::Dense, Layout::Padded});
                check_fused_case(test, backend, random);
            }
        }
    }
}

BACKEND_TEST(on_cpu, "fused", "the sort by id carries rows, weights, winners and ignored indices past many windows")
{
    Random random = random_for_test();
    for (const bool has_weights : both)
    {
        for (const bool has_winners : both)
        {
            for (const Range range : {Range::Valid, Range::OneBad})
            {
                FusedCase test   = by_ids(reduce(plain_f32, 30, 40, many_picks, 700, has_winners ? max : mean));
                test.has_weights = has_weights;
                test.has_winners = has_winners;
                test.range       = range;
                test.threaded    = true;
                for (const OutOfRange policy : {OutOfRange::Error, OutOfRange::Ignore})
                    check_fused_case(changed(test, &Case::policy, policy), backend, random);
            }
        }
    }
}

// Each case is a few segments, since the quick loop gives up for a whole batch at its first doubt.
BACKEND_TEST(on_cpu | reaches_kernels, "fused", "the quick loop of Max and Min misses no NaN and no sign of a zero")
{
    Random random = random_for_test();
    for (const size_t width : {1, 2, 5, 8, 20, 40, 70, 130})
    {
        for (const Values values : {Values::Outliers, Values::MostlyZero})
        {
            for (const bool has_winners : both)
            {
                for (const ScatterFunction function : {max, min})
                {
                    FusedCase test   = reduce(plain_f32, 12, width, 16, 3, function);
                    test.values      = values;
                    test.has_winners = has_winners;
                    check_fused_case(test, backend, random);
                }
            }
        }
    }
}

}} // namespace validation
