#include "src/cpu/scatter/CombineKernel.h"

#include "arm_compute/core/utils/DataTypeUtils.h"
#include "src/cpu/scatter/Arithmetic.h"
#include "src/plan/TypeFacts.h"
#include "src/rules/Reduce.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
/// Keeps two threads' private tables off each other's cache lines, and off those that the hardware fetches with them.
constexpr size_t private_gap = 256;

/// The offsets of a list of one block.
constexpr uint64_t at_start = 0;

/// The bytes of table under each lane, if the lanes lie side by side and leave nothing out.
size_t slab_bytes(const Lanes &lanes, size_t dense_bytes)
{
    if (lanes.lane_count == 1)
    {
        return dense_bytes;
    }
    size_t slab    = 0;
    size_t covered = 0;
    for (const plan::Loop &level : lanes.lanes)
    {
        if (level.count > 1)
        {
            if (slab != 0 && level.table != covered)
            {
                return 0;
            }
            slab    = slab == 0 ? level.table : slab;
            covered = level.count * level.table;
        }
    }
    return lanes.reach <= slab && covered >= dense_bytes && covered - slab < dense_bytes ? slab : 0;
}
} // namespace

void CombineKernel::configure(const plan::ScatterPlan &plan, const plan::LoopNest &nest, const TableFacts &table)
{
    const auto    function = static_cast<int>(plan.function);
    const Element element  = element_of(plan.dst.data_type);
    _lanes.configure(plan, nest);
    _combine    = find_kernel<CombineBlocks>(operation_for(function, element));
    _fill       = find_kernel<FillBlocks>(nullptr);
    _identity   = identity_pattern(function, plan.dst.data_type);
    _drops_self = !plan.include_self && function != FUNCTION_UPDATE;
    choose_direct(plan, nest);

    const bool commutes = function != FUNCTION_UPDATE && !is_float(element) && !_drops_self;
    _split.configure(_lanes, nest, commutes, table.dense_bytes);
    _dense_bytes          = table.dense_bytes;
    const bool owns_slabs = _split.by == Split::By::cells || (_split.by == Split::By::nothing && _lanes.lane_count > 1);
    _slab_bytes           = owns_slabs && !table.in_place ? slab_bytes(_lanes, _dense_bytes) : 0;
    if (_split.by == Split::By::turns)
    {
        _merge = find_kernel<CombineBlocks>(operation_for(function == FUNCTION_SUB ? FUNCTION_ADD : function, element));
        _private_tables.resize((_split.parts - 1) * (_dense_bytes + private_gap));
    }

    const size_t lane_work = _slab_bytes + _lanes.lane_steps() * (_lanes.block + sizeof(uint64_t));
    set_range(_lanes.lane_count * _split.parts, lane_work / _split.parts,
              _split.parts_per_share == 1 ? IScheduler::StrategyHint::DYNAMIC : IScheduler::StrategyHint::STATIC);
}

void CombineKernel::choose_direct(const plan::ScatterPlan &plan, const plan::LoopNest &nest)
{
    const Line   &line       = _lanes.line;
    const size_t  index_size = data_size_from_type(plan.index_type);
    const Element element    = element_of(plan.dst.data_type);
    _direct                  = {};
    if (nest.axes.size() != 1 || nest.axes[0].stride != nest.block || line.stream_step != nest.block ||
        line.index_step != index_size || line.moves_table)
    {
        return;
    }
    if (plan.function == ScatterFunction::Update && sizeof(uint64_t) % nest.block == 0)
    {
        _direct = find_kernel<CombineDirect>({{FUNCTION_UPDATE, unsigned_element(nest.block)}, index_size});
    }
    else if (nest.block == size_of(element))
    {
        _direct = find_kernel<CombineDirect>({operation_for(static_cast<int>(plan.function), element), index_size});
    }
    _direct_limit = plan::plain_limit(plan.index_type, nest.axes[0].limit);
}

const char *CombineKernel::name() const
{
    return "Scatter";
}

