/// \file
/// Reading what a C caller passes. Each function throws a StatusError at what it cannot read.
#pragma once

#include "arm_compute/core/TensorView.h"

#include <limits>
#include <type_traits>

// Whatever sheaf.h declares is exported.
#pragma GCC visibility push(default)
#include "sheaf.h"
#pragma GCC visibility pop

namespace arm_compute { inline namespace sheaf { namespace c {
/// A null tensor gives the view of an operand that is left out.
op::TensorView view_of(const char *name, const DLTensor *tensor);

/// An output that holds the elements of `model` keeps its name for their type, since a view calls a bool U8.
sheaf_shape shape_of(const op::TensorView &view, const DLTensor *model = nullptr);

/// Copies as many fields as both releases know from a struct that starts with its size.
void read_fields(const char *name, const void *given, void *known, size_t known_size);

/// The caller's struct in this release's layout. Fields that it lacks keep their defaults.
template <typename Struct>
Struct read_sized(const char *name, const Struct *given, Struct defaults = {})
{
    static_assert(std::has_unique_object_representations_v<Struct>, "A later field must not hide in padding");
    if (given != nullptr)
        read_fields(name, given, &defaults, sizeof(Struct));
    return defaults;
}

[[noreturn]] void refuse_number(const char *name, int64_t value, int64_t least, int64_t most);

/// A field as the integer or enumeration that C++ has for it.
template <typename T>
T narrow(const char *name, int64_t value, T least = std::numeric_limits<T>::min(),
         T most = std::numeric_limits<T>::max())
{
    if (value < static_cast<int64_t>(least) || value > static_cast<int64_t>(most))
        refuse_number(name, value, static_cast<int64_t>(least), static_cast<int64_t>(most));
    return static_cast<T>(value);
}

template <typename T>
T &required(const char *name, T *pointer)
{
    if (pointer == nullptr)
        throw_error(ErrorKind::InvalidArgument,
                    std::string("the argument ") + name + " is null, but must receive the result");
    return *pointer;
}
}}} // namespace arm_compute::sheaf::c
