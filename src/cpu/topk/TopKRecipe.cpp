#include "src/cpu/topk/TopKRecipe.h"

#include "src/cpu/Odometer.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
constexpr size_t src = 0, values = 1, indices = 2;

/// The innermost loop over rows, unless the rows are short and another loop fills more lanes of a network.
size_t level_of_tiles(const plan::TopKPlan &plan, const plan::Loops &rows, size_t element_size)
{
    // In quarters of the lanes of its tiles. Rows that lie side by side need no packing, which makes up for idle lanes.
    const auto fill = [&](const plan::Loop &loop)
    {
        const size_t quarters  = 4 * loop.count / (loop.in_groups_of(tile_width).count * tile_width);
        const bool   has_lines = loop.table == element_size && quarters * plan.length >= 2 * tile_width;
        return has_lines ? 4 : std::min<size_t>(quarters, 3);
    };
    if (plan.length > RankTile::longest || plan.k > RankTile::largest_k)
        return 0;
    return std::max_element(rows.begin(), rows.end(),
                            [&](const plan::Loop &a, const plan::Loop &b) { return fill(a) < fill(b); }) -
           rows.begin();
}
} // namespace

TopKRecipe::TopKRecipe(const plan::TopKPlan &plan, const plan::TensorDesc *tensors, const CpuTraits &traits,
                       bool is_lean)
    : _plan(plan)
{
    if (tensors[indices].span == 0)
        return;
    const plan::RowNest nest = plan::row_nest(plan, tensors[src], tensors[values], tensors[indices]);
    _tiles                   = nest.rows;
    if (_tiles.empty())
        _tiles.push_back({});
    _tile_level        = level_of_tiles(plan, _tiles, tensors[src].element_size);
    plan::Loop &across = _tiles[_tile_level];
    across = across.in_groups_of(_selector.emplace(RowFormat(plan, nest.along, across), traits, is_lean).width());
}

Work TopKRecipe::tile_work() const
{
    constexpr size_t cost_per_winner = 256;

    const RowFormat &format = _selector->format();
    return {plan::iterations(_tiles),
            _selector->width() * (format.length * format.kind.size + format.k * cost_per_winner),
            _selector->scratch_bytes()};
}

Work TopKRecipe::block_work() const
{
    const RowSelector &rows = _selector->row_selector();
    return {plan::iterations(_tiles) * rows.blocks(), rows.block_length() * _selector->format().kind.size,
            rows.is_dense() ? 0 : _selector->scratch_bytes()};
}

size_t TopKRecipe::shared_maxima_bytes(const Resources &resources) const
{
    const size_t rows   = plan::iterations(_tiles);
    const size_t blocks = _selector->width() == 1 ? _selector->row_selector().blocks() : 0;
    const bool   shares = blocks != 0 && rows < 4 * resources.workers && resources.workers_for(block_work()) > 1;
    return shares ? rows * blocks * _selector->format().kind.size : 0;
}

size_t TopKRecipe::workspace_bytes(const Resources &resources) const
{
    if (!_selector)
        return 0;
    const size_t maxima = shared_maxima_bytes(resources);
    return saturating_add(
        Resources::workspace_for(maxima),
        std::max(resources.workspace_for(tile_work()), maxima == 0 ? 0 : resources.workspace_for(block_work())));
}

void TopKRecipe::run(Run &run) const
{
    if (!_selector)
        return;
    if (run.has_room_for(_selector->scratch_bytes()))
        return select(run);
    const TopKRecipe lean(_plan, run.tensors, run.traits, true);
    run.require_room_for(lean._selector->scratch_bytes(), _plan.report);
    lean.select(run);
}

const uint8_t *TopKRecipe::share_block_maxima(Run &run) const
{
    const size_t bytes = shared_maxima_bytes(run);
    if (bytes == 0 || run.room() < workspace_bytes(run))
        return nullptr;
    uint8_t *const     maxima      = run.take(bytes);
    const RowFormat   &format      = _selector->format();
    const RowSelector &rows        = _selector->row_selector();
    const auto         find_maxima = [&](size_t begin, size_t end, uint8_t *scratch)
    {
        for (Odometer row(_tiles, begin / rows.blocks()); begin < end; row.next())
        {
            const size_t first = begin % rows.blocks();
            const size_t count = std::min(rows.blocks() - first, end - begin);
            rows.find_block_maxima(maxima + begin * format.kind.size,
                                   run.data(src) + row.table + first * rows.block_length() * format.along.src,
                                   format.along.src, count, scratch);
            begin += count;
        }
        return true;
    };
    run.note(Strategy::shared_rows);
    run.share(block_work(), find_maxima);
    return maxima;
}

void TopKRecipe::select(Run &run) const
{
    const uint8_t *const    maxima       = share_block_maxima(run);
    const RowFormat        &format       = _selector->format();
    const size_t            maxima_bytes = _selector->row_selector().blocks() * format.kind.size;
    const size_t            width        = _selector->width();
    const plan::TensorDesc &desc         = run.tensors[src];
    const auto              select_tiles = [&](size_t begin, size_t end, uint8_t *scratch)
    {
        TileSelector::Worker worker{run, scratch,
                                    desc.is_nested && desc.is_dense() ? run.data(src) + desc.span : nullptr};
        for (Odometer tile(_tiles, begin); begin < end; ++begin, tile.next())
        {
            _selector->select(
                {run.data(src) + tile.table, run.data(values) + tile.stream, run.data(indices) + tile.index},
                std::min(width, format.across.count - tile.counter(_tile_level) * width),
                maxima == nullptr ? nullptr : maxima + begin * maxima_bytes, worker);
        }
        return true;
    };
    run.share(tile_work(), select_tiles);
}
}}} // namespace arm_compute::sheaf::cpu
