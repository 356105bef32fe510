// The model workloads of utils/compare, with the same shapes and kinds of index, for boards that have no Python.
#include "tests/benchmark/Call.h"

namespace bench {
namespace {
double channel_shuffle(size_t channel, Rng &)
{
    const size_t source = channel % 2 * 58 + channel / 2;
    return static_cast<double>(source);
}

/// Each query's distance from each of 256 keys, counted from the middle of a row of 512.
double relative_position(size_t position, Rng &)
{
    const size_t distance = position / 256 % 256 + 256 - position % 256;
    return static_cast<double>(distance);
}

/// Where a 2x2 max pool over planes of 112x112 found its maxima.
double pool_position(size_t position, Rng &rng)
{
    const size_t y = position / 56 % 56 * 2 + rng() % 2;
    const size_t x = position % 56 * 2 + rng() % 2;
    return static_cast<double>(y * 112 + x);
}
} // namespace

NamedCalls model_calls()
{
    constexpr auto F32 = DataType::F32, S64 = DataType::S64, S32 = DataType::S32;
    constexpr auto add = ScatterFunction::Add, max = ScatterFunction::Max;
    const Operand  detections{F32, {8, 8400, 84}};
    const Pattern  kept = distinct(8400, 300);
    return {
        {"bert_embedding", gather({F32, {30522, 768}}, {S64, {8, 128}, uniform(30522)})},
        {"dlrm_rows", gather({F32, {2000000, 16}}, {S64, {8192, 26}, uniform(2000000)})},
        {"swin_position_bias", gather({F32, {529, 4}}, {S64, {144, 144}, uniform(529)})},
        {"channel_shuffle_s8", gather({DataType::S8, {1, 28, 28, 116}}, {S32, {116}, channel_shuffle}, 3)},
        {"image_lut_u8", gather({DataType::U8, {256}}, {S32, {480, 640}, uniform(256)})},
        {"column_select", gather({F32, {512, 1024}}, {S64, {256}, distinct(1024, 256)}, 1)},
        {"detector_rows_batched", gather(detections, {S64, {8, 300}, kept}, 1, 1)},
        {"pointnet_grouping", gather({F32, {8, 1024, 3}}, {S64, {8, 512, 32}, uniform(1024)}, 1, 1)},
        {"deberta_attention", gather_elements({F32, {12, 256, 512}}, {S64, {12, 256, 256}, relative_position}, 2)},
        {"detector_rows_expanded", gather_elements(detections, {S64, {8, 300, 84}, expanded(kept, 84)}, 1)},
        {"column_shuffle", gather_elements({F32, {4096, 1024}}, {S64, {4096, 1024}, uniform(4096)}, 0)},
        {"feature_points", gather_nd({F32, {2, 128, 128, 16}}, {S64, {40000, 3}, points({2, 128, 128})})},
        {"gnn_sum", scatter_elements({F32, {19717, 64}}, {S64, {88648, 64}, expanded(uniform(19717), 64)}, 0, add)},
        {"max_unpool", scatter_elements({F32, {64, 112 * 112}}, {S64, {64, 56 * 56}, pool_position}, 1)},
        {"histogram", scatter_elements({S32, {256}}, {S64, {1 << 20}, uniform(256)}, 0, add)},
        {"pillar_max", scatter_elements({F32, {12000, 64}}, {S64, {60000, 64}, expanded(uniform(12000), 64)}, 0, max)},
        {"pillar_canvas", scatter_nd({F32, {496 * 432, 64}}, {S64, {12000, 1}, distinct(496 * 432, 12000)})},
        {"moe_combine", scatter_nd({F32, {512, 1024}}, {S64, {2048, 1}, uniform(512)}, add)},
        {"llm_sampling", top_k({F32, {1, 128256}, normal()}, 50)},
        {"detector_top_k", top_k({F32, {1, 8400 * 80}, normal()}, 300)},
        {"moe_router", top_k({F32, {4096, 64}, normal()}, 8)},
        {"nearest_points", top_k({F32, {1024, 1024}, normal()}, 20).with(&Call::largest, false)},
    };
}
} // namespace bench
