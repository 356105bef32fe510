#include "utils/onnxruntime/Operators.h"

#include "arm_compute/runtime/NEON/NEFunctions.h"
#include "utils/onnxruntime/Value.h"

namespace sheaf_onnxruntime {
namespace {

/// A call that configures its function again only when it must.
template <typename Function, typename Info, size_t input_count, size_t output_count>
class CallOf : public Call
{
public:
    explicit CallOf(Info info) : _info(info.row_major()) {}

    size_t bind_inputs(OrtKernelContext *context) override
    {
        size_t bytes = 0;
        for (size_t index = 0; index < input_count; ++index)
        {
            _is_stale |= _inputs[index].bind_input(context, index);
            bytes += _inputs[index].info()->total_size();
        }
        return bytes;
    }

    void run(OrtKernelContext *context) override
    {
        if (_is_stale)
        {
            for (Value &output : _outputs)
                output.reset();
            configure();
            _is_stale = false;
        }
        for (size_t index = 0; index < output_count; ++index)
            _outputs[index].bind_output(context, index);
        _function.run();
    }

protected:
    virtual void configure() = 0;

    Info                            _info;
    std::array<Value, input_count>  _inputs;
    std::array<Value, output_count> _outputs;
    Function                        _function;
    bool                            _is_stale = true;
};

template <typename Function, typename Info>
class GatherCall final : public CallOf<Function, Info, 2, 1>
{
    using CallOf<Function, Info, 2, 1>::CallOf;

    void configure() override
    {
        auto &[data, indices] = this->_inputs;
        this->_function.configure(&data, &indices, &this->_outputs.front(), this->_info);
    }
};

template <typename Function, typename Info>
class ScatterCall final : public CallOf<Function, Info, 3, 1>
{
    using CallOf<Function, Info, 3, 1>::CallOf;

    void configure() override
    {
        auto &[data, indices, updates] = this->_inputs;
        this->_function.configure(&data, &updates, &indices, &this->_outputs.front(), this->_info);
    }
};

class TopKCall final : public CallOf<NETopK, TopKInfo, 2, 2>
{
    using CallOf::CallOf;

    void run(OrtKernelContext *context) override
    {
        const Value &k = _inputs[1];
        if (k.info()->tensor_shape() != TensorShape(1) || k.info()->tensor_shape().rank() != 1)
            throw_error("TopK: K must have the shape [1]");
        const int64_t count = *reinterpret_cast<const int64_t *>(k.buffer());
        _is_stale |= count != _info.k();
        _info.k(count);
        CallOf::run(context);
    }

    void configure() override
    {
        auto &[values, indices] = _outputs;
        _function.configure(&_inputs.front(), &values, &indices, _info);
    }
};

// The runtime fills in ONNX's defaults, so an attribute is missing only from the versions before it existed.

int integer(const OrtKernelInfo *node, const char *name, int if_missing)
{
    int64_t value = 0;
    if (const Owned<OrtStatus> missing{api->KernelInfoGetAttribute_int64(node, name, &value), api->ReleaseStatus})
        return if_missing;
    if (value != static_cast<int>(value))
        throw_error(std::string("the attribute ") + name + " is out of range: " + std::to_string(value));
    return static_cast<int>(value);
}

ONNXTensorElementDataType element_type(const OrtKernelInfo *node)
{
    const Owned<OrtTypeInfo> type(ask<OrtTypeInfo *>(api->KernelInfo_GetInputTypeInfo, node, 0), api->ReleaseTypeInfo);
    const auto              *tensor = ask<const OrtTensorTypeAndShapeInfo *>(api->CastTypeInfoToTensorInfo, type.get());
    return ask<ONNXTensorElementDataType>(api->GetTensorElementType, tensor);
}

ScatterFunction reduction(const OrtKernelInfo *node)
{
    size_t size = 0;
    if (const Owned<OrtStatus> missing{api->KernelInfoGetAttribute_string(node, "reduction", nullptr, &size),
                                       api->ReleaseStatus})
        return ScatterFunction::Update;
    const std::string name = ask_string(api->KernelInfoGetAttribute_string, node, "reduction");
    // Booleans must stay 0 or 1: their sum is "or".
    const bool is_bool = element_type(node) == ONNX_TENSOR_ELEMENT_DATA_TYPE_BOOL;
    if (name == "none")
        return ScatterFunction::Update;
    if (name == "add")
        return is_bool ? ScatterFunction::Max : ScatterFunction::Add;
    if (name == "mul")
        return ScatterFunction::Mul;
    if (name == "max")
        return ScatterFunction::Max;
    if (name == "min")
        return ScatterFunction::Min;
    throw_error("the reduction is '" + name + "', but must be none, add, mul, max or min");
}

template <typename CallType, typename Info>
CallFactory factory(const OrtKernelInfo *node, const Info &info)
{
    data_type_of(element_type(node)); // Refuses a type when the model loads, not when it first runs.
    return [info] { return std::make_unique<CallType>(info); };
}

CallFactory gather(const OrtKernelInfo *node)
{
    return factory<GatherCall<NEGather, GatherInfo>>(node, GatherInfo(integer(node, "axis", 0)));
}

CallFactory gather_elements(const OrtKernelInfo *node)
{
    const GatherElementsInfo info(integer(node, "axis", 0));
    return factory<GatherCall<NEGatherElements, GatherElementsInfo>>(node, info);
}

CallFactory gather_nd(const OrtKernelInfo *node)
{
    const auto info = GatherNDInfo().batch_dims(integer(node, "batch_dims", 0));
    return factory<GatherCall<NEGatherND, GatherNDInfo>>(node, info);
}

CallFactory scatter_elements(const OrtKernelInfo *node)
{
    const auto info = ScatterElementsInfo(integer(node, "axis", 0)).function(reduction(node));
    return factory<ScatterCall<NEScatterElements, ScatterElementsInfo>>(node, info);
}

CallFactory scatter_nd(const OrtKernelInfo *node)
{
    return factory<ScatterCall<NEScatterND, ScatterNDInfo>>(node, ScatterNDInfo().function(reduction(node)));
}

/// `sorted=0` allows any order, so the sorted one serves it too.
CallFactory top_k(const OrtKernelInfo *node)
{
    TopKInfo info(0);
    info.axis(integer(node, "axis", -1)).largest(integer(node, "largest", 1) != 0).index_type(DataType::S64);
    return factory<TopKCall>(node, info);
}

} // namespace

// Before version 10, TopK takes k as an attribute, and stays with the runtime.
const std::array<Operator, 6> operators{{
    {"Gather", 1, 13, gather},
    {"GatherElements", 11, 13, gather_elements},
    {"GatherND", 11, 13, gather_nd},
    {"ScatterElements", 11, 18, scatter_elements},
    {"ScatterND", 11, 18, scatter_nd},
    {"TopK", 10, 24, top_k},
}};

} // namespace sheaf_onnxruntime
