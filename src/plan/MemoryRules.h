/// \file
/// The rules about where the operands of one call lie.
#pragma once

#include "src/plan/TensorDesc.h"

namespace arm_compute { inline namespace sheaf { namespace plan {
/// A position in memory. Addresses in different spaces never meet; the host has one space.
struct Place
{
    const void *space   = nullptr; ///< Null, with address 0, for a tensor without memory.
    uintptr_t   address = 0;

    bool operator==(const Place &other) const { return space == other.space && address == other.address; }
};

enum class Role : uint8_t
{
    Input,
    Output,
    InputOrOutput, ///< A scatter's src, which may be its dst.
    Unread         ///< A scatter's src under zero initialization. No rule applies to it.
};

/// One of an operator's tensor arguments.
struct Parameter
{
    const char *name;
    Role        role;
};

[[noreturn]] void refuse_without_memory(const Reporter &report, const char *name, const TensorDesc &tensor);

inline bool have_same_strides(const TensorDesc &a, const TensorDesc &b)
{
    for (size_t dim = 0; dim < a.shape.rank(); ++dim)
    {
        if (a.strides[dim] != b.strides[dim] && a.shape[dim] != 1)
            return false;
    }
    return true;
}

/// For two operands whose ranges of bytes meet. Only sub-tensors of one parent can be shown to be apart all the same.
void check_interleaved(const Reporter &report, const char *output_name, const TensorDesc &output,
                       const char *other_name, const TensorDesc &other);

/// Refuses an operand without memory, and an output that overlaps another operand. `starts` has each first element.
/// Returns whether the call is in place: the InputOrOutput operand has the address and strides of the output.
/// It is inline so that a caller whose roles are constants keeps only the comparisons.
[[gnu::always_inline]] inline bool check_memory(const Reporter &report, const Parameter *parameters,
                                                const TensorDesc *tensors, const Place *starts, size_t count)
{
    const auto is_used = [&](size_t number)
    { return tensors[number].span != 0 && parameters[number].role != Role::Unread; };
#pragma GCC unroll 4
    for (size_t number = 0; number < count; ++number)
    {
        if (starts[number] == Place() && is_used(number))
            refuse_without_memory(report, parameters[number].name, tensors[number]);
    }
    bool in_place = false;
#pragma GCC unroll 4
    for (size_t output = 0; output < count; ++output)
    {
        if (parameters[output].role != Role::Output || tensors[output].span == 0)
            continue;
        const uintptr_t begin = starts[output].address;
        const uintptr_t end   = begin + tensors[output].span;
#pragma GCC unroll 4
        for (size_t other = 0; other < count; ++other)
        {
            const uintptr_t start = starts[other].address;
            if (end <= start || start + tensors[other].span <= begin || other == output || !is_used(other) ||
                starts[other].space != starts[output].space)
                continue;
            if (parameters[other].role == Role::InputOrOutput && start == begin &&
                have_same_strides(tensors[output], tensors[other]))
                in_place = true;
            else
                check_interleaved(report, parameters[output].name, tensors[output], parameters[other].name,
                                  tensors[other]);
        }
    }
    return in_place;
}
}}} // namespace arm_compute::sheaf::plan
