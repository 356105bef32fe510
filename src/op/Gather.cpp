#include "arm_compute/op/Gather.h"

#include "src/cpu/gather/GatherRecipe.h"
#include "src/op/Call.h"
#include "src/plan/Inference.h"

namespace arm_compute { inline namespace sheaf { namespace op {
namespace {
template <typename Info, typename Use>
Status with_plan(const Info &info, const TensorView &src, const TensorView &indices, const TensorView &dst,
                 const Use &use)
{
    return plan::status_of(
        [&]
        {
            const plan::Reporter report = plan::reporter_of(info);
            const Call<3>        call{{&src, &indices, &dst},
                                      {{report, "src", src}, {report, "indices", indices}, {report, "dst", dst}}};
            use(call, plan::plan_gather(call.tensors[0], call.tensors[1], call.tensors[2], info));
        });
}
} // namespace

template <typename Info>
Status BasicGather<Info>::infer(const TensorView &src, const TensorView &indices, TensorView &dst) const
{
    return plan::status_of(
        [&]
        {
            const plan::Reporter   report = plan::reporter_of(_info);
            const plan::TensorDesc table  = input(report, "src", src);
            describe(dst, report, "dst", plan::infer(report, table, input(report, "indices", indices), _info).dst);
        });
}

template <typename Info>
Status BasicGather<Info>::workspace_bytes(const TensorView &src, const TensorView &indices, const TensorView &dst,
                                          unsigned int workers, size_t &bytes) const
{
    return with_plan(_info, src, indices, dst, [&](const Call<3> &call, const plan::IndexPlan &plan)
                     { bytes = call.workspace_bytes<cpu::GatherRecipe>(plan, workers); });
}

template <typename Info>
Status BasicGather<Info>::run(const TensorView &src, const TensorView &indices, const TensorView &dst,
                              const Context &context) const
{
    return with_plan(_info, src, indices, dst, [&](const Call<3> &call, const plan::IndexPlan &plan)
                     { call.run<cpu::GatherRecipe>(plan, context); });
}

// Without the mark here too, GCC hides these along with their infos.
template class SHEAF_API BasicGather<GatherInfo>;
template class SHEAF_API BasicGather<GatherElementsInfo>;
template class SHEAF_API BasicGather<GatherNDInfo>;
}}} // namespace arm_compute::sheaf::op
