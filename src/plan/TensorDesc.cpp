#include "src/plan/TensorDesc.h"

#include "src/core/Saturating.h"
#include "src/plan/OperandRules.h"
#include "src/plan/TypeFacts.h"

#include <algorithm>
#include <cstring>

namespace arm_compute { inline namespace sheaf { namespace plan {
namespace {
/// Follows a tensor's dimensions from the innermost outwards.
struct Reach
{
    void add(size_t extent, size_t stride)
    {
        if (extent == 1)
            return;
        is_empty  = is_empty || extent == 0;
        is_nested = is_nested && stride >= bytes;
        bytes     = saturating_add(bytes, saturating_multiply(extent - 1, stride));
    }

    void store_in(TensorDesc &desc) const
    {
        desc.is_nested = is_nested;
        desc.span      = is_empty ? 0 : bytes;
        desc.size_fits = is_nested && !is_empty && bytes <= largest_size && desc.element_size != 0;
    }

    size_t bytes;
    bool   is_nested = true;
    bool   is_empty  = false;
};

[[noreturn, gnu::cold]] void refuse_negative(const Reporter &report, const char *name, size_t dim, const char *what,
                                             int64_t number)
{
    report.refuse({"dimension ", dim, " of ", name, " has ", what, " ", number, ", but none may be negative"});
}
} // namespace

TensorDesc::TensorDesc(const ITensorInfo *of) : is_given(of != nullptr), info(of)
{
    if (of == nullptr)
        return;
    new (&shape) Shape(of->tensor_shape());
    data_type    = of->data_type();
    element_size = size_of(data_type);
    std::memcpy(strides, &*of->strides_in_bytes().begin(), MAX_DIMS * sizeof(size_t));
    Reach reach{element_size};
    for (size_t dim = 0; dim < shape.rank(); ++dim)
        reach.add(shape.extent(dim), strides[dim]);
    if (shape.has_rank())
        reach.store_in(*this);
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
    const auto     rank    = static_cast<size_t>(view.rank);
    int64_t *const extents = shape.overwrite(rank);
    Reach          reach{element_size};
    for (size_t dim = 0, outer = rank; outer-- > 0; ++dim)
    {
        const int64_t extent = view.shape[outer];
        const int64_t stride = view.strides[outer];
        extents[dim]         = extent;
        if (__builtin_expect((extent | stride) < 0, 0))
        {
            if (extent < 0 || extent > 1)
                refuse_negative(report, name, outer, extent < 0 ? "extent" : "stride", extent < 0 ? extent : stride);
        }
        else
            strides[dim] = static_cast<size_t>(stride);
        reach.add(static_cast<size_t>(extent), static_cast<size_t>(stride));
    }
    reach.store_in(*this);
}
}}} // namespace arm_compute::sheaf::plan
