#include "src/cpu/scatter/Scatter.h"

#include "src/cpu/index/IndexCheck.h"
#include "src/cpu/index/RepeatedRows.h"
#include "src/cpu/scatter/CombineKernel.h"
#include "src/cpu/scatter/MeanKernel.h"

#include <utility>
#include <vector>

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
std::unique_ptr<ScatterKernel> kernel_for(ScatterFunction function)
{
    if (function == ScatterFunction::Mean)
    {
        return std::make_unique<MeanKernel>();
    }
    return std::make_unique<CombineKernel>();
}

class Scatter final : public IOperator
{
public:
    Scatter(plan::ScatterPlan plan, const ITensor *src, const ITensor *updates, const ITensor *indices, ITensor *dst)
        : _operands(plan.report, {{"src", plan.zero_initialization ? nullptr : src, plan::Role::InputOrOutput},
                                  {"updates", updates, plan::Role::Input},
                                  {"indices", indices, plan::Role::Input},
                                  {"dst", dst, plan::Role::Output}}),
          _plan(std::move(plan)), _unread_src(_plan.zero_initialization ? src : nullptr),
          _kernel(kernel_for(_plan.function)), _row_kernel(kernel_for(_plan.function))
    {
        lay_out();
    }

    void run() override
    {
        _operands.bind(on_host,
                       [this](bool layout_changed)
                       {
                           if (layout_changed)
                           {
                               lay_out();
                           }
                       });
        const uint8_t *indices    = first_byte(_operands, index_operand);
        uint8_t       *dst        = first_byte(_operands, dst_operand);
        FirstCopy     *first_copy = _operands.in_place() ? nullptr : &_first_copy;
        _first_copy.bind(first_byte(_operands, src_operand), dst);
        if (_updates_nothing)
        {
            _check.require_valid(indices);
            if (first_copy != nullptr)
            {
                first_copy->copy_all();
            }
            return;
        }

        const bool by_rows = _rows_may_repeat && _repeated_rows.holds_for(indices, _row_indices.data());
        if (overwrites_src() && !(by_rows && _row_kernel->accepts(_row_indices.data())))
        {
            _check.require_valid(indices);
        }
        ScatterKernel &kernel = by_rows ? *_row_kernel : *_kernel;
        if (!kernel.scatter(first_copy, dst, by_rows ? _row_indices.data() : indices,
                            first_byte(_operands, update_operand)))
        {
            _check.throw_first_bad(indices);
        }
    }

private:
    static constexpr size_t src_operand    = 0;
    static constexpr size_t update_operand = 1;
    static constexpr size_t index_operand  = 2;
    static constexpr size_t dst_operand    = 3;

    /// If so, a bad index must be found before anything is written.
    bool overwrites_src() const
    {
        return _operands.in_place() || (_unread_src != nullptr && _unread_src->buffer() != nullptr &&
                                        _unread_src->buffer() + _unread_src->info()->offset_first_element_in_bytes() ==
                                            first_byte(_operands, dst_operand));
    }

    void lay_out()
    {
        const ITensorInfo   &indices = *_operands.tensor(index_operand)->info();
        const ITensorInfo   &dst     = *_operands.tensor(dst_operand)->info();
        const plan::LoopNest nest    = plan::loop_nest(_plan, dst, indices, *_operands.tensor(update_operand)->info());
        _check.configure(_plan, indices);
        _first_copy.configure(_plan, plan::info_of(_operands.tensor(src_operand)), dst);
        // In an empty dst, no index has a position.
        _updates_nothing = nest.empty() || dst.tensor_shape().total_size() == 0;
        if (_updates_nothing)
        {
            return;
        }
        const TableFacts table{_first_copy.dense_bytes(), _operands.in_place()};
        _kernel->configure(_plan, nest, table);
        _rows_may_repeat = _repeated_rows.configure(nest, _plan.index_type);
        if (_rows_may_repeat)
        {
            _row_indices.resize(_repeated_rows.packed_bytes());
            _row_kernel->configure(_plan, _repeated_rows.packed(), table);
        }
    }

    bool                           _updates_nothing = false;
    bool                           _rows_may_repeat = false;
    plan::Operands                 _operands;
    plan::ScatterPlan              _plan;
    const ITensor                 *_unread_src;
    std::unique_ptr<ScatterKernel> _kernel;
    std::unique_ptr<ScatterKernel> _row_kernel;
    FirstCopy                      _first_copy;
    RepeatedRows                   _repeated_rows;
    std::vector<uint8_t>           _row_indices;
    IndexCheck                     _check;
};
} // namespace

std::unique_ptr<IOperator> make_scatter(const plan::ScatterPlan &plan, const ITensor *src, const ITensor *updates,
                                        const ITensor *indices, ITensor *dst)
{
    plan.dst.fill_in(*dst->info());
    return std::make_unique<Scatter>(plan, src, updates, indices, dst);
}
}}} // namespace arm_compute::sheaf::cpu
