#include "utils/onnxruntime/Registration.h"

#include "utils/onnxruntime/ExtentPicker.h"
#include "utils/onnxruntime/Node.h"
#include "utils/onnxruntime/Selection.h"

namespace sheaf_onnxruntime {
namespace {

/// The highest version that the runtime lets a custom operator have.
constexpr int unreachable_opset = 1000;

/// What the runtime holds for a node: one cache line.
struct alignas(64) Kernel
{
    explicit Kernel(const NodeInfo &info) : node(info.op.make_node(info)), picker(info) {}

    std::unique_ptr<Node> node;
    ExtentPicker          picker;
};
static_assert(sizeof(Kernel) == 64);

[[gnu::hot, gnu::flatten]] OrtStatus *compute(void *erased, OrtKernelContext *context)
{
    const Kernel &kernel = *static_cast<Kernel *>(erased);
    return status_of(
        [&]
        {
            if (!kernel.picker.pick(context))
                kernel.node->compute(context);
        });
}

int64_t attribute(const Operator &op, const OrtShapeInferContext *node, const char *name)
{
    const OrtOpAttr *found = nullptr;
    if (own(api->ShapeInferContext_GetAttribute(node, name, &found)) || found == nullptr)
        return op.default_of(name);
    int64_t value = 0;
    ask<size_t>(api->ReadOpAttr, found, ORT_OP_ATTR_INT, &value, sizeof(value));
    return value;
}

/// What ONNX's schemas of ArgMax and ArgMin infer.
void infer_reduced_shape(const Operator &op, OrtShapeInferContext *node)
{
    const auto *input = ask<OrtTensorTypeAndShapeInfo *>(api->ShapeInferContext_GetInputTypeShape, node, 0);
    const auto  rank  = static_cast<int64_t>(ask<size_t>(api->GetDimensionsCount, input));
    int64_t     axis  = attribute(op, node, "axis");
    axis += axis < 0 ? rank : 0;
    if (axis < 0 || axis >= rank) // An unknown rank reads as 0.
        return;

    std::vector<int64_t>      extents(rank);
    std::vector<const char *> names(rank);
    check(api->GetDimensions(input, extents.data(), extents.size()));
    check(api->GetSymbolicDimensions(input, names.data(), names.size()));

    // The interface cannot leave an extent unknown, but a name that no other extent has says as little.
    static std::atomic<uint64_t> unknowns{0};
    std::vector<std::string>     new_names(rank);
    for (int64_t dim = 0; dim < rank; ++dim)
    {
        if (extents[dim] < 0 && *names[dim] == '\0')
            names[dim] = (new_names[dim] = "sheaf_unknown_" + std::to_string(unknowns++)).c_str();
    }
    extents[axis] = 1;
    names[axis]   = "";
    if (attribute(op, node, "keepdims") != 1)
    {
        extents.erase(extents.begin() + axis);
        names.erase(names.begin() + axis);
    }

    const Owned<OrtTensorTypeAndShapeInfo> output(ask<OrtTensorTypeAndShapeInfo *>(api->CreateTensorTypeAndShapeInfo),
                                                  api->ReleaseTensorTypeAndShapeInfo);
    check(api->SetTensorElementType(output.get(), ONNX_TENSOR_ELEMENT_DATA_TYPE_INT64));
    check(api->SetDimensions(output.get(), extents.data(), extents.size()));
    check(api->SetSymbolicDimensions(output.get(), names.data(), names.size()));
    check(api->ShapeInferContext_SetOutputTypeShape(node, 0, output.get()));
}

} // namespace

std::vector<Registration> Registration::of(const Operator &op)
{
    std::vector<Registration> all;
    if (op.is(Operator::OwnSchema))
    {
        all.push_back({op, ONNX_TENSOR_ELEMENT_DATA_TYPE_UNDEFINED, "no provider"});
        for (const auto type : {ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT, ONNX_TENSOR_ELEMENT_DATA_TYPE_DOUBLE,
                                ONNX_TENSOR_ELEMENT_DATA_TYPE_INT8, ONNX_TENSOR_ELEMENT_DATA_TYPE_UINT8,
                                ONNX_TENSOR_ELEMENT_DATA_TYPE_INT32, ONNX_TENSOR_ELEMENT_DATA_TYPE_INT64})
            all.push_back({op, type, "CPUExecutionProvider"});
    }
    else
    {
        all.push_back({op, unreachable_opset});
        for (const int since : op.versions)
            all.push_back({op, since});
    }
    return all;
}

Registration::Registration(const Operator &op, int since) : OrtCustomOp{}, _operator(op), _since(since)
{
    version                  = api_version;
    GetName                  = [](const OrtCustomOp *base) { return self(base)._operator.name; };
    GetExecutionProviderType = [](const OrtCustomOp *base) { return self(base)._provider; };
    GetStartVersion = GetEndVersion = [](const OrtCustomOp *base) { return self(base)._since; };
    GetInputTypeCount = GetOutputTypeCount = [](const OrtCustomOp *) { return size_t{0}; };

    CreateKernelV2 = [](const OrtCustomOp *base, const OrtApi *, const OrtKernelInfo *info, void **kernel)
    {
        return status_of(
            [&]
            {
                const Operator &served = self(base)._operator;
                check_selection_is_current(info);
                const int meant = served.is(Operator::OwnSchema) ? served.versions.back() : self(base)._since;
                *kernel         = new Kernel({served, meant, info});
            });
    };
    KernelComputeV2 = compute;
    KernelDestroy   = [](void *kernel) { delete static_cast<Kernel *>(kernel); };

#if ORT_API_VERSION >= 18
    if (op.is(Operator::InPlace))
    {
        GetMayInplace = [](int **inputs, int **outputs)
        {
            static int first = 0;
            *inputs = *outputs = &first;
            return size_t{1};
        };
        ReleaseMayInplace = [](int *, int *) {};
    }
#endif
}

Registration::Registration(const Operator &op, ONNXTensorElementDataType type, const char *provider)
    : Registration(op, 0)
{
    _type     = type;
    _provider = provider;

    GetInputTypeCount = GetOutputTypeCount = [](const OrtCustomOp *) { return size_t{1}; };
    GetInputCharacteristic =
        GetOutputCharacteristic = [](const OrtCustomOp *, size_t) { return INPUT_OUTPUT_REQUIRED; };
    GetInputType                = [](const OrtCustomOp *base, size_t) { return self(base)._type; };
    GetOutputType               = [](const OrtCustomOp *, size_t) { return ONNX_TENSOR_ELEMENT_DATA_TYPE_INT64; };
    GetInputMemoryType          = [](const OrtCustomOp *, size_t) { return OrtMemTypeDefault; };
    InferOutputShapeFn          = [](const OrtCustomOp *base, OrtShapeInferContext *node)
    { return status_of([=] { infer_reduced_shape(self(base)._operator, node); }); };
}

} // namespace sheaf_onnxruntime
