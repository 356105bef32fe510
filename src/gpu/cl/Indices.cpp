#include "src/gpu/cl/Indices.h"

#include "src/plan/TypeFacts.h"

namespace arm_compute { inline namespace sheaf { namespace gpu {
namespace {
/// PLAIN_INDEX of index.cl.
size_t plain_index_of(const plan::IndexPlan &plan)
{
    const size_t size     = plan::size_of(plan.index_type);
    const bool   is_moved = plan.out_of_range == OutOfRange::Clamp || plan.out_of_range == OutOfRange::Wrap;
    return plan.lowering.axes.size() == 1 && size >= sizeof(uint32_t) && !is_moved ? size : 0;
}

/// The ordinal of the first component of the tuple that a nest from plan::index_nest() visits as its `number`-th.
size_t ordinal_of(const plan::LoopNest &tuples, size_t number)
{
    size_t ordinal = 0;
    for (const plan::Loop &loop : tuples.loops)
    {
        ordinal += number % loop.count * loop.stream;
        number /= loop.count;
    }
    return ordinal;
}

KernelAxis axis_of(DataType index_type, size_t limit, size_t stride)
{
    // An empty axis has no use for its stride, but must not be all zeros: such Arrays are not passed to the kernel.
    return {limit, plan::plain_limit(index_type, limit), limit == 0 ? 1 : stride};
}
} // namespace

Indexing indexing_of(DataType type, OutOfRange policy, bool negatives_count_from_end, size_t limit, size_t stride)
{
    Indexing indexing{};
    indexing.components               = 1;
    indexing.size                     = plan::size_of(type);
    indexing.is_signed                = plan::has_sign(type);
    indexing.negatives_count_from_end = negatives_count_from_end;
    indexing.policy                   = static_cast<Word>(policy);
    indexing.first_axis               = axis_of(type, limit, stride);
    return indexing;
}

Indices::Indices(Recipe &recipe, const plan::IndexPlan &plan, const plan::LoopNest &nest, Argument operand,
                 Family family)
    : _recipe(recipe), _operand(operand), _program{family, DataType::UNKNOWN, plain_index_of(plan)},
      _tuples(plan::index_nest(plan, *recipe.info(operand))),
      _blocks(Nest(recipe, nest.empty() ? _tuples : nest, origin_of(recipe, {}, operand, {})).without_slices())
{
    recipe.may_use(_program);
    const plan::IndexedAxis first = nest.axes.empty() ? plan::IndexedAxis{} : nest.axes[0];
    _indexing = indexing_of(plan.index_type, plan.out_of_range, plan.negative_indices, first.limit, first.stride);
    _indexing.components       = nest.axes.size();
    _indexing.component_stride = nest.component_stride;
    _indexing.can_fail         = plan.can_fail() && !_tuples.empty();
    for (size_t component = 1; component < nest.axes.size(); ++component)
    {
        _arrays.later_axes[component - 1] =
            axis_of(plan.index_type, nest.axes[component].limit, nest.axes[component].stride);
    }
}

void Indices::check() const
{
    if (_indexing.can_fail)
    {
        Arrays          arrays = _arrays;
        const IndexArgs args{sweep_of(_blocks, arrays, whole_blocks), _indexing, 0};
        _recipe.launch(_program, "check_indices", work_of(args.sweep), args, arrays, {Argument::State, _operand});
    }
}

void Indices::finish_run() const
{
    if (!_indexing.can_fail && _recipe.strategy.if_rows_differ.empty())
    {
        return;
    }
    // The loops that move in the indices visit the same tuples in the same order as those of _tuples.
    Nest   ordinals = _blocks;
    size_t inside   = 1;
    for (Loop &loop : ordinals.loops)
    {
        loop.strides.stream = loop.strides.index == 0 ? 0 : ordinal_of(_tuples, inside);
        inside *= loop.strides.index == 0 ? 1 : loop.count;
    }
    Arrays    arrays = _arrays;
    IndexArgs args{{}, _indexing, 0};
    args.sweep.lines = lines_of(ordinals, arrays);
    args.sweep.items = ordinals.iterations();
    _recipe.launch(_program, "finish_run", {1, 1}, args, arrays,
                   {Argument::State, _operand, Argument::Reported, Argument::ErrorsInQueue});
}
}}} // namespace arm_compute::sheaf::gpu
