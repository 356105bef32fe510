#include "src/cpu/scatter/GeneralScatter.h"

#include "src/cpu/FloatMode.h"
#include "src/cpu/index/OneIndex.h"
#include "src/cpu/scatter/Elements.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
/// The offsets of a list of one block.
constexpr uint64_t at_start = 0;

/// Shorter rows are better resolved many at a time.
constexpr size_t shortest_direct_row = 8;

/// Keeps two threads' private tables off each other's cache lines, and off those that the hardware fetches with them.
size_t private_stride(size_t table_bytes)
{
    return Resources::in_whole_lines(table_bytes) + 4 * cache_line;
}

/// The bytes of table under each partition, if they lie side by side and leave nothing out. Otherwise 0.
size_t slab_bytes(const Partitions &partitions, size_t dense_bytes)
{
    if (partitions.count == 1)
        return dense_bytes;
    size_t slab    = 0;
    size_t covered = 0;
    for (const plan::Loop &level : partitions.owning_loops)
    {
        if (level.count == 1)
            continue;
        if (slab != 0 && level.table != covered)
            return 0;
        slab    = slab == 0 ? level.table : slab;
        covered = level.count * level.table;
    }
    return partitions.reach <= slab && covered >= dense_bytes && covered - slab < dense_bytes ? slab : 0;
}
} // namespace

GeneralScatter::GeneralScatter(const plan::ScatterPlan &plan, const plan::LoopNest &nest, size_t dense_bytes, Isa isa)
    : _partitions(nest), _resolver(nest, _partitions.run.index_step(), isa),
      _keep(find_kernel<KeepRange>(isa, nullptr)), _fill(find_kernel<FillBlocks>(isa, nullptr))
{
    const auto     function = static_cast<int>(plan.function);
    const DataType type     = plan.dst.data_type;
    const bool     replaces = function == FUNCTION_UPDATE;
    _combine                = find_kernel<CombineBlocks>(isa, operation_for(function, type));
    _merge                  = operation_for(function == FUNCTION_SUB ? FUNCTION_ADD : function, type);
    _identity               = identity_pattern(function, type);
    _drops_self             = !plan.include_self && !replaces;
    _private_bytes          = replaces || is_float(type) || _drops_self ? 0 : dense_bytes;

    const IndexRun   &run        = _partitions.run;
    const size_t      index_size = plan::size_of(nest.index_type);
    const plan::Loop &row        = run.folded[0];
    const bool        has_rows = run.folded.size() == 1 || (run.folded.size() == 2 && row.count >= shortest_direct_row);
    const bool        is_list  = has_rows && nest.axes.size() == 1 && nest.axes[0].stride == nest.block &&
                         row.stream == nest.block && row.index == index_size && (row.table == 0 || row.count == 1);
    if (is_list && (replaces ? sizeof(uint64_t) % nest.block == 0 : nest.block == plan::size_of(type)))
    {
        const Operation operation =
            replaces ? Operation{function, unsigned_element(nest.block)} : operation_for(function, type);
        _direct                = find_kernel<CombineDirect>(isa, {operation, index_size});
        const plan::Loop &rows = run.folded.back();
        _rows                  = {plain_axis(nest, nest.axes[0]), rows.table, rows.index, rows.stream};
    }
}

size_t GeneralScatter::workspace_bytes(const plan::LoopNest &nest, const Resources &resources) const
{
    const Split split(_partitions, nest, _private_bytes, resources);
    return split.by == Split::By::chunks ? Resources::workspace_for((split.parts - 1) * private_stride(_private_bytes))
                                         : 0;
}

