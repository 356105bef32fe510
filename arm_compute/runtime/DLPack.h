#pragma once

// Exchanges tensors with PyTorch, NumPy and TVM without a copy. Only a program that includes this file needs DLPack.

#include "arm_compute/runtime/Tensor.h"

#include <algorithm>
#include <dlpack/dlpack.h>
#include <memory>
#include <string>

namespace arm_compute { inline namespace sheaf {
namespace dlpack_detail {

struct TypePair
{
    DataType type;
    uint8_t  code;
    uint8_t  bits;
};

constexpr uint8_t bool_code = 6; // kDLBool, which headers before DLPack 0.8 lack.

inline constexpr std::array<TypePair, 13> types{{
    {DataType::U8, kDLUInt, 8},
    {DataType::U16, kDLUInt, 16},
    {DataType::U32, kDLUInt, 32},
    {DataType::U64, kDLUInt, 64},
    {DataType::S8, kDLInt, 8},
    {DataType::S16, kDLInt, 16},
    {DataType::S32, kDLInt, 32},
    {DataType::S64, kDLInt, 64},
    {DataType::F16, kDLFloat, 16},
    {DataType::F32, kDLFloat, 32},
    {DataType::F64, kDLFloat, 64},
    {DataType::BFLOAT16, kDLBfloat, 16},
    {DataType::U8, bool_code, 8},
}};

inline Status refuse(const std::string &reason)
{
    return Status(ErrorCode::RUNTIME_ERROR, "DLPack: " + reason);
}

inline Status read_type(const DLDataType &source, DataType &type)
{
    const auto matches = [&](const TypePair &pair) { return pair.code == source.code && pair.bits == source.bits; };
    const auto pair    = std::find_if(types.begin(), types.end(), matches);
    if (pair == types.end() || source.lanes != 1)
        return refuse("no data type has code " + std::to_string(source.code) + ", " + std::to_string(source.bits) +
                      " bits and " + std::to_string(source.lanes) + " lanes");
    type = pair->type;
    return {};
}

inline Status read_shape(const DLTensor &source, TensorShape &shape)
{
    if (source.ndim < 0 || source.ndim > static_cast<int>(MAX_DIMS))
        return refuse("the rank is " + std::to_string(source.ndim) + ", but must be 0 to 8");
    if (source.ndim > 0 && source.shape == nullptr)
        return refuse("the shape is null");
    shape = TensorShape::scalar();
    for (int axis = source.ndim; axis-- > 0;)
    {
        if (source.shape[axis] < 0)
            return refuse("axis " + std::to_string(axis) + " has the negative extent " +
                          std::to_string(source.shape[axis]));
        shape.set(shape.rank(), static_cast<size_t>(source.shape[axis]));
    }
    return {};
}

/// Replaces the dense strides of `info`, except those that are never stepped along: producers put anything there.
inline Status read_strides(const DLTensor &source, TensorInfo &info)
{
    const TensorShape shape = info.tensor_shape();
    if (source.strides == nullptr || shape.total_size() == 0)
        return {};
    Strides strides = info.strides_in_bytes();
    for (size_t dimension = 0; dimension < shape.rank(); ++dimension)
    {
        const size_t axis = shape.rank() - 1 - dimension;
        if (shape[dimension] > 1 &&
            __builtin_mul_overflow(source.strides[axis], info.element_size(), &strides[dimension]))
            return refuse("axis " + std::to_string(axis) + " has the stride " + std::to_string(source.strides[axis]) +
                          ", which is negative or overflows");
    }
    info.init(shape, 1, info.data_type(), strides);
    return {};
}

/// What a DLManagedTensor of ours points into.
struct Exported
{
    DLManagedTensor               managed{};
    std::array<int64_t, MAX_DIMS> shape{};
    std::array<int64_t, MAX_DIMS> strides{};
    std::shared_ptr<const void>   owner;
};

struct CallDeleter
{
    void operator()(DLManagedTensor *managed) const
    {
        if (managed->deleter != nullptr)
            managed->deleter(managed);
    }
};

} // namespace dlpack_detail

/// Owns a DLManagedTensor. release() hands it to a consumer, which then calls its deleter.
using DLPackPtr = std::unique_ptr<DLManagedTensor, dlpack_detail::CallDeleter>;

/// Makes `tensor` a view of the memory of `source`, which the caller keeps alive. Booleans become U8.
/// A function that is configured with `tensor` stays so if the shape and type are the same as before.
/// A refusal gives the reason, and leaves `tensor` as it was.
inline Status import_dlpack(const DLTensor &source, Tensor &tensor)
{
    using namespace dlpack_detail;
    if (source.device.device_type != kDLCPU)
        return refuse("the memory is on device type " + std::to_string(source.device.device_type) + ", not on the CPU");
    DataType type = DataType::UNKNOWN;
    if (Status status = read_type(source.dtype, type); !status)
        return status;
    TensorShape shape;
    if (Status status = read_shape(source, shape); !status)
        return status;
    TensorInfo info(shape, 1, type);
    if (Status status = read_strides(source, info); !status)
        return status;
    if (shape.total_size() == SIZE_MAX || info.total_size() > PTRDIFF_MAX ||
        source.byte_offset > PTRDIFF_MAX - info.total_size())
        return refuse("the size in bytes overflows");

    TensorAllocator view;
    view.init(info);
    if (shape.total_size() == 0)
        view.allocate(); // Producers give an empty tensor any address, null included.
    else if (source.data == nullptr)
        return refuse("the data pointer is null");
    else if (!view.import_memory(static_cast<uint8_t *>(source.data) + source.byte_offset))
        return refuse("the first element is not aligned to its size, " + std::to_string(info.element_size()) +
                      " bytes");
    *tensor.allocator() = std::move(view);
    return {};
}

/// Describes the memory of `tensor` for a DLPack consumer. The result holds `owner` until its deleter runs; without
/// one, the caller keeps the memory alive. Throws std::runtime_error for a tensor that DLPack cannot describe.
inline DLPackPtr export_dlpack(const ITensor &tensor, std::shared_ptr<const void> owner = nullptr)
{
    using namespace dlpack_detail;
    const ITensorInfo &info    = *tensor.info();
    const auto         matches = [&](const TypePair &pair) { return pair.type == info.data_type(); };
    const auto         pair    = std::find_if(types.begin(), types.end(), matches);
    if (pair == types.end() || info.num_channels() != 1)
        throw_error("DLPack: it has no type for " + string_from_data_type(info.data_type()) + " with num_channels " +
                    std::to_string(info.num_channels()));
    if (tensor.buffer() == nullptr || !info.tensor_shape().is_set())
        throw_error("DLPack: the tensor has no shape or no memory");

    auto         exported = std::make_unique<Exported>();
    const size_t rank     = info.tensor_shape().rank();
    for (size_t axis = 0; axis < rank; ++axis)
    {
        const size_t dimension = rank - 1 - axis;
        const size_t stride    = info.strides_in_bytes()[dimension];
        if (stride % info.element_size() != 0)
            throw_error("DLPack: the stride of " + std::to_string(stride) + " bytes is not a whole number of elements");
        exported->shape[axis]   = static_cast<int64_t>(info.dimension(dimension));
        exported->strides[axis] = static_cast<int64_t>(stride / info.element_size());
    }
    exported->owner = std::move(owner);

    // The offset goes into the pointer, because some consumers ignore byte_offset.
    DLManagedTensor &managed = exported->managed;
    managed.dl_tensor        = {tensor.ptr_to_element({}),
                                {kDLCPU, 0},
                                static_cast<int>(rank),
                                {pair->code, pair->bits, 1},
                                exported->shape.data(),
                                exported->strides.data(),
                                0};
    managed.deleter          = [](DLManagedTensor *self) { delete static_cast<Exported *>(self->manager_ctx); };
    managed.manager_ctx      = exported.release();
    return DLPackPtr(&managed);
}

}} // namespace arm_compute::sheaf
