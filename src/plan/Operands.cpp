#include "src/plan/Operands.h"

#include "src/plan/TensorRules.h"

#include <array>
#include <utility>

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

bool have_same_strides(const ITensorInfo &a, const ITensorInfo &b)
{
    bool same = true;
    for (size_t dim = 0; dim < a.tensor_shape().rank(); ++dim)
    {
        same = same && (a.tensor_shape()[dim] == 1 || a.strides_in_bytes()[dim] == b.strides_in_bytes()[dim]);
    }
    return same;
}
} // namespace

void refuse_unconfigured(const char *operator_name)
{
    Reporter{operator_name, false}.refuse({"run() was called before configure()"});
}

Operands::Operands(const Reporter &report, std::initializer_list<Operand> operands) : _report(report)
{
    for (const Operand &operand : operands)
    {
        Bound bound{};
        static_cast<Operand &>(bound) = operand;
        if (operand.tensor != nullptr)
        {
            bound.shape     = operand.tensor->info()->tensor_shape();
            bound.data_type = operand.tensor->info()->data_type();
        }
        _operands.push_back(bound);
    }
}

bool Operands::check(bool was_bound)
{
    const bool was_in_place   = std::exchange(_in_place, false);
    bool       layout_changed = !was_bound;
    for (Bound &operand : _operands)
    {
        if (operand.tensor != nullptr && (!was_bound || operand.tensor->info()->revision() != operand.revision))
        {
            read_layout(operand);
            layout_changed = true;
        }
        if (operand.span != 0 && operand.place == Place())
        {
            _report.refuse({"there is no memory for ", operand.name, ": allocate or import it before run()"});
        }
    }
    for (const Bound &output : _operands)
    {
        for (const Bound &other : _operands)
        {
            if (output.role == Role::Output && &other != &output)
            {
                check_apart(output, other);
            }
        }
    }
    return layout_changed || _in_place != was_in_place;
}

void Operands::read_layout(Bound &operand) const
{
    const ITensorInfo &info = *operand.tensor->info();
    if (info.tensor_shape() != operand.shape || info.data_type() != operand.data_type || info.num_channels() != 1)
    {
        _report.refuse({"the info of ", operand.name, " is ", info.data_type(), " ", _report.list(info.tensor_shape()),
                        ", but was ", operand.data_type, " ", _report.list(operand.shape),
                        " at configure(): configure again"});
    }
    operand.span = checked_span(_report, operand.name, info);
    if (operand.role == Role::Output)
    {
        check_writable(_report, operand.name, info);
    }
    operand.offset   = info.offset_first_element_in_bytes();
    operand.revision = info.revision();
}

void Operands::check_apart(const Bound &output, const Bound &other)
{
    const uintptr_t output_start = output.place.address + output.offset;
    const uintptr_t other_start  = other.place.address + other.offset;
    if (output.span == 0 || other.span == 0 || output.place.space != other.place.space ||
        output_start + output.span <= other_start || other_start + other.span <= output_start)
    {
        return;
    }
    const ITensorInfo &output_info = *output.tensor->info();
    const ITensorInfo &other_info  = *other.tensor->info();
    if (other.role == Role::InputOrOutput && output_start == other_start && have_same_strides(output_info, other_info))
    {
        _in_place = true;
    }
    else if (const ITensorInfo *parent = parent_of_disjoint(output_info, other_info))
    {
        check_writable(_report, "the parent of the sub-tensors", *parent);
    }
    else
    {
        _report.refuse(
            {"the memory of ", output.name, " overlaps that of ", other.name, ", but an output needs its own"});
    }
}
}}} // namespace arm_compute::sheaf::plan
