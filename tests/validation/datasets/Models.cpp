#include "tests/validation/datasets/Models.h"

namespace validation {
namespace {

using Function = ScatterFunction;

Case expanded(Case test)
{
    test.picks = Picks::RepeatedRows;
    return test;
}

} // namespace

Case with(Case test, Function function, DataType type)
{
    test.function = function;
    test.type     = type;
    return test;
}

Case with(const Case &test, DataType type)
{
    return with(test, Function::Update, type);
}

std::vector<Model> models()
{
    std::vector<Model> all = {
        {"bert_embedding", gather({30522, 768}, {8, 128}, 0), "general+prefetch", "gather_rows", 2},
        {"dlrm_rows", gather({2000000, 16}, {8192, 26}, 0), "direct+prefetch", "gather_16", 2},
        {"swin_position_bias", gather({529, 4}, {144, 144}, 0), "direct", "gather_16", 2},
        {"channel_shuffle_s8", with(gather({1, 28, 28, 116}, {116}, 3), DataType::S8), "shuffle", "gather_1", 2},
        {"image_lut_u8", with(gather({256}, {480, 640}, 0), DataType::U8), "lookup", "gather_1", 2},
        {"column_select", gather({512, 1024}, {256}, 1), "direct", "gather_4", 2},
        {"detector_rows_batched", gather({8, 8400, 84}, {8, 300}, 1, 1), "general+prefetch", "gather_rows", 2},
        {"pointnet_grouping", gather({8, 1024, 3}, {8, 512, 32}, 1, 1), "direct", "gather_unaligned", 2},
        {"deberta_attention", gather_elements({12, 256, 512}, {12, 256, 256}, 2), "direct", "gather_4", 2},
        {"detector_rows_expanded", expanded(gather_elements({8, 8400, 84}, {8, 300, 84}, 1)),
         "repeated_indices+general+prefetch", "gather_4", 2},
        {"column_shuffle", gather_elements({4096, 1024}, {4096, 1024}, 0), "column_strips", "gather_4", 2},
        {"feature_points", gather_nd({2, 128, 128, 16}, {40000, 3}), "general+prefetch", "gather_16", 2},
        {"gnn_sum", with(expanded(scatter_elements({19717, 64}, {88648, 64}, 0)), Function::Add),
         "repeated_indices+general", "repeated_rows", 12},
        {"max_unpool", scatter_elements({64, 12544}, {64, 3136}, 1), "direct+slab_copy", "claims", 5},
        {"histogram", with(scatter_elements({256}, {1 << 20}, 0), Function::Add, DataType::S32), "direct",
         "small_tables", 3},
        {"pillar_max", with(expanded(scatter_elements({12000, 64}, {60000, 64}, 0)), Function::Max),
         "repeated_indices+general", "atomics", 3},
        {"pillar_canvas", scatter_nd({214272, 64}, {12000, 1}), "general", "claims", 5},
        {"moe_combine", with(scatter_nd({512, 1024}, {2048, 1}), Function::Add), "general+slab_copy+by_cells",
         "sort_in_group", 4},
        {"llm_sampling", top_k({1, 128256}, 50, 1), "block_maxima", "strided_groups+select", 5},
        {"detector_top_k", top_k({1, 672000}, 300, 1), "block_maxima", "strided_groups+select", 6},
        {"moe_router", top_k({4096, 64}, 8, 1), "float_network", "keep_few", 1},
        {"nearest_points", top_k({1024, 1024}, 20, 1), "shortlist", "select", 2},
    };
    for (Model &model : all)
        model.test.index_type = DataType::S64;
    return all;
}

} // namespace validation
