#pragma once

#include "utils/onnxruntime/Api.h"

#include <string_view>
#include <vector>

namespace sheaf_onnxruntime {

class Node;
struct NodeInfo;

/// An operator that this library can serve.
struct Operator
{
    enum Flag : unsigned int
    {
        InPlace   = 1U << 0U, ///< Output 0 may share the memory of input 0.
        OwnSchema = 1U << 1U, ///< See Registration.h.
        OnRequest = 1U << 2U, ///< Some models suffer from it, so it is served only if sheaf.ops names it.
    };

    /// A name by which the runtime picks its own kernel, and the input whose type it stands for.
    struct TypeParameter
    {
        const char *name;
        size_t      input;
    };

    /// The interface cannot list a node's attributes, and only some schemas fill in defaults.
    struct Attribute
    {
        const char *name;
        int64_t     if_missing;
    };

    int64_t default_of(std::string_view attribute) const;

    bool is(Flag flag) const { return (flags & flag) != 0; }

    const char                *name;
    const char                *domain;
    std::vector<int>           versions; ///< Those of its definition that we implement.
    std::vector<TypeParameter> type_parameters;
    std::vector<Attribute>     attributes; ///< The integers. The only other is a scatter's `reduction`.
    std::unique_ptr<Node> (*make_node)(const NodeInfo &info);
    unsigned int flags = 0;
};

const std::vector<Operator> &operators();

std::unique_ptr<Node> make_gather(const NodeInfo &info);
std::unique_ptr<Node> make_gather_elements(const NodeInfo &info);
std::unique_ptr<Node> make_gather_nd(const NodeInfo &info);
std::unique_ptr<Node> make_scatter_elements(const NodeInfo &info);
std::unique_ptr<Node> make_scatter_nd(const NodeInfo &info);
std::unique_ptr<Node> make_top_k(const NodeInfo &info);
std::unique_ptr<Node> make_arg_max(const NodeInfo &info);
std::unique_ptr<Node> make_arg_min(const NodeInfo &info);
std::unique_ptr<Node> make_gather_block_quantized(const NodeInfo &info);

} // namespace sheaf_onnxruntime
