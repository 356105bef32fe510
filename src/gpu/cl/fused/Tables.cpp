#include "src/gpu/cl/fused/Tables.h"

#include "src/gpu/cl/Sweeps.h"
#include "src/rules/Formats.h"

namespace arm_compute { inline namespace sheaf { namespace gpu {
namespace {
bool has_adjacent_elements(const ITensorInfo &info)
{
    return info.dimension(0) <= 1 || info.strides_in_bytes()[0] == info.element_size();
}
} // namespace

TableArgs table_args(Recipe &recipe, const plan::LookupPlan &plan)
{
    recipe.require_countable(plan.width(), "values in a row");
    const auto block_size = static_cast<size_t>(plan.table.block_size);
    if (!has_adjacent_elements(*recipe.info(Lookup::codes)) || !has_adjacent_elements(*recipe.info(Lookup::dst)) ||
        (block_size != plan.width() && block_size % QUAD != 0))
    {
        recipe.use_general_programs();
    }
    const ITensorInfo *const scales = recipe.info(Lookup::scales);
    return {static_cast<Word>(plan.table.format),     plan.width(),
            matrix_of(recipe, Lookup::codes),         matrix_of(recipe, Lookup::scales),
            matrix_of(recipe, Lookup::zero_points),   scales != nullptr && scales->data_type() == DataType::F16,
            static_cast<Word>(plan.table.zero_point), count_of(block_size)};
}

Matrix matrix_of(const Recipe &recipe, Argument operand)
{
    const ITensorInfo *const info = recipe.info(operand);
    if (info == nullptr)
    {
        return {};
    }
    return {recipe.origin(operand), info->strides_in_bytes()[1], info->strides_in_bytes()[0]};
}

Word format_of(DataType type)
{
    return type == DataType::F32 ? FORMAT_F32 : type == DataType::F16 ? FORMAT_F16 : FORMAT_BF16;
}
}}} // namespace arm_compute::sheaf::gpu
