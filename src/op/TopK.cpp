#include "arm_compute/op/TopK.h"

#include "src/cpu/topk/TopKRecipe.h"
#include "src/op/Call.h"
#include "src/plan/Inference.h"

namespace arm_compute { inline namespace sheaf { namespace op {
namespace {
template <typename Use>
Status with_plan(const TopKInfo &info, const TensorView &src, const TensorView &values, const TensorView &indices,
                 const Use &use)
{
    return plan::status_of(
        [&]
        {
            const plan::Reporter report = plan::reporter_of(info);
            const Call<3>        call{{&src, &values, &indices},
                                      {{report, "src", src}, {report, "values", values}, {report, "indices", indices}}};
            use(call, plan::plan_top_k(call.tensors[0], call.tensors[1], call.tensors[2], info));
        });
}
} // namespace

Status TopK::infer(const TensorView &src, TensorView &values, TensorView &indices) const
{
    return plan::status_of(
        [&]
        {
            const plan::Reporter report = plan::reporter_of(_info);
            TopKInfo             info   = _info;
            if (info.index_type() == DataType::UNKNOWN)
                info.index_type(indices.type);
            const plan::InferredTopK inferred = plan::infer(report, input(report, "src", src), info);
            describe(indices, report, "indices", inferred.indices);
            describe(values, report, "values", inferred.values);
        });
}

Status TopK::workspace_bytes(const TensorView &src, const TensorView &values, const TensorView &indices,
                             unsigned int workers, size_t &bytes) const
{
    return with_plan(_info, src, values, indices, [&](const Call<3> &call, const plan::TopKPlan &plan)
                     { bytes = call.workspace_bytes<cpu::TopKRecipe>(plan, workers); });
}

Status TopK::run(const TensorView &src, const TensorView &values, const TensorView &indices,
                 const Context &context) const
{
    return with_plan(_info, src, values, indices, [&](const Call<3> &call, const plan::TopKPlan &plan)
                     { call.run<cpu::TopKRecipe>(plan, context); });
}
}}} // namespace arm_compute::sheaf::op
