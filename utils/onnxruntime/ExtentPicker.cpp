#include "utils/onnxruntime/ExtentPicker.h"

#include "utils/onnxruntime/Value.h"

#include <algorithm>

namespace sheaf_onnxruntime {

ExtentPicker::ExtentPicker(const NodeInfo &node)
{
#if ORT_API_VERSION >= 24
    if (api_version >= 24)
        _get_extents = api->GetTensorElementTypeAndShapeDataReference;
#endif
    if (_get_extents == nullptr || std::string_view(node.op.name) != "Gather" ||
        node.input_type(0) != ONNX_TENSOR_ELEMENT_DATA_TYPE_INT64)
        return;

    Value indices;
    indices.type = data_type_of(node.input_type(1));
    indices.bind_input(node.constant(1));
    const int     axis  = node.integer("axis");
    const int64_t count = indices.shape.elements();
    if (indices.handle == nullptr || indices.shape.rank() > 1 || count > most_extents || (axis != 0 && axis != -1))
        return;

    for (int64_t at = 0; at < count; ++at)
    {
        const int64_t index = Indices(indices)[at];
        if (index < -most_extents || index >= most_extents)
            return;
        _picks[at]    = static_cast<int8_t>(index);
        _least_length = std::max(_least_length, static_cast<uint8_t>(index < 0 ? -index : index + 1));
    }
    _rank  = static_cast<uint8_t>(indices.shape.rank());
    _count = count;
}

} // namespace sheaf_onnxruntime
