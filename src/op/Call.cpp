#include "src/op/Call.h"

#include "src/plan/OperandRules.h"
#include "src/plan/TensorRules.h"
#include "src/plan/TypeFacts.h"

namespace arm_compute { inline namespace sheaf { namespace op {
plan::TensorDesc input(const plan::Reporter &report, const char *name, const TensorView &view)
{
    const plan::TensorDesc tensor(report, name, view);
    plan::check_input(report, name, tensor);
    return tensor;
}

void describe(TensorView &output, const plan::Reporter &report, const char *name, const plan::TypedShape &inferred)
{
    plan::check_data(report, name, inferred);
    output.type = inferred.data_type;
    output.rank = static_cast<int>(inferred.shape.rank());
    auto stride = static_cast<int64_t>(plan::size_of(output.type));
    for (size_t dim = 0, outer = inferred.shape.rank(); outer-- > 0; ++dim)
    {
        output.shape[outer]   = inferred.shape[dim];
        output.strides[outer] = stride;
        stride *= std::max<int64_t>(inferred.shape[dim], 1);
    }
}
}}} // namespace arm_compute::sheaf::op
