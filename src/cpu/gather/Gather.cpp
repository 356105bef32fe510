#include "src/cpu/gather/Gather.h"

#include "src/cpu/gather/GatherKernel.h"
#include "src/cpu/index/IndexCheck.h"
#include "src/cpu/index/RepeatedRows.h"

#include <utility>

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
class Gather final : public IOperator
{
public:
    Gather(plan::IndexPlan plan, const ITensor *src, const ITensor *indices, ITensor *dst)
        : _operands(plan.report, {{"src", src, plan::Role::Input},
                                  {"indices", indices, plan::Role::Input},
                                  {"dst", dst, plan::Role::Output}}),
          _plan(std::move(plan))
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
        const uint8_t *indices = first_byte(_operands, index_operand);
        if (_moves_nothing)
        {
            _check.require_valid(indices);
            return;
        }
        GatherKernel &kernel = _rows_may_repeat && _repeated_rows.holds_for(indices) ? _row_kernel : _kernel;
        if (!kernel.gather(first_byte(_operands, src_operand), indices, first_byte(_operands, dst_operand)))
        {
            _check.throw_first_bad(indices);
        }
    }

private:
    static constexpr size_t src_operand   = 0;
    static constexpr size_t index_operand = 1;
    static constexpr size_t dst_operand   = 2;

    void lay_out()
    {
        const ITensorInfo   &indices = *_operands.tensor(index_operand)->info();
        const plan::LoopNest nest    = plan::loop_nest(_plan, *_operands.tensor(src_operand)->info(), indices,
                                                       *_operands.tensor(dst_operand)->info());
        _check.configure(_plan, indices);
        _moves_nothing   = nest.empty();
        _rows_may_repeat = _repeated_rows.configure(nest, _plan.index_type);
        if (!_moves_nothing)
        {
            _kernel.configure(_plan, nest);
        }
        if (_rows_may_repeat)
        {
            _row_kernel.configure(_plan, _repeated_rows.collapsed());
        }
    }

    bool            _moves_nothing   = false;
    bool            _rows_may_repeat = false;
    plan::Operands  _operands;
    plan::IndexPlan _plan;
    GatherKernel    _kernel;
    GatherKernel    _row_kernel;
    RepeatedRows    _repeated_rows;
    IndexCheck      _check;
};
} // namespace

std::unique_ptr<IOperator> make_gather(const plan::IndexPlan &plan, const ITensor *src, const ITensor *indices,
                                       ITensor *dst)
{
    plan.dst.fill_in(*dst->info());
    return std::make_unique<Gather>(plan, src, indices, dst);
}
}}} // namespace arm_compute::sheaf::cpu
