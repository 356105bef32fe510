/// \file
/// The rules about a whole tensor: strides, quantization, and outputs that are already set.
#pragma once

#include "arm_compute/core/ITensor.h"
#include "src/plan/TensorDesc.h"

namespace arm_compute { inline namespace sheaf { namespace plan {
/// Where ranks come from.
enum class Ranks : uint8_t
{
    Declared,        ///< rank()
    WithoutOuterOnes ///< num_dimensions(), as in ACL
};

/// What an output is once its function is configured.
struct Output : TypedShape
{
    /// The input whose quantization it has, or null. Only fill_in() reads it.
    const ITensorInfo *model = nullptr;

    /// Sets what `info` still lacks.
    void fill_in(ITensorInfo &info) const;

    /// Whether `info` is still as fill_in() left it.
    static bool was_filled_in(const ITensorInfo &info) { return info._filled_in_at == info.revision(); }
};

inline const ITensorInfo *info_of(const ITensor *tensor)
{
    return tensor == nullptr ? nullptr : tensor->info();
}

/// The shape as ACL counts it, of at least rank 1.
Shape without_outer_ones(const TensorShape &shape);

void check_any_input(const Reporter &report, const char *name, const TensorDesc &input);

/// Checks that an input is there and is well formed, as a view whose size fits always is.
inline void check_input(const Reporter &report, const char *name, const TensorDesc &input)
{
    if (input.info != nullptr || !input.size_fits)
        check_any_input(report, name, input);
}

/// Checks that whatever `output` has set agrees with what the operator gives.
void match_output(const Reporter &report, const char *name, const TensorDesc &output, const Output &needed,
                  Ranks ranks = Ranks::Declared);

void check_quantization(const Reporter &report, const char *name, const ITensorInfo &info, const ITensorInfo &src);

/// Refuses strides that lead outside the tensor's memory.
void check_span(const Reporter &report, const char *name, const TensorDesc &tensor);

/// Refuses an output whose elements share bytes, as under a stride of 0.
void check_writable(const Reporter &report, const char *name, const TensorDesc &output);
}}} // namespace arm_compute::sheaf::plan
