#include "src/plan/MemoryRules.h"

#include "src/plan/TensorRules.h"

#include <array>

namespace arm_compute { inline namespace sheaf { namespace plan {
namespace {
/// A tensor's position in the one that owns its memory.
struct View
{
    explicit View(const ITensorInfo &info) : root(&info)
    {
        for (; root->parent() != nullptr; root = root->parent())
        {
            const Coordinates step = root->origin();
            for (size_t dim = 0; dim < MAX_DIMS; ++dim)
            {
                origin[dim] += static_cast<size_t>(step[dim]);
            }
        }
    }

    const ITensorInfo           *root;
    std::array<size_t, MAX_DIMS> origin{};
};

/// The parent of two sub-tensors that have no element in common, or null.
const ITensorInfo *parent_of_disjoint(const ITensorInfo &a, const ITensorInfo &b)
{
    const View in_a(a);
    const View in_b(b);
    bool       apart = false;
    for (size_t dim = 0; dim < MAX_DIMS; ++dim)
    {
        apart = apart || in_a.origin[dim] + a.tensor_shape()[dim] <= in_b.origin[dim] ||
                in_b.origin[dim] + b.tensor_shape()[dim] <= in_a.origin[dim];
    }
    return apart && in_a.root == in_b.root ? in_a.root : nullptr;
}

} // namespace

void check_interleaved(const Reporter &report, const char *output_name, const TensorDesc &output,
                       const char *other_name, const TensorDesc &other)
{
    const ITensorInfo *parent =
        output.info != nullptr && other.info != nullptr ? parent_of_disjoint(*output.info, *other.info) : nullptr;
    if (parent == nullptr)
    {
        report.refuse(
            {"the memory of ", output_name, " overlaps that of ", other_name, ", but an output needs its own"},
            ErrorKind::InvalidMemory);
    }
    check_writable(report, "the parent of the sub-tensors", parent);
}

void refuse_without_memory(const Reporter &report, const char *name, const TensorDesc &tensor)
{
    report.refuse({"there is no memory for ", name,
                   tensor.info != nullptr ? ": allocate or import it before run()" : ": its address is null"},
                  ErrorKind::InvalidMemory);
}
}}} // namespace arm_compute::sheaf::plan
