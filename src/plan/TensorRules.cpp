#include "src/plan/TensorRules.h"

#include "arm_compute/core/utils/DataTypeUtils.h"
#include "src/core/Geometry.h"
#include "src/core/Saturating.h"
#include "src/plan/OperandRules.h"

#include <algorithm>
#include <array>
#include <cstdio>

namespace arm_compute { inline namespace sheaf { namespace plan {
namespace {
void check_present(const Reporter &report, const char *name, const ITensorInfo *info)
{
    if (info == nullptr)
    {
        report.refuse({"the argument ", name, " is null, but must be a tensor"});
    }
}

void check_channels(const Reporter &report, const char *name, const ITensorInfo &info)
{
    if (info.num_channels() != 1)
    {
        report.refuse({"the number of channels of ", name, " is ", info.num_channels(), ", but must be 1"});
    }
}

void check_per_tensor(const Reporter &report, const char *name, const QuantizationInfo &quantization)
{
    if (quantization.scale().size() > 1)
    {
        report.refuse({"the quantization of ", name, " has ", quantization.scale().size(),
                       " scales, but must be per tensor, not per channel"});
    }
}

std::string quantization_text(const QuantizationInfo &quantization)
{
    // Nine digits tell any two scales apart.
    std::array<char, 64> text{};
    std::snprintf(text.data(), text.size(), "scale %.9g and offset %d", quantization.uniform().scale,
                  quantization.uniform().offset);
    return text.data();
}

/// Refuses a sub-tensor that would have `shape`, unless it lies inside its parent, and that one inside its own.
void check_inside_parents(const Reporter &report, const char *name, const ITensorInfo &info, const TensorShape &shape)
{
    for (const ITensorInfo *view = &info; view->parent() != nullptr; view = view->parent())
    {
        const std::string misfit =
            misfit_in(*view->parent(), view == &info ? shape : view->tensor_shape(), view->origin());
        if (!misfit.empty())
        {
            report.refuse({"in the sub-tensor ", name, ", ", misfit});
        }
    }
}

bool shapes_agree(const TensorShape &a, const TensorShape &b, Ranks ranks)
{
    return std::equal(a.begin(), a.end(), b.begin()) && (ranks == Ranks::WithoutOuterOnes || a.rank() == b.rank());
}
} // namespace

void Output::fill_in(ITensorInfo &info) const
{
    const bool lacks_shape = !info.tensor_shape().is_set();
    if (lacks_shape || info.data_type() == DataType::UNKNOWN)
    {
        info.set_num_channels(1);
        info.set_data_type(data_type);
        info.set_quantization_info(quantization);
    }
    if (lacks_shape)
    {
        info.set_tensor_shape(shape);
    }
}

PartialShape shape_of(const TensorShape &shape, Ranks ranks)
{
    std::vector<int64_t> extents = PartialShape(shape).extents();
    if (ranks == Ranks::WithoutOuterOnes)
    {
        extents.resize(std::max<size_t>(shape.num_dimensions(), 1), 1);
    }
    return PartialShape::from_extents(extents);
}

PartialInfo describe_input(const Reporter &report, const char *name, const ITensorInfo *info, Ranks ranks)
{
    check_present(report, name, info);
    const TensorShape &shape = info->tensor_shape();
    if (!shape.is_set() || info->data_type() == DataType::UNKNOWN)
    {
        report.refuse({"the info of ", name, " is not set, but an input needs a shape and a type"});
    }
    check_channels(report, name, *info);
    if (is_data_type_quantized(info->data_type()))
    {
        check_per_tensor(report, name, info->quantization_info());
    }
    for (size_t dim = 0; dim < shape.rank(); ++dim)
    {
        if (shape[dim] > largest_size)
        {
            report.refuse({"an extent of ", name, " is ", shape[dim], ", which overflows 63 bits"});
        }
    }
    checked_span(report, name, *info);
    return {shape_of(shape, ranks), info->data_type()};
}

Output match_output(const Reporter &report, const char *name, const ITensorInfo *info, const PartialInfo &needed,
                    const QuantizationInfo &quantization, Ranks ranks)
{
    check_present(report, name, info);
    check_data(report, name, needed);
    const Output       output{needed.shape.to_tensor_shape(), needed.data_type, quantization};
    const TensorShape &shape    = info->tensor_shape();
    const bool         has_type = info->data_type() != DataType::UNKNOWN;
    if (has_type && info->data_type() != needed.data_type)
    {
        report.refuse({"the type of ", name, " is ", info->data_type(), ", but must be ", needed.data_type});
    }
    if (shape.is_set() && !shapes_agree(shape, output.shape, ranks))
    {
        report.refuse({"the shape of ", name, " is ", report.list(shape), ", but must be ", report.list(needed.shape)});
    }
    const bool is_set = has_type && shape.is_set();
    if (is_data_type_quantized(needed.data_type) && (is_set || !info->quantization_info().empty()))
    {
        check_quantization(report, name, *info, quantization);
    }
    if (is_set)
    {
        check_channels(report, name, *info);
        checked_span(report, name, *info);
        check_writable(report, name, *info);
        return output;
    }
    // A sub-tensor takes its type and its memory from its parent, so only its shape can be left open.
    if (!info->is_resizable() && (info->parent() == nullptr || !has_type))
    {
        report.refuse({"the info of ", name, " is not set, but it already has memory: allocate it after configure()"});
    }
    check_inside_parents(report, name, *info, output.shape);
    return output;
}

void check_quantization(const Reporter &report, const char *name, const ITensorInfo &info,
                        const QuantizationInfo &of_src)
{
    const QuantizationInfo &own = info.quantization_info();
    check_per_tensor(report, name, own);
    if (own.uniform().scale != of_src.uniform().scale || own.uniform().offset != of_src.uniform().offset)
    {
        report.refuse({"the quantization of ", name, " has ", quantization_text(own), ", but must be that of src, ",
                       quantization_text(of_src)});
    }
}

size_t checked_span(const Reporter &report, const char *name, const ITensorInfo &info)
{
    const TensorShape &shape = info.tensor_shape();
    check_inside_parents(report, name, info, shape);
    const size_t span = span_of(shape, info.element_size(), info.strides_in_bytes());
    if (span == 0)
    {
        return 0;
    }
    const size_t end = saturating_add(span, info.offset_first_element_in_bytes());
    if (std::max(end, info.total_size()) > largest_size)
    {
        report.refuse({"the shape of ", name, " is ", report.list(shape), ", whose size in bytes overflows 63 bits"});
    }
    if (end > info.total_size())
    {
        report.refuse(
            {"the strides of ", name, " reach ", end, " bytes, but its total size is only ", info.total_size()});
    }
    return span;
}

void check_writable(const Reporter &report, const char *name, const ITensorInfo &info)
{
    const TensorShape &shape   = info.tensor_shape();
    const Strides     &strides = info.strides_in_bytes();
    for (size_t dim = 0; dim < shape.rank() && shape.total_size() != 0; ++dim)
    {
        // A step must clear all that the dimensions of smaller stride cover.
        size_t covered = info.element_size();
        for (size_t other = 0; other < shape.rank(); ++other)
        {
            covered += other != dim && strides[other] <= strides[dim] ? (shape[other] - 1) * strides[other] : 0;
        }
        if (shape[dim] > 1 && strides[dim] < covered)
        {
            report.refuse({"the stride of ", name, " in dimension ", report.dimension(dim, shape.rank()), " is ",
                           strides[dim], " bytes, but an output needs at least ", covered,
                           ", so that its elements do not overlap"});
        }
    }
}
}}} // namespace arm_compute::sheaf::plan
