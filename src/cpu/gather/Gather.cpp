#include "src/cpu/gather/Gather.h"

#include "src/cpu/gather/ColumnGather.h"
#include "src/cpu/gather/RowGather.h"
#include "src/cpu/gather/ShuffleGather.h"
#include "src/cpu/index/IndexCheck.h"

#include <utility>

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
/// Tries the passes that suit its layout, fastest first. The last is the general one.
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
        for (GatherPass *pass : _passes)
        {
            if (pass->gather(first_byte(_operands, src_operand), first_byte(_operands, index_operand),
                             first_byte(_operands, dst_operand)))
                return;
        }
        const uint8_t *indices = first_byte(_operands, index_operand);
        if (!_passes.empty())
        {
            _check.throw_first_bad(indices);
        }
        _check.require_valid(indices);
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
        _passes = {};
        if (nest.empty())
        {
            return;
        }
        if (_by_rows.configure_rows(_plan, nest))
        {
            _passes.push_back(&_by_rows);
        }
        if (_by_shuffles.configure(_plan, nest))
        {
            _passes.push_back(&_by_shuffles);
        }
        const std::optional<DirectNest> direct = DirectNest::of(nest, _plan.index_type);
        if (direct && _by_columns.configure(*direct))
        {
            _passes.push_back(&_by_columns);
        }
        else if (direct && _directly.configure(*direct))
        {
            _passes.push_back(&_directly);
        }
        _general.configure(_plan, nest);
        _passes.push_back(&_general);
    }

    plan::FixedVector<GatherPass *> _passes; ///< None if the output is empty.
    plan::Operands                  _operands;
    plan::IndexPlan                 _plan;
    DirectGather                    _directly;
    ColumnGather                    _by_columns;
    ShuffleGather                   _by_shuffles;
    RowGather                       _by_rows;
    GatherKernel                    _general;
    IndexCheck                      _check;
};
} // namespace

std::unique_ptr<IOperator> make_gather(const plan::IndexPlan &plan, const ITensor *src, const ITensor *indices,
                                       ITensor *dst)
{
    plan.dst.fill_in(*dst->info());
    return std::make_unique<Gather>(plan, src, indices, dst);
}
}}} // namespace arm_compute::sheaf::cpu
