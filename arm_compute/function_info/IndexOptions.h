#pragma once

#include "arm_compute/core/Annotations.h"

#include <cstdint>

namespace arm_compute { inline namespace sheaf {
/// What becomes of an index that is out of range. None of these touches memory outside the tensors.
enum class OutOfRange : uint8_t
{
    Error,  ///< The run fails and names the first such index, as in ONNX and PyTorch.
    Ignore, ///< A gather gives zero bytes and a scatter skips the update, as in ACL.
    Clamp,  ///< The nearest end of the axis is used. Acts as Error on an empty axis.
    Wrap    ///< The index is taken modulo the length of the axis. Acts as Error on an empty axis.
};

/// The option that every operator has. Setters return the info, so that they chain.
template <typename Info>
class OrderOptions
{
public:
    /// Counts axes from the outermost dimension, as ONNX, NumPy and PyTorch do, in this info and in messages.
    /// Tensors are not affected: dimension 0 of a TensorShape is always the innermost.
    Info &row_major(bool enabled = true) SHEAF_LIFETIMEBOUND
    {
        _row_major = enabled;
        return static_cast<Info &>(*this);
    }
    bool is_row_major() const { return _row_major; }

private:
    bool _row_major = false;
};

/// How a gather or a scatter reads its indices.
template <typename Info>
class IndexOptions : public OrderOptions<Info>
{
public:
    /// The default is OutOfRange::Error.
    Info &out_of_range(OutOfRange policy) SHEAF_LIFETIMEBOUND
    {
        _out_of_range = policy;
        return static_cast<Info &>(*this);
    }
    OutOfRange out_of_range() const { return _out_of_range; }

    /// Whether a negative index counts from the end, once. The default is true.
    Info &negative_indices(bool count_from_end) SHEAF_LIFETIMEBOUND
    {
        _negative_indices = count_from_end;
        return static_cast<Info &>(*this);
    }
    bool negative_indices() const { return _negative_indices; }

private:
    OutOfRange _out_of_range     = OutOfRange::Error;
    bool       _negative_indices = true;
};

/// The axis of an operator that has one.
template <typename Info>
class AxisOption
{
public:
    /// Axis 0 is the innermost dimension and -1 the outermost, unless row_major() is set. The default is 0.
    Info &axis(int value) SHEAF_LIFETIMEBOUND
    {
        _axis = value;
        return static_cast<Info &>(*this);
    }
    int axis() const { return _axis; }

private:
    int _axis = 0;
};

/// The batch of Gather, GatherND and ScatterSlices.
template <typename Info>
class BatchOption
{
public:
    /// How many outermost dimensions src and indices share: each batch item has its own indices. The default is 0.
    /// With an axis, a negative count has the rank of the indices added, as in TensorFlow.
    Info &batch_dims(int count) SHEAF_LIFETIMEBOUND
    {
        _batch_dims = count;
        return static_cast<Info &>(*this);
    }
    int batch_dims() const { return _batch_dims; }

private:
    int _batch_dims = 0;
};
}} // namespace arm_compute::sheaf
