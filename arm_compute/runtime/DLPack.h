#pragma once

// Exchanges tensors with PyTorch, NumPy and TVM without a copy. Only a program that includes this file needs DLPack.

#include "arm_compute/core/TensorView.h"
#include "arm_compute/runtime/Tensor.h"

#include <algorithm>
#include <cstring>
#include <dlpack/dlpack.h>
#include <memory>
#include <string>

namespace arm_compute { inline namespace sheaf {

#ifdef DLPACK_MAJOR_VERSION
using DLPackVersioned = DLManagedTensorVersioned;
#else
/// The layout of DLManagedTensorVersioned, which headers before DLPack 1.0 lack.
struct DLPackVersioned
{
    struct
    {
        uint32_t major;
        uint32_t minor;
    } version;
    void *manager_ctx;
    void (*deleter)(DLPackVersioned *self);
    uint64_t flags;
    DLTensor dl_tensor;
};
#endif

/// What the consumer of a tensor may do with its memory.
enum class DLPackAccess
{
    ReadOnly,
    ReadWrite,
};

namespace dlpack_detail {

struct TypePair
{
    DataType type;
    uint8_t  code;
    uint8_t  bits;
};

// Older headers lack kDLBool and DLPACK_FLAG_BITMASK_READ_ONLY.
constexpr uint8_t  bool_code      = 6;
constexpr uint64_t read_only_flag = 1;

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

/// Null if DLPack has no such type.
inline const TypePair *pair_of(DataType type)
{
    const auto pair = std::find_if(types.begin(), types.end(), [&](const TypePair &row) { return row.type == type; });
    return pair != types.end() ? &*pair : nullptr;
}

inline Status refuse(const std::string &reason)
{
    return Status(ErrorCode::RUNTIME_ERROR, "DLPack: " + reason);
}

inline Status read_type(const DLDataType &source, op::TensorView &view)
{
    const auto matches = [&](const TypePair &pair) { return pair.code == source.code && pair.bits == source.bits; };
    const auto pair    = std::find_if(types.begin(), types.end(), matches);
    if (pair == types.end() || source.lanes != 1)
        return {ErrorKind::InvalidType, "no data type has code " + std::to_string(source.code) + ", " +
                                            std::to_string(source.bits) + " bits and " + std::to_string(source.lanes) +
                                            " lanes"};
    view.type = pair->type;
    return {};
}

/// Also gives the view dense strides.
inline Status read_shape(const DLTensor &source, op::TensorView &view)
{
    if (source.ndim < 0 || source.ndim > static_cast<int>(MAX_DIMS))
        return {ErrorKind::InvalidArgument, "the rank is " + std::to_string(source.ndim) + ", but must be 0 to 8"};
    if (source.ndim > 0 && source.shape == nullptr)
        return {ErrorKind::InvalidArgument, "the shape is null"};
    view.rank      = source.ndim;
    int64_t stride = source.dtype.bits / 8;
    for (int axis = view.rank; axis-- > 0;)
    {
        const int64_t extent = source.shape[axis];
        if (extent < 0)
            return {ErrorKind::InvalidArgument,
                    "axis " + std::to_string(axis) + " has the negative extent " + std::to_string(extent)};
        view.shape[axis]   = extent;
        view.strides[axis] = stride;
        if (__builtin_mul_overflow(stride, extent, &stride))
            return {ErrorKind::InvalidArgument, "the size in bytes overflows"};
    }
    return {};
}

/// Replaces the dense strides, except those that are never stepped along: producers put anything there.
inline Status read_strides(const DLTensor &source, op::TensorView &view)
{
    if (source.strides == nullptr || std::count(view.shape, view.shape + view.rank, 0) != 0)
        return {};
    for (int axis = 0; axis < view.rank; ++axis)
    {
        const int64_t stride = source.strides[axis];
        if (view.shape[axis] > 1 &&
            (stride < 0 || __builtin_mul_overflow(stride, source.dtype.bits / 8, &view.strides[axis])))
            return {ErrorKind::InvalidArgument, "axis " + std::to_string(axis) + " has the stride " +
                                                    std::to_string(stride) + ", which is negative or overflows"};
    }
    return {};
}

/// What the C library and import_dlpack() both ask of a DLTensor. A null pointer stays null.
inline Status read(const DLTensor &source, op::TensorView &view)
{
    // Read as a number, because a newer producer may name a device that is no enumerator here.
    int32_t device = 0;
    std::memcpy(&device, &source.device.device_type, sizeof(device));
    if (device != kDLCPU && device != kDLCUDAHost && device != kDLROCMHost)
        return {ErrorKind::Unsupported, "the memory is on device type " + std::to_string(device) + ", not on the CPU"};
    if (source.byte_offset > PTRDIFF_MAX)
        return {ErrorKind::InvalidArgument, "the byte offset overflows"};
    view.data = source.data != nullptr ? static_cast<uint8_t *>(source.data) + source.byte_offset : nullptr;
    if (Status status = read_type(source.dtype, view); !status)
        return status;
    if (Status status = read_shape(source, view); !status)
        return status;
    return read_strides(source, view);
}

inline TensorInfo info_of(const op::TensorView &view)
{
    TensorShape shape = TensorShape::scalar();
    Strides     strides;
    for (int axis = view.rank; axis-- > 0;)
    {
        strides.set(shape.rank(), static_cast<size_t>(view.strides[axis]));
        shape.set(shape.rank(), static_cast<size_t>(view.shape[axis]));
    }
    TensorInfo info(shape, 1, view.type);
    if (view.rank > 0 && shape.total_size() > 0)
        info.init(shape, 1, view.type, strides);
    return info;
}

struct CallDeleter
{
    template <typename Managed>
    void operator()(Managed *managed) const
    {
        if (managed->deleter != nullptr)
            managed->deleter(managed);
    }
};

/// What a managed tensor of ours points into.
template <typename Managed>
struct Exported
{
    Managed                       managed{};
    std::array<int64_t, MAX_DIMS> shape{};
    std::array<int64_t, MAX_DIMS> strides{};
    std::shared_ptr<const void>   owner;
};

template <typename Managed>
std::unique_ptr<Managed, CallDeleter> manage(const ITensor &tensor, std::shared_ptr<const void> owner)
{
    const ITensorInfo &info = *tensor.info();
    const TypePair    *pair = pair_of(info.data_type());
    if (pair == nullptr || info.num_channels() != 1)
        throw_error("DLPack: it has no type for " + string_from_data_type(info.data_type()) + " with num_channels " +
                    std::to_string(info.num_channels()));
    if (tensor.buffer() == nullptr || !info.tensor_shape().is_set())
        throw_error("DLPack: the tensor has no shape or no memory");

    auto         exported = std::make_unique<Exported<Managed>>();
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
    Managed &managed    = exported->managed;
    managed.dl_tensor   = {tensor.ptr_to_element({}),
                           {kDLCPU, 0},
                           static_cast<int>(rank),
                           {pair->code, pair->bits, 1},
                           exported->shape.data(),
                           exported->strides.data(),
                           0};
    managed.deleter     = [](Managed *self) { delete static_cast<Exported<Managed> *>(self->manager_ctx); };
    managed.manager_ctx = exported.release();
    return std::unique_ptr<Managed, CallDeleter>(&managed);
}

} // namespace dlpack_detail

/// These own a managed tensor. release() hands it to a consumer, which then calls its deleter.
using DLPackPtr          = std::unique_ptr<DLManagedTensor, dlpack_detail::CallDeleter>;
using DLPackVersionedPtr = std::unique_ptr<DLPackVersioned, dlpack_detail::CallDeleter>;

/// Makes `tensor` a view of the memory of `source`, which the caller keeps alive. Booleans become U8.
/// A function that is configured with `tensor` stays so if the shape and type are the same as before.
/// A refusal gives the reason, and leaves `tensor` as it was.
inline Status import_dlpack(const DLTensor &source, Tensor &tensor)
{
    using namespace dlpack_detail;
    op::TensorView view;
    if (const Status status = read(source, view); !status)
        return refuse(status.error_description());
    const TensorInfo info = info_of(view);
    if (info.total_size() > PTRDIFF_MAX - source.byte_offset)
        return refuse("the size in bytes overflows");

    TensorAllocator imported;
    imported.init(info);
    if (info.tensor_shape().total_size() == 0)
        imported.allocate(); // Producers give an empty tensor any address, null included.
    else if (view.data == nullptr)
        return refuse("the data pointer is null");
    else if (!imported.import_memory(view.data))
        return refuse("the first element is not aligned to its size, " + std::to_string(info.element_size()) +
                      " bytes");
    *tensor.allocator() = std::move(imported);
    return {};
}

/// The same for DLPack 1.x, whose tensors may be read-only. Ask for ReadWrite if `tensor` will be an output.
inline Status import_dlpack_versioned(const DLPackVersioned &source, Tensor &tensor, DLPackAccess access)
{
    using namespace dlpack_detail;
    if (source.version.major != 1)
        return refuse("the major version is " + std::to_string(source.version.major) + ", but must be 1");
    if (access == DLPackAccess::ReadWrite && (source.flags & read_only_flag) != 0)
        return refuse("the tensor is read-only, but is wanted for writing");
    return import_dlpack(source.dl_tensor, tensor);
}

/// Describes the memory of `tensor` for a DLPack 1.x consumer. The result holds `owner` until its deleter runs; without
/// one, the caller keeps the memory alive. Throws std::runtime_error for a tensor that DLPack cannot describe.
inline DLPackVersionedPtr export_dlpack_versioned(const ITensor &tensor, std::shared_ptr<const void> owner = nullptr,
                                                  DLPackAccess access = DLPackAccess::ReadWrite)
{
    DLPackVersionedPtr managed = dlpack_detail::manage<DLPackVersioned>(tensor, std::move(owner));
    managed->version           = {1, 0};
    managed->flags             = access == DLPackAccess::ReadOnly ? dlpack_detail::read_only_flag : 0;
    return managed;
}

/// The same as the struct that DLPack 1.0 deprecated. It has no flags, so NumPy takes it to be read-only.
inline DLPackPtr export_dlpack(const ITensor &tensor, std::shared_ptr<const void> owner = nullptr)
{
    return dlpack_detail::manage<DLManagedTensor>(tensor, std::move(owner));
}

}} // namespace arm_compute::sheaf
