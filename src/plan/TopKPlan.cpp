#include "src/plan/TopKPlan.h"

#include "src/plan/Inference.h"

namespace arm_compute { inline namespace sheaf { namespace plan {
TopKPlan plan_top_k(const ITensorInfo *src, const ITensorInfo *values, const ITensorInfo *indices, const TopKInfo &info)
{
    const Reporter    report  = reporter_of(info);
    const PartialInfo rows    = describe_input(report, "src", src, Ranks::Declared);
    TopKInfo          options = info;
    if (options.index_type() == DataType::UNKNOWN && indices != nullptr)
    {
        options.index_type(indices->data_type());
    }
    const InferredTopK inferred = infer(report, rows, options);

    Output best{inferred.values.shape.to_tensor_shape(), rows.data_type, src->quantization_info()};
    if (values != nullptr)
    {
        match_output(report, "values", values, inferred.values, best.quantization, Ranks::Declared);
    }
    if (values != nullptr && values == indices)
    {
        report.refuse({"values and indices are one tensor, but must be two"});
    }
    return {report,
            inferred.axis,
            src->tensor_shape()[inferred.axis],
            static_cast<size_t>(info.k()),
            info.largest(),
            std::move(best),
            match_output(report, "indices", indices, inferred.indices, QuantizationInfo(), Ranks::Declared)};
}

RowNest row_nest(const TopKPlan &plan, const ITensorInfo &src, const ITensorInfo *values, const ITensorInfo &indices)
{
    RowNest nest;
    for (size_t dim = 0; dim < src.tensor_shape().rank(); ++dim)
    {
        const Loop loop{src.tensor_shape()[dim], src.strides_in_bytes()[dim], indices.strides_in_bytes()[dim],
                        values == nullptr ? 0 : values->strides_in_bytes()[dim]};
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
