#include "src/plan/TopKPlan.h"

#include "src/plan/Inference.h"

namespace arm_compute { inline namespace sheaf { namespace plan {
TopKPlan plan_top_k(const TensorDesc &src, const TensorDesc &values, const TensorDesc &indices, const TopKInfo &info)
{
    const Reporter report = reporter_of(info);
    check_input(report, "src", src);
    TopKInfo options = info;
    if (options.index_type() == DataType::UNKNOWN)
    {
        options.index_type(indices.data_type);
    }
    const InferredTopK inferred = infer(report, src, options);
    const TopKPlan     plan{report,
                        inferred.axis,
                        src.shape.extent(inferred.axis),
                        static_cast<size_t>(info.k()),
                        info.largest(),
                            {inferred.values, src.info},
                            {inferred.indices}};
    if (values.is_given)
    {
        match_output(report, "values", values, plan.values);
    }
    if (values.info != nullptr && values.info == indices.info)
    {
        report.refuse({"values and indices are one tensor, but must be two"});
    }
    match_output(report, "indices", indices, plan.indices);
    return plan;
}

RowNest row_nest(const TopKPlan &plan, const TensorDesc &src, const TensorDesc &values, const TensorDesc &indices)
{
    RowNest nest;
    for (size_t dim = 0; dim < src.shape.rank(); ++dim)
    {
        const Loop loop{src.shape.extent(dim), src.strides[dim], indices.strides[dim], values.strides[dim]};
        if (dim == plan.axis)
        {
            nest.along = loop;
        }
        else
        {
            add_outer_loop(nest.rows, loop);
        }
    }
    return nest;
}
}}} // namespace arm_compute::sheaf::plan
