#include "bindings/c/Arguments.h"

#include "arm_compute/runtime/DLPack.h"

#include <algorithm>
#include <cstring>

namespace arm_compute { inline namespace sheaf { namespace c {
op::TensorView view_of(const char *name, const DLTensor *tensor)
{
    op::TensorView view;
    if (tensor == nullptr)
        return view;
    if (const Status status = dlpack_detail::read(*tensor, view); !status)
        throw_error(status.kind(), std::string("in ") + name + ", " + status.error_description());
    return view;
}

sheaf_shape shape_of(const op::TensorView &view, const DLTensor *model)
{
    const dlpack_detail::TypePair &type = *dlpack_detail::pair_of(view.type);
    sheaf_shape                    shape{
        model != nullptr ? model->dtype : DLDataType{type.code, type.bits, 1}, view.rank, {}, type.bits / 8U};
    for (int axis = 0; axis < view.rank; ++axis)
    {
        shape.shape[axis] = view.shape[axis];
        shape.bytes *= static_cast<size_t>(view.shape[axis]);
    }
    return shape;
}

void read_fields(const char *name, const void *given, void *known, size_t known_size)
{
    // Every field has 8 bytes. The bound keeps us from reading far if the size was never set.
    constexpr size_t field = 8;
    constexpr size_t most  = 1024;
    const size_t     size  = *static_cast<const size_t *>(given);
    const auto       start = [&] { return std::string("the size of ") + name + " is " + std::to_string(size); };
    if (size == 0 || size % field != 0 || size > most)
        throw_error(ErrorKind::InvalidArgument, start() + ", but must be set to the struct's sizeof");

    const size_t shared = std::min(size, known_size);
    const auto  *bytes  = static_cast<const char *>(given);
    if (std::any_of(bytes + shared, bytes + size, [](char byte) { return byte != 0; }))
        throw_error(ErrorKind::Unsupported, start() + ", and a field past the " + std::to_string(known_size) +
                                                " bytes that this release knows is set");
    std::memcpy(known, given, shared);
}

void refuse_number(const char *name, int64_t value, int64_t least, int64_t most)
{
    throw_error(ErrorKind::InvalidArgument, std::string(name) + " is " + std::to_string(value) + ", but must be from " +
                                                std::to_string(least) + " to " + std::to_string(most));
}
}}} // namespace arm_compute::sheaf::c
