#pragma once

#include "arm_compute/core/TensorInfo.h"
#include "arm_compute/function_info/ScatterInfo.h"
#include "arm_compute/function_info/TableInfo.h"
#include "tests/benchmark/Patterns.h"

#include <string>
#include <utility>
#include <vector>

namespace bench {
using arm_compute::DataType;
using arm_compute::OutOfRange;
using arm_compute::ScatterFunction;
using arm_compute::TableFormat;

/// An input tensor. Shapes and axes are row-major throughout the benchmark.
struct Operand
{
    DataType            type = DataType::UNKNOWN;
    std::vector<size_t> shape;
    Pattern             pattern = filler();

    arm_compute::TensorInfo info() const;

    /// Writes the same elements at every call, into memory that is laid out as `layout` says.
    void fill(const arm_compute::ITensorInfo &layout, uint8_t *buffer) const;
};

enum class Operator
{
    Gather,
    GatherElements,
    GatherND,
    ScatterElements,
    ScatterND,
    TopK,
    GatherDequantize,
    GatherReduce
};

/// What a fused operator has beside src and the indices. An operand without a type is left out.
struct FusedOperands
{
    TableFormat format     = TableFormat::Plain;
    int64_t     block_size = 0;
    Operand     scales{};
    Operand     zero_points{};
    Operand     offsets{};
    Operand     weights{};
};

/// One call of an operator, for any back end.
struct Call
{
    Operator        op = Operator::Gather;
    Operand         src;
    Operand         indices;
    int             axis       = 0;
    int             batch_dims = 0;
    OutOfRange      policy     = OutOfRange::Error;
    ScatterFunction function   = ScatterFunction::Update;
    bool            in_place   = false; ///< Of a scatter.
    int64_t         k          = 0;
    bool            largest    = true;
    unsigned int    padding    = 0; ///< Unused elements after each row of every tensor but the indices.
    FusedOperands   fused{};

    /// A copy with one field changed, such as `call.with(&Call::in_place, true)`.
    template <typename T>
    Call with(T Call::*field, T value) const
    {
        Call changed   = *this;
        changed.*field = std::move(value);
        return changed;
    }

    /// A scatter's updates.
    Operand updates() const;
};

Call gather(Operand src, Operand indices, int axis = 0, int batch_dims = 0);
Call gather_elements(Operand src, Operand indices, int axis);
Call gather_nd(Operand src, Operand indices);
Call scatter_elements(Operand src, Operand indices, int axis, ScatterFunction function = ScatterFunction::Update);
Call scatter_nd(Operand src, Operand indices, ScatterFunction function = ScatterFunction::Update);
Call top_k(Operand src, int64_t k, int axis = -1);

using NamedCalls = std::vector<std::pair<std::string, Call>>;

/// Calls with the shapes and index patterns of deployed models.
NamedCalls model_calls();
NamedCalls fused_model_calls();
/// Series that vary one thing at a time, in which a cliff would show.
NamedCalls index_sweeps();
NamedCalls top_k_sweeps();
/// Calls that lie just off the usual paths.
NamedCalls edge_calls();
} // namespace bench
