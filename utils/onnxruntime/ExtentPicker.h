#pragma once

#include "utils/onnxruntime/NodeInfo.h"

namespace sheaf_onnxruntime {

/// A shortcut for the Gather that picks extents from a shape by constant indices, as most in a transformer do.
///
/// Such a node runs after a matrix product has flushed the caches and the TLB, so its time is that of the lines and
/// pages which it touches. This reads no table of functions, no global and no indices: all that it needs is in itself.
class ExtentPicker
{
public:
    /// For any other node, and before release 1.24, it declines every call.
    explicit ExtentPicker(const NodeInfo &node);

    /// Returns false, having done nothing, unless the data is a vector and the indices are within it.
    bool pick(OrtKernelContext *context) const
    {
        if (_count == 0)
            return false;
        auto *const shape = const_cast<OrtValue *>(ask<const OrtValue *>(_get_input, context, 0));

        ONNXTensorElementDataType unused{};
        const int64_t            *length = nullptr;
        if (ask<size_t>(_get_extents, shape, &unused, &length) != 1 || *length < _least_length)
            return false;

        const auto *from = static_cast<const int64_t *>(ask<void *>(_get_data, shape));
        auto *const dst  = ask<OrtValue *>(_get_output, context, 0, &_count, _rank);
        auto *const to   = static_cast<int64_t *>(ask<void *>(_get_data, dst));
        for (int64_t at = 0; at < _count; ++at)
            to[at] = from[_picks[at] + (_picks[at] < 0 ? *length : 0)];
        return true;
    }

private:
    static constexpr int most_extents = 8;

    decltype(OrtApi::KernelContext_GetInput)  _get_input  = api->KernelContext_GetInput;
    decltype(OrtApi::KernelContext_GetOutput) _get_output = api->KernelContext_GetOutput;
    decltype(OrtApi::GetTensorMutableData)    _get_data   = api->GetTensorMutableData;
    OrtStatus *(*_get_extents)(const OrtValue *, ONNXTensorElementDataType *, const int64_t **, size_t *) = nullptr;

    int64_t _count        = 0; ///< Of the indices, or 0 to decline.
    uint8_t _rank         = 0; ///< Of the indices, and so of the output.
    uint8_t _least_length = 0; ///< Of a vector that has them all.
    int8_t  _picks[most_extents]{};
};

} // namespace sheaf_onnxruntime
