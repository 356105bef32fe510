#include "src/plan/TensorDesc.h"

#include "src/core/Saturating.h"
#include "src/plan/OperandRules.h"
#include "src/plan/TypeFacts.h"

#include <algorithm>
#include <cstring>

namespace arm_compute { inline namespace sheaf { namespace plan {
namespace {
/// Adds a dimension outside those that span `bytes`. Fails unless it is of the usual kind: not empty, and nested.
inline bool add_nested(size_t &bytes, size_t extent, size_t stride)
{
    size_t added = 0;
    return extent == 1 || (stride >= bytes && !__builtin_mul_overflow(extent - 1, stride, &added) &&
                           !__builtin_add_overflow(bytes, added, &bytes));
}

/// Takes the span that add_nested() found, unless it is that of no tensor.
inline bool take_span(TensorDesc &desc, size_t bytes)
{
    desc.span      = bytes;
    desc.size_fits = bytes <= largest_size && desc.element_size != 0;
    return desc.size_fits;
}

/// For any extents and strides.
[[gnu::noinline]] void measure(TensorDesc &desc)
{
    size_t bytes    = desc.element_size;
    bool   is_empty = false;
    for (size_t dim = 0; dim < desc.shape.rank(); ++dim)
    {
        const size_t extent = desc.shape.extent(dim);
        is_empty            = is_empty || extent == 0;
        desc.is_nested      = desc.is_nested && (extent == 1 || desc.strides[dim] >= bytes);
        bytes               = saturating_add(bytes, saturating_multiply(extent - 1, desc.strides[dim]));
    }
    desc.span = is_empty ? 0 : bytes;
}

[[gnu::noinline]] void measure(TensorDesc &desc, const Reporter &report, const char *name, const op::TensorView &view)
{
    check_rank(report, name, view.rank);
    for (int dim = view.rank; dim-- > 0;)
    {
        const int64_t extent = view.shape[dim];
        if (extent < 0 || (extent > 1 && view.strides[dim] < 0))
            report.refuse({"dimension ", dim, " of ", name, " has ", extent < 0 ? "extent " : "stride ",
                           extent < 0 ? extent : view.strides[dim], ", but none may be negative"});
    }
    measure(desc);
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
    size_t bytes = element_size;
    size_t dim   = 0;
    while (dim < shape.rank() && add_nested(bytes, shape.extent(dim), strides[dim]))
        ++dim;
    if (shape.has_rank() && (dim < shape.rank() || !take_span(*this, bytes)))
        measure(*this);
}

TensorDesc::TensorDesc(const Reporter &report, const char *name, const op::TensorView &view)
{
    if (view.type == DataType::UNKNOWN)
        return;
    is_given     = true;
    data_type    = view.type;
    element_size = size_of(data_type);
    shape.resize(0);
    const auto rank     = static_cast<size_t>(view.rank);
    bool       is_usual = rank <= MAX_DIMS;
    size_t     bytes    = element_size;
    if (is_usual)
    {
        int64_t *const extents = shape.overwrite(rank);
#pragma GCC unroll 8
        for (size_t dim = 0; dim < MAX_DIMS; ++dim)
        {
            if (dim == rank)
                break;
            const int64_t extent = extents[dim] = view.shape[rank - 1 - dim];
            const size_t  stride = strides[dim] = std::max<int64_t>(view.strides[rank - 1 - dim], 0);
            if (__builtin_expect(!add_nested(bytes, extent, stride), 0))
                is_usual = false;
        }
    }
    if (!is_usual || !take_span(*this, bytes))
        measure(*this, report, name, view);
}
}}} // namespace arm_compute::sheaf::plan
