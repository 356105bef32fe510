#include "src/cpu/topk/TopK.h"

#include "src/cpu/topk/TopKKernel.h"

#include <utility>

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
class TopK final : public IOperator
{
public:
    TopK(plan::TopKPlan plan, const ITensor *src, ITensor *values, ITensor *indices)
        : _operands(plan.report, {{"src", src, plan::Role::Input},
                                  {"values", values, plan::Role::Output},
                                  {"indices", indices, plan::Role::Output}}),
          _plan(std::move(plan)), _is_empty(_plan.indices.shape.total_size() == 0)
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
        if (!_is_empty)
        {
            _kernel.select({first_byte(_operands, src_operand), first_byte(_operands, value_operand),
                            first_byte(_operands, index_operand)});
        }
    }

private:
    static constexpr size_t src_operand   = 0;
    static constexpr size_t value_operand = 1;
    static constexpr size_t index_operand = 2;

    void lay_out()
    {
        if (!_is_empty)
        {
            _kernel.configure(_plan, plan::row_nest(_plan, *_operands.tensor(src_operand)->info(),
                                                    plan::info_of(_operands.tensor(value_operand)),
                                                    *_operands.tensor(index_operand)->info()));
        }
    }

    plan::Operands _operands;
    plan::TopKPlan _plan;
    bool           _is_empty;
    TopKKernel     _kernel;
};
} // namespace

std::unique_ptr<IOperator> make_top_k(const plan::TopKPlan &plan, const ITensor *src, ITensor *values, ITensor *indices)
{
    if (values != nullptr)
    {
        plan.values.fill_in(*values->info());
    }
    plan.indices.fill_in(*indices->info());
    return std::make_unique<TopK>(plan, src, values, indices);
}
}}} // namespace arm_compute::sheaf::cpu
