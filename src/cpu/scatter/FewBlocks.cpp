#include "src/cpu/scatter/FewBlocks.h"

#include "src/cpu/FloatMode.h"
#include "src/cpu/index/OneIndex.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
bool FewBlocks::scatter(const plan::LoopNest &nest, const ScatterPointers &first, const InitDst *init,
                        const Run &run) const
{
    // The steps of an innermost loop without indices, such as the heads of a cache, share one tuple.
    const bool       shares = !nest.loops.empty() && nest.loops[0].index == 0;
    const plan::Loop inner  = shares ? nest.loops[0] : plan::Loop();

    uint64_t offsets[most_blocks];
    uint64_t sources[most_blocks];
    size_t   count = 0;
    for (size_t step = 0, steps = plan::iterations(nest.loops); step < steps; step += inner.count)
    {
        const Odometer at(nest.loops, step);
        uint64_t       offset  = at.table;
        bool           is_hole = false;
        const uint8_t *index   = first.indices + at.index;
        for (const plan::IndexedAxis &axis : nest.axes)
        {
            const uint64_t position = position_of(read_index(index, nest.index_type), nest, axis);
            if (position == NO_POSITION && axis.policy == OutOfRange::Error)
                return false;
            is_hole = is_hole || position == NO_POSITION;
            offset += position * axis.stride;
            index += nest.component_stride;
        }
        for (size_t number = 0; number < inner.count; ++number)
        {
            offsets[count + number] = offset + number * inner.table;
            sources[count + number] = at.stream + number * inner.stream;
        }
        count += is_hole ? 0 : inner.count;
    }
    if (init != nullptr)
        init->copy_all(run);
    run.note(Strategy::few_blocks);
    return run.alone(
        [&, count]
        {
            const StandardFloatMode float_mode;
            _combine(first.table, offsets, first.stream, sources, count, nest.block);
            return true;
        });
}
}}} // namespace arm_compute::sheaf::cpu
