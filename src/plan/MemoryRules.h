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

/// Refuses an operand without memory, and an output that overlaps another operand. `starts` has each first element.
/// Returns whether the call is in place: the InputOrOutput operand has the address and strides of the output.
bool check_memory(const Reporter &report, const Parameter *parameters, const TensorDesc *tensors, const Place *starts,
                  size_t count);
}}} // namespace arm_compute::sheaf::plan
