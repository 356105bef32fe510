#include "src/plan/TensorRules.h"

#include "src/core/Geometry.h"
#include "src/core/Saturating.h"
#include "src/plan/OperandRules.h"
#include "src/plan/TypeFacts.h"

#include <algorithm>
#include <array>
#include <cstdio>

namespace arm_compute { inline namespace sheaf { namespace plan {
namespace {
void check_present(const Reporter &report, const char *name, const TensorDesc &tensor)
{
    if (!tensor.is_given)
        report.refuse({"the argument ", name, " is null, but must be a tensor"});
}

void check_channels(const Reporter &report, const char *name, const ITensorInfo &info)
{
    if (info.num_channels() != 1)
        report.refuse_type({"the number of channels of ", name, " is ", info.num_channels(), ", but must be 1"});
}

void check_per_tensor(const Reporter &report, const char *name, const QuantizationInfo &quantization)
{
    if (quantization.scale().size() > 1)
    {
        report.refuse_type({"the quantization of ", name, " has ", quantization.scale().size(),
                            " scales, but must be per tensor, not per channel"});
    }
}

std::string quantization_text(const UniformQuantizationInfo &quantization)
{
    // Nine digits tell any two scales apart.
    std::array<char, 64> text{};
    std::snprintf(text.data(), text.size(), "scale %.9g and offset %d", quantization.scale, quantization.offset);
    return text.data();
}

/// Refuses a sub-tensor that would have `shape`, unless it lies inside its parent, and that one inside its own.
void check_inside_parents(const Reporter &report, const char *name, const ITensorInfo &info, const Shape &shape)
{
    for (const ITensorInfo *view = &info; view->parent() != nullptr; view = view->parent())
    {
        const std::string misfit =
            misfit_in(*view->parent(), view == &info ? shape.to_tensor_shape() : view->tensor_shape(), view->origin());
        if (!misfit.empty())
            report.refuse({"in the sub-tensor ", name, ", ", misfit});
    }
}

[[gnu::noinline]] void check_span_of_info(const Reporter &report, const char *name, const TensorDesc &tensor)
{
    const ITensorInfo &info = *tensor.info;
    if (info.parent() != nullptr)
        check_inside_parents(report, name, info, tensor.shape);
    if (tensor.span == 0)
        return;
    const size_t end   = saturating_add(tensor.span, info.offset_first_element_in_bytes());
    const size_t total = info.total_size();
    if (std::max(end, total) > largest_size)
        refuse_overflow(report, name, tensor.shape);
    if (end > total)
        report.refuse({"the strides of ", name, " reach ", end, " bytes, but its total size is only ", total});
}

void check_input_info(const Reporter &report, const char *name, const TensorDesc &input)
{
    if (!input.shape.has_rank() || input.data_type == DataType::UNKNOWN)
        report.refuse({"the info of ", name, " is not set, but an input needs a shape and a type"});
    check_channels(report, name, *input.info);
    if (is_quantized(input.data_type))
        check_per_tensor(report, name, input.info->quantization_info());
    for (const int64_t extent : input.shape)
    {
        if (extent < 0)
            report.refuse({"an extent of ", name, " is ", static_cast<uint64_t>(extent), ", which overflows 63 bits"});
    }
}

/// Ends the message about an output that disagrees.
const char *advice_for(const TensorDesc &output)
{
    return output.info != nullptr && Output::was_filled_in(*output.info)
               ? ". An earlier configure() filled in its info: init() it with an empty TensorInfo first"
               : "";
}

/// The part of match_output() that only infos need. Returns whether the info is fully set.
bool match_output_info(const Reporter &report, const char *name, const TensorDesc &output, const Output &needed)
{
    const ITensorInfo &info     = *output.info;
    const bool         has_type = output.data_type != DataType::UNKNOWN;
    const bool         is_set   = has_type && output.shape.has_rank();
    if (is_quantized(needed.data_type) && (is_set || !info.quantization_info().empty()))
        check_quantization(report, name, info, *needed.model);
    if (is_set)
    {
        check_channels(report, name, info);
        return true;
    }
    // A sub-tensor takes its type and its memory from its parent, so only its shape can be left open.
    if (!info.is_resizable() && (info.parent() == nullptr || !has_type))
        report.refuse({"the info of ", name, " is not set, but it already has memory: allocate it after configure()"});
    check_inside_parents(report, name, info, needed.shape);
    return false;
}

[[gnu::noinline]] void check_each_stride(const Reporter &report, const char *name, const TensorDesc &output)
{
    const Shape  &shape   = output.shape;
    const size_t *strides = output.strides;
    for (size_t dim = 0; dim < shape.rank(); ++dim)
    {
        // A step must clear all that the dimensions of smaller stride cover.
        size_t covered = output.element_size;
        for (size_t other = 0; other < shape.rank(); ++other)
            covered += other != dim && strides[other] <= strides[dim] ? (shape.extent(other) - 1) * strides[other] : 0;
        if (shape[dim] > 1 && strides[dim] < covered)
        {
            report.refuse({"the stride of ", name, " in dimension ", report.dimension(dim, shape.rank()), " is ",
                           strides[dim], " bytes, but an output needs at least ", covered,
                           ", so that its elements do not overlap"});
        }
    }
}

[[gnu::noinline]] void match_type_and_shape(const Reporter &report, const char *name, const TensorDesc &output,
                                            const Output &needed, Ranks ranks)
{
    check_data(report, name, needed);
    if (output.data_type != DataType::UNKNOWN && output.data_type != needed.data_type)
    {
        report.refuse_type(
            {"the type of ", name, " is ", output.data_type, ", but must be ", needed.data_type, advice_for(output)});
    }
    if (output.shape.has_rank() && (!output.shape.has_extents_of(needed.shape) ||
                                    (ranks == Ranks::Declared && output.shape.rank() != needed.shape.rank())))
    {
        report.refuse({"the shape of ", name, " is ", report.list(output.shape), ", but must be ",
                       report.list(needed.shape), advice_for(output)});
    }
}

[[gnu::noinline]] void match_any_output(const Reporter &report, const char *name, const TensorDesc &output,
                                        const Output &needed, Ranks ranks, bool has_type_and_shape)
{
    check_present(report, name, output);
    if (!has_type_and_shape)
        match_type_and_shape(report, name, output, needed, ranks);
    if (output.info == nullptr || match_output_info(report, name, output, needed))
    {
        check_span(report, name, output);
        check_writable(report, name, output);
    }
}
} // namespace

void Output::fill_in(ITensorInfo &info) const
{
    const bool lacks_shape = !info.tensor_shape().is_set();
    if (!lacks_shape && info.data_type() != DataType::UNKNOWN)
        return;
    info.set_num_channels(1);
    info.set_data_type(data_type);
    info.set_quantization_info(model != nullptr ? model->quantization_info() : QuantizationInfo());
    if (lacks_shape)
        info.set_tensor_shape(shape.to_tensor_shape());
    info._filled_in_at = info.revision();
}

Shape without_outer_ones(const TensorShape &shape)
{
    Shape trimmed(shape);
    trimmed.resize(std::max<size_t>(shape.num_dimensions(), 1));
    return trimmed;
}

void check_any_input(const Reporter &report, const char *name, const TensorDesc &input)
{
    check_present(report, name, input);
    if (input.info != nullptr)
        check_input_info(report, name, input);
    check_span(report, name, input);
}

void match_output(const Reporter &report, const char *name, const TensorDesc &output, const Output &needed, Ranks ranks)
{
    const bool is_as_needed =
        output.size_fits && output.data_type == needed.data_type && needed.shape.has_rank() &&
        output.shape.rank() == needed.shape.rank() &&
        std::mismatch(output.shape.begin(), output.shape.end(), needed.shape.begin()).first == output.shape.end();
    if (!is_as_needed || output.info != nullptr)
        match_any_output(report, name, output, needed, ranks, is_as_needed);
}

void check_quantization(const Reporter &report, const char *name, const ITensorInfo &info, const ITensorInfo &src)
{
    check_per_tensor(report, name, info.quantization_info());
    const UniformQuantizationInfo own    = info.quantization_info().uniform();
    const UniformQuantizationInfo of_src = src.quantization_info().uniform();
    if (own.scale != of_src.scale || own.offset != of_src.offset)
    {
        report.refuse_type({"the quantization of ", name, " has ", quantization_text(own),
                            ", but must be that of src, ", quantization_text(of_src)});
    }
}

void check_span(const Reporter &report, const char *name, const TensorDesc &tensor)
{
    if (tensor.info != nullptr)
        check_span_of_info(report, name, tensor);
    else if (tensor.span > largest_size)
        refuse_overflow(report, name, tensor.shape);
}

void check_writable(const Reporter &report, const char *name, const TensorDesc &output)
{
    if (!output.is_nested && output.span != 0)
        check_each_stride(report, name, output);
}
}}} // namespace arm_compute::sheaf::plan
