// The model workloads of utils/compare/fused, with the same shapes and kinds of segment.
#include "tests/benchmark/Call.h"

#include <algorithm>
#include <cmath>

namespace bench {
namespace {
/// Read as F16 or as F32, these bytes are an ordinary scale wherever they lie.
Operand packed(size_t rows, size_t row_bytes)
{
    return {DataType::U8, {rows, row_bytes}, constant(0x3C)};
}

Call tokens(Operand table, FusedOperands packing, size_t count)
{
    Operand indices{DataType::S32, {count}, uniform(table.shape[0])};
    return Call{Operator::GatherDequantize, std::move(table), std::move(indices)}.with(&Call::fused,
                                                                                       std::move(packing));
}

Pattern between(size_t least, size_t most)
{
    return [=](size_t, Rng &rng) { return static_cast<double>(least + rng() % (most - least + 1)); };
}

/// Zipf's law with an exponent of 1.8, up to 500.
Pattern degrees()
{
    const auto share = [](double degree)
    { return degree < 500 ? std::pow(degree, -1.8) : std::pow(499.5, -0.8) / 0.8; };
    return [draw = std::discrete_distribution<int>(500, 0.5, 500.5, share)](size_t, Rng &rng) mutable
    { return static_cast<double>(1 + draw(rng)); };
}

Call bags(Operand table, TableFormat format, size_t count, const Pattern &length,
          ScatterFunction function = ScatterFunction::Add)
{
    Rng                 rng(1);
    std::vector<double> offsets{0};
    for (size_t bag = 0; bag < count; ++bag)
        offsets.push_back(offsets.back() + length(bag, rng));

    Operand indices{DataType::S64, {static_cast<size_t>(offsets.back())}, uniform(table.shape[0])};
    Call    call{Operator::GatherReduce, std::move(table), std::move(indices)};
    call.function      = function;
    call.fused.format  = format;
    call.fused.offsets = {DataType::S64, {count + 1}, [offsets](size_t bag, Rng &) { return offsets[bag]; }};
    return call;
}

Call weighted(Call call)
{
    call.fused.weights = {DataType::F32, call.indices.shape};
    return call;
}
} // namespace

NamedCalls fused_model_calls()
{
    constexpr auto F32      = DataType::F32;
    constexpr auto plain    = TableFormat::Plain;
    const Pattern  features = between(1, 79);
    return {
        {"llama_prefill_q4_0", tokens(packed(32000, 1152), {TableFormat::Q4_0}, 512)},
        {"llama_prefill_q6_k", tokens(packed(32000, 1680), {TableFormat::Q6_K}, 512)},
        {"qwen_prompt_q4_k", tokens(packed(32000, 576), {TableFormat::Q4_K}, 64)},
        {"gemma_prompt_q8_0", tokens(packed(65536, 1224), {TableFormat::Q8_0}, 64)},
        {"phi_prompt_u4",
         tokens(packed(32064, 1536), {TableFormat::U4, 32, {F32, {32064, 96}}, packed(32064, 48)}, 64)},
        {"dlrm_bags", bags({F32, {1000000, 64}}, plain, 2048, features)},
        {"dlrm_bags_f16", bags({DataType::F16, {1000000, 64}}, plain, 2048, features)},
        {"dlrm_bags_8_bit", bags(packed(1000000, 72), TableFormat::Rowwise8, 2048, features)},
        {"dlrm_bags_4_bit", bags(packed(1000000, 68), TableFormat::Rowwise4, 2048, features)},
        {"sentence_mean", bags({F32, {29528, 256}}, plain, 256, between(5, 39), ScatterFunction::Mean)},
        {"gcn_layer", weighted(bags({F32, {19717, 64}}, plain, 19717, degrees()))},
        {"moe_weighted_combine", weighted(bags({F32, {2048, 1024}}, plain, 512, constant(4)))},
        {"edge_conv_max", bags({F32, {8192, 64}, normal()}, plain, 8192, constant(20), ScatterFunction::Max)},
    };
}
} // namespace bench
