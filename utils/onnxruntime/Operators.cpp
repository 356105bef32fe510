#include "utils/onnxruntime/Operators.h"

namespace sheaf_onnxruntime {

int64_t Operator::default_of(std::string_view attribute) const
{
    for (const Attribute &known : attributes)
    {
        if (known.name == attribute)
            return known.if_missing;
    }
    throw_error(name + (" has no attribute " + std::string(attribute)));
}

const std::vector<Operator> &operators()
{
    static const std::vector<Operator::TypeParameter> data{{"T", 0}}, indexed{{"T", 0}, {"Tind", 1}};
    static const std::vector<Operator::Attribute>     axis{{"axis", 0}},
        of_arg{{"axis", 0}, {"keepdims", 1}, {"select_last_index", 0}};

    // clang-format off
    static const std::vector<Operator> all{
        {"Gather", "", {1, 11, 13}, indexed, axis, make_gather},
        {"GatherElements", "", {11, 13}, indexed, axis, make_gather_elements},
        {"GatherND", "", {11, 12, 13}, {{"T", 0}, {"indices", 1}}, {{"batch_dims", 0}}, make_gather_nd},
        {"ScatterElements", "", {11, 13, 16, 18}, indexed, axis, make_scatter_elements, Operator::InPlace},
        {"ScatterND", "", {11, 13, 16, 18}, data, {}, make_scatter_nd, Operator::InPlace},

        // Each version means what the earlier ones did. With their own schemas, a .ort file that has one cannot load.
        {"ArgMax", "", {13}, data, of_arg, make_arg_max, Operator::OwnSchema | Operator::OnRequest},
        {"ArgMin", "", {13}, data, of_arg, make_arg_min, Operator::OwnSchema | Operator::OnRequest},

        // Under ONNX's schema it takes F16 nodes too, and so changes their answers. A schema of our own could not read
        // K, and a model that loses that extent loses the optimisations that need it.
        // Before version 10, k is an attribute, and the node stays with the runtime.
        {"TopK", "", {10, 11, 24}, {{"T", 0}, {"I", 1}}, {{"axis", -1}, {"largest", 1}, {"sorted", 1}},
         make_top_k, Operator::OnRequest},

        // A model that does not import this domain would get it at opset 1000, where the runtime's fusions fail.
        {"GatherBlockQuantized", "com.microsoft", {1}, {{"T1", 0}, {"Tind", 1}, {"T2", 2}},
         {{"gather_axis", 0}, {"quantize_axis", 1}, {"block_size", 128}, {"bits", 4}},
         make_gather_block_quantized, Operator::OnRequest},
    };
    // clang-format on
    return all;
}

} // namespace sheaf_onnxruntime
