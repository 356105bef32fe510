/// \file
/// The rules that need a whole tensor info: strides, quantization, and outputs that are already set.
#pragma once

#include "arm_compute/core/ITensor.h"
#include "arm_compute/core/ShapeInference.h"
#include "src/plan/Reporter.h"

namespace arm_compute { inline namespace sheaf { namespace plan {
/// Where ranks come from.
enum class Ranks : uint8_t
{
    Declared,        ///< rank()
    WithoutOuterOnes ///< num_dimensions(), as in ACL
};

/// The info that an output has once its function is configured.
struct Output
{
    TensorShape      shape;
    DataType         data_type = DataType::UNKNOWN;
    QuantizationInfo quantization;

    /// Sets what `info` still lacks.
    void fill_in(ITensorInfo &info) const;
};

inline const ITensorInfo *info_of(const ITensor *tensor)
{
    return tensor == nullptr ? nullptr : tensor->info();
}

PartialShape shape_of(const TensorShape &shape, Ranks ranks);

/// Checks that an input is there and is well formed.
PartialInfo describe_input(const Reporter &report, const char *name, const ITensorInfo *info, Ranks ranks);

/// Checks that whatever `info` has set agrees with what the operator gives.
Output match_output(const Reporter &report, const char *name, const ITensorInfo *info, const PartialInfo &needed,
                    const QuantizationInfo &quantization, Ranks ranks);

void check_quantization(const Reporter &report, const char *name, const ITensorInfo &info,
                        const QuantizationInfo &of_src);

/// The bytes from the first element to the end of the last. Refuses strides that lead outside the tensor's memory.
size_t checked_span(const Reporter &report, const char *name, const ITensorInfo &info);

/// Refuses an output whose elements share bytes, as under a stride of 0.
void check_writable(const Reporter &report, const char *name, const ITensorInfo &info);
}}} // namespace arm_compute::sheaf::plan