void CombineKernel::copy_and_apply(FirstCopy *first_copy)
{
    _slab_copy = _slab_bytes != 0 ? first_copy : nullptr;
    if (first_copy != nullptr && _slab_copy == nullptr)
    {
        first_copy->copy_all();
    }
    _is_open.fill(false); // A scheduler that threw in the last run may have left some open.
    schedule();
    if (_split.by == Split::By::turns)
    {
        merge_private_tables();
    }
}

void CombineKernel::run_steps(size_t begin, size_t end, const ThreadInfo & /*info*/)
{
    const StandardFloatMode float_mode;
    size_t                  first = begin % _split.parts;
    for (Lanes::Cursor lane(_lanes.lanes, begin / _split.parts); begin < end;)
    {
        const size_t parts = std::min({_split.parts - first, _split.parts_per_share, end - begin});
        const Share  share = _split.share(first, first + parts);
        if (_slab_copy != nullptr)
        {
            const size_t slab = std::min(_slab_bytes, _dense_bytes - lane.table);
            _slab_copy->copy_slab(lane.table + std::min(share.cells.low, slab),
                                  lane.table + std::min(share.cells.high, slab));
        }
        uint8_t *cells = share.first_turn != 0 ? open_private_table(first) : _table + lane.table + share.first_byte;
        if ((_drops_self && !write_identity(lane, share, cells)) || !apply(lane, share, cells))
        {
            note_bad_index();
            return;
        }
        begin += parts;
        first += parts;
        if (first == _split.parts)
        {
            first = 0;
            lane.next();
        }
    }
}

bool CombineKernel::write_identity(const Lanes::Cursor &lane, const Share &share, uint8_t *cells) const
{
    Pairs         pairs;
    Lanes::Cursor turn(_lanes.turns, 0);
    for (size_t left = _lanes.turn_count; left > 0; --left, turn.next())
    {
        if (!_lanes.resolve(_indices + lane.index + turn.index, _lanes.steps(lane, turn), share.cells, pairs))
        {
            return false;
        }
        _fill(cells, pairs.offsets.data(), pairs.count, share.bytes, _identity);
    }
    return true;
}

bool CombineKernel::apply(const Lanes::Cursor &lane, const Share &share, uint8_t *cells) const
{
    Pairs         pairs;
    Lanes::Cursor turn(_lanes.turns, share.first_turn);
    const bool    goes_direct = _direct && share.cells.is_whole();
    for (size_t left = share.end_turn - share.first_turn; left > 0; --left, turn.next())
    {
        const uint8_t *indices = _indices + lane.index + turn.index;
        const uint8_t *updates = _stream + lane.stream + turn.stream + share.first_byte;
        size_t         steps   = _lanes.steps(lane, turn);
        if (goes_direct)
        {
            const size_t done = _direct(cells, _direct_limit, indices, updates, steps);
            if (done == steps)
            {
                continue;
            }
            indices += done * _lanes.line.index_step;
            updates += done * _lanes.line.stream_step;
            steps -= done;
        }
        if (!_lanes.resolve(indices, steps, share.cells, pairs))
        {
            return false;
        }
        _combine(cells, pairs.offsets.data(), updates, pairs.sources, pairs.count, share.bytes);
    }
    return true;
}

uint8_t *CombineKernel::open_private_table(size_t part)
{
    uint8_t *table = _private_tables.data() + (part - 1) * (_dense_bytes + private_gap);
    _fill(table, &at_start, size_t{1}, _dense_bytes, _identity);
    _is_open[part] = true;
    return table;
}

void CombineKernel::merge_private_tables()
{
    for (size_t part = 1; part < _split.parts; ++part)
    {
        if (_is_open[part])
        {
            const uint64_t source = (part - 1) * (_dense_bytes + private_gap);
            _merge(_table, &at_start, _private_tables.data(), &source, size_t{1}, _dense_bytes);
        }
    }
}
}}} // namespace arm_compute::sheaf::cpu
