#include "arm_compute/op/Scatter.h"

#include "src/cpu/scatter/ScatterRecipe.h"
#include "src/op/Call.h"
#include "src/plan/Inference.h"

namespace arm_compute { inline namespace sheaf { namespace op {
namespace {
template <typename Info, typename Use>
Status with_plan(const Info &info, const TensorView &src, const TensorView &updates, const TensorView &indices,
                 const TensorView &dst, const Use &use)
{
    return plan::status_of(
        [&]
        {
            const plan::Reporter   report = plan::reporter_of(info);
            const plan::TensorDesc table(report, "src", src);
            const Call<4>          call{{&src, &updates, &indices, &dst},
                                        {table,
                                         {report, "updates", updates},
                                         {report, "indices", indices},
                                &dst == &src ? table : plan::TensorDesc(report, "dst", dst)}};
            use(call, plan::plan_scatter(call.tensors[0], call.tensors[1], call.tensors[2], call.tensors[3], info));
        });
}
} // namespace

template <typename Info>
Status BasicScatter<Info>::infer(const TensorView &src, const TensorView &updates, const TensorView &indices,
                                 TensorView &dst) const
{
    return plan::status_of(
        [&]
        {
            const plan::Reporter   report = plan::reporter_of(_info);
            const plan::TensorDesc table  = input(report, "src", src);
            const plan::TensorDesc stream = input(report, "updates", updates);
            describe(dst, report, "dst",
                     plan::infer(report, table, stream, input(report, "indices", indices), _info).dst);
        });
}

template <typename Info>
Status BasicScatter<Info>::workspace_bytes(const TensorView &src, const TensorView &updates, const TensorView &indices,
                                           const TensorView &dst, unsigned int workers, size_t &bytes) const
{
    return with_plan(_info, src, updates, indices, dst, [&](const Call<4> &call, const plan::ScatterPlan &plan)
                     { bytes = call.workspace_bytes<cpu::ScatterRecipe>(plan, workers); });
}

template <typename Info>
Status BasicScatter<Info>::run(const TensorView &src, const TensorView &updates, const TensorView &indices,
                               const TensorView &dst, const Context &context) const
{
    return with_plan(_info, src, updates, indices, dst, [&](const Call<4> &call, const plan::ScatterPlan &plan)
                     { call.run<cpu::ScatterRecipe>(plan, context); });
}

// Without the mark here too, GCC hides these along with their infos.
template class SHEAF_API BasicScatter<ScatterSlicesInfo>;
template class SHEAF_API BasicScatter<ScatterElementsInfo>;
template class SHEAF_API BasicScatter<ScatterNDInfo>;
}}} // namespace arm_compute::sheaf::op
