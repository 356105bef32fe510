#include "src/cpu/fused/DequantizeRecipe.h"

#include "src/cpu/FloatMode.h"
#include "src/cpu/Odometer.h"
#include "src/cpu/index/IndexCheck.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
/// Writes rows of dst: straight from a decoder where one gives that type and those strides, or else by way of F32 in
/// L1.
class RowWriter
{
public:
    RowWriter(const plan::LookupPlan &plan, size_t dst_row, const Run &run)
        : _table(table_of(plan, run)), _run(run), _type(plan.dst.data_type), _dst_row(dst_row),
          _dst_step(matrix_of<uint8_t>(run, At::dst_at).step), _ahead(picks_ahead(_table, _table.width))
    {
        if (_type != DataType::BFLOAT16 && _dst_step == run.tensors[At::dst_at].element_size)
            _direct = find_decoder(run, _table, _table.width, _type == DataType::F16);
        run.note(_direct ? Strategy::direct : Strategy::decoded_first);
    }

    void write(const uint64_t *rows, size_t count, uint8_t *dst) const
    {
        if (_direct)
            _direct(_table, rows, count, _ahead, Columns{0, _table.width}, dst, _dst_row);
        else
            write_in_tiles(rows, count, dst);
    }

    void write_with_holes(const uint64_t *rows, size_t count, uint8_t *dst) const
    {
        for (size_t first = 0, length = 0; first < count; first += length)
        {
            const bool is_hole = rows[first] == hole;
            for (length = 1; first + length < count && (rows[first + length] == hole) == is_hole;)
                ++length;
            write_some(is_hole ? nullptr : rows + first, length, dst + first * _dst_row);
        }
    }

private:
    static constexpr size_t tile_values = 2048;

    void write_some(const uint64_t *rows, size_t count, uint8_t *dst) const
    {
        return rows != nullptr ? write(rows, count, dst) : write_in_tiles(nullptr, count, dst);
    }

    /// Without `rows`, it writes zeros.
    [[gnu::noinline]] void write_in_tiles(const uint64_t *rows, size_t count, uint8_t *dst) const
    {
        alignas(cache_line) uint8_t tile[tile_values * sizeof(float)];
        const auto                  store = find_store(_run.traits.isa, _type);
        for (size_t column = 0; column < _table.width; column += tile_values)
        {
            const Columns columns{column, std::min(tile_values, _table.width - column)};
            const auto    decode   = find_decoder(_run, _table, columns.count);
            const size_t  together = tile_values / columns.count;
            if (rows == nullptr)
                std::fill_n(tile, std::min(together, count) * columns.count * sizeof(float), 0);
            for (size_t first = 0; first < count; first += together)
            {
                const size_t some = std::min(together, count - first);
                if (rows != nullptr)
                    decode(_table, rows + first, some, _ahead, columns, tile, columns.count * sizeof(float));
                store(tile, columns.count, some,
                      Matrix<uint8_t>{dst + first * _dst_row + column * _dst_step, _dst_row, _dst_step});
            }
        }
    }

    TableRows          _table;
    const Run         &_run;
    DataType           _type;
    size_t             _dst_row;
    size_t             _dst_step;
    size_t             _ahead;
    Kernel<DecodeRows> _direct;
};
} // namespace

DequantizeRecipe::DequantizeRecipe(const plan::LookupPlan &plan, const plan::TensorDesc *tensors,
                                   const CpuTraits &traits)
    : _plan(plan), _indices(traits.isa, plan)
{
    for (size_t dim = 0; dim < plan.index_shape.rank(); ++dim)
    {
        plan::add_outer_loop(_outer, {plan.index_shape.extent(dim), 0, tensors[At::indices_at].strides[dim],
                                      tensors[At::dst_at].strides[dim + 1]});
    }
    if (!_outer.empty())
        _inner = _outer.take(0);
}

void DequantizeRecipe::run(Run &run) const
{
    const plan::TensorDesc &indices = run.tensors[At::indices_at];
    const auto decode  = [&](size_t begin, size_t end, uint8_t  */*scratch*/) { return decode_picks(begin, end, run); };
    const bool is_done = run.tensors[At::dst_at].span == 0
                             ? all_indices_valid(plan::index_nest(_plan, indices), run.data(At::indices_at), run)
                             : run.share({_plan.picks(), _plan.width() * sizeof(float)}, decode);
    if (!is_done)
        refuse_first_bad_index(_plan, indices, run.data(At::indices_at));
}

bool DequantizeRecipe::decode_picks(size_t begin, size_t end, const Run &run) const
{
    const StandardFloatMode mode;
    const RowWriter         writer(_plan, _inner.stream, run);
    Offsets                 rows;
    size_t                  first = begin % _inner.count;
    for (Odometer at(_outer, begin / _inner.count); begin < end; at.next(), first = 0)
    {
        const List indices(run.data(At::indices_at) + at.index, run.tensors[At::indices_at].element_size, _inner.index);
        while (first < _inner.count && begin < end)
        {
            const size_t   count   = std::min({window_picks, _inner.count - first, end - begin});
            const Resolved outcome = _indices.resolve_ahead(indices, first, count, _inner.count - first, rows.data());
            uint8_t *const dst     = run.data(At::dst_at) + at.stream + first * _inner.stream;
            if (outcome == Resolved::BadIndex)
                return false;
            if (outcome == Resolved::All)
                writer.write(rows.data(), count, dst);
            else
                writer.write_with_holes(rows.data(), count, dst);
            first += count;
            begin += count;
        }
    }
    return true;
}
}}} // namespace arm_compute::sheaf::cpu
