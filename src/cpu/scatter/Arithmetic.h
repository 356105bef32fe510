/// \file
/// What a scatter's kernels need to know of an element type.
#pragma once

#include "arm_compute/core/Types.h"
#include "src/cpu/ukernels/scatter/Specs.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
Element element_of(DataType type);
Element unsigned_element(size_t size);
size_t  size_of(Element element);

inline bool is_float(Element element)
{
    return element >= Element::f16;
}

/// The type in which Mean adds.
DataType sum_type(Element element);

/// The key under which CombineBlocks lists a function on an element type.
Operation operation_for(int function, Element element);

/// The identity of a function, repeated to fill 64 bits.
uint64_t identity_pattern(int function, DataType type);

/// While it lives, the thread rounds to nearest, keeps denormals and traps nothing. Hosts often have some of their
/// threads flush to zero, and the result would then depend on which thread took which piece.
class StandardFloatMode
{
public:
    StandardFloatMode();
    StandardFloatMode(const StandardFloatMode &)            = delete;
    StandardFloatMode &operator=(const StandardFloatMode &) = delete;
    ~StandardFloatMode();

private:
    uint64_t _saved;
};
}}} // namespace arm_compute::sheaf::cpu
