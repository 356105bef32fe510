#include "src/plan/TensorDesc.h"

#include "src/core/Saturating.h"
#include "src/plan/OperandRules.h"
#include "src/plan/TypeFacts.h"

#include <algorithm>

namespace arm_compute { inline namespace sheaf { namespace plan {
inline void TensorDesc::measure()
{
    size_t reach = element_size;
    for (size_t dim = 0; dim < shape.rank(); ++dim)
    {
        const auto extent = static_cast<size_t>(shape[dim]);
        if (extent == 0)
            return;
        if (extent > 1)
        {
            is_nested = is_nested && strides[dim] >= reach;
            reach     = saturating_add(reach, saturating_multiply(extent - 1, strides[dim]));
        }
    }
    span = reach;
}

TensorDesc::TensorDesc(const ITensorInfo *of) : is_given(of != nullptr), info(of)
{
    if (of == nullptr)
        return;
    new (&shape) Shape(of->tensor_shape());
    data_type    = of->data_type();
    element_size = size_of(data_type);
    std::copy_n(of->strides_in_bytes().begin(), MAX_DIMS, strides);
    if (shape.has_rank())
        measure();
}

TensorDesc::TensorDesc(const Reporter &report, const char *name, const op::TensorView &view)
{
    if (view.type == DataType::UNKNOWN)
        return;
    check_rank(report, name, view.rank);
    is_given     = true;
    data_type    = view.type;
    element_size = size_of(data_type);
    shape.resize(0);
    for (size_t dim = 0, outer = view.rank; outer-- > 0; ++dim)
    {
        const int64_t extent = view.shape[outer];
        const int64_t stride = view.strides[outer];
        if ((extent | stride) < 0)
        {
            if (extent < 0)
                report.refuse(
                    {"dimension ", outer, " of ", name, " has extent ", extent, ", but none may be negative"});
            if (extent > 1)
                report.refuse(
                    {"dimension ", outer, " of ", name, " has stride ", stride, ", but none may be negative"});
        }
        shape.push_back(extent);
        strides[dim] = static_cast<size_t>(std::max<int64_t>(stride, 0));
    }
    measure();
}
}}} // namespace arm_compute::sheaf::plan