bool GeneralScatter::scatter(const plan::LoopNest &nest, const ScatterPointers &first, const InitDst *init,
                             Run &run) const
{
    Split          split(_partitions, nest, _private_bytes, run);
    const size_t   stride = private_stride(_private_bytes);
    uint8_t *const tables = split.by == Split::By::chunks ? run.take((split.parts - 1) * stride) : nullptr;
    if (split.by == Split::By::chunks && tables == nullptr)
        split = Split(_partitions, nest, 0, run);
    if (split.by != Split::By::nothing)
        run.note(split.by == Split::By::cells     ? Strategy::by_cells
                 : split.by == Split::By::columns ? Strategy::by_columns
                                                  : Strategy::private_tables);

    // A step that owns a slab of dst copies it just before it updates it.
    const bool   owns_slabs = split.by == Split::By::cells || (split.by == Split::By::nothing && _partitions.count > 1);
    const size_t dense_bytes = init == nullptr ? 0 : init->dense_bytes();
    const size_t slab        = owns_slabs && dense_bytes != 0 ? slab_bytes(_partitions, dense_bytes) : 0;
    if (slab != 0)
        run.note(Strategy::slab_copy);
    else if (init != nullptr)
        init->copy_all(run);

    const auto scatter_parts = [&](size_t begin, size_t end, uint8_t * /*scratch*/)
    {
        const StandardFloatMode float_mode;
        UpdateReader            reader(_partitions.run, _resolver, _keep);
        size_t                  part = begin % split.parts;
        for (Partitions::Cursor partition(_partitions.owning_loops, begin / split.parts); begin < end; ++begin)
        {
            const Share     share = split.share(part);
            ScatterPointers at    = first + partition + plan::Loop{1, share.first_byte, 0, share.first_byte};
            if (slab != 0)
            {
                const uint64_t bytes = std::min(slab, dense_bytes - partition.table);
                init->copy_slab(partition.table + std::min(share.cells.low, bytes),
                                partition.table + std::min(share.cells.high, bytes));
            }
            if (tables != nullptr && part != 0)
            {
                at.table = tables + (part - 1) * stride;
                _fill(at.table, &at_start, size_t{1}, _private_bytes, _identity);
            }
            if (!apply(reader, partition, at, share, run))
                return false;
            if (++part == split.parts)
            {
                part = 0;
                partition.next();
            }
        }
        return true;
    };
    const size_t cost = slab + _partitions.updates() * (_partitions.block + sizeof(uint64_t));
    if (!run.share({_partitions.count * split.parts, cost / split.parts}, scatter_parts))
        return false;
    for (size_t part = 1; tables != nullptr && part < split.parts; ++part)
        find_kernel<CombineBlocks>(run.traits.isa, _merge)(first.table, &at_start, tables + (part - 1) * stride,
                                                           &at_start, size_t{1}, _private_bytes);
    return true;
}

bool GeneralScatter::apply(UpdateReader &reader, const Partitions::Cursor &partition, const ScatterPointers &at,
                           const Share &share, const Run &run) const
{
    // Without include_self, every cell that takes an update first gets the identity.
    Partitions::Cursor chunk(_partitions.ordered_loops, share.first_chunk);
    for (size_t left = _drops_self ? _partitions.chunks : 0; left > 0; --left, chunk.next())
    {
        if (!reader.read(at.indices + chunk.index, _partitions.steps(partition, chunk), share.cells))
            return false;
        _fill(at.table, reader.offsets, reader.count, share.bytes, _identity);
    }

    const auto apply_generally = [&](const ScatterPointers &first, size_t steps)
    {
        if (steps == 0)
            return true;
        run.note(Strategy::general);
        if (!reader.read(first.indices, steps, share.cells))
            return false;
        _combine(first.table, reader.offsets, first.stream, reader.sources, reader.count, share.bytes);
        return true;
    };
    const plan::Loop &column = _partitions.run.folded[0], &row = _partitions.run.folded.back();
    const bool        goes_direct = _direct && share.cells.is_whole();
    for (size_t left = share.end_chunk - share.first_chunk; left > 0; --left, chunk.next())
    {
        const ScatterPointers first  = at + chunk;
        const size_t          steps  = _partitions.steps(partition, chunk);
        const size_t          length = std::min(column.count, steps);
        const size_t          done =
            goes_direct ? _direct(_rows, first.table, first.indices, first.stream, length, steps / length) : 0;
        if (done != 0)
            run.note(Strategy::direct);
        if (done == steps)
            continue;
        // From an index that the direct kernel cannot take, the rest of its row and then of the chunk is resolved.
        const size_t begun = (done + length - 1) / length;
        if (!apply_generally(first + row.times(done / length) + column.times(done % length), begun * length - done) ||
            !apply_generally(first + row.times(begun), steps - begun * length))
            return false;
    }
    return true;
}
}}} // namespace arm_compute::sheaf::cpu
