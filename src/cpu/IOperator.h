#pragma once

#include "src/plan/Operands.h"

#include <cstdint>

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// A configured operator, bound to its tensors.
class IOperator
{
public:
    IOperator()                             = default;
    IOperator(const IOperator &)            = delete;
    IOperator &operator=(const IOperator &) = delete;
    virtual ~IOperator()                    = default;

    virtual void run() = 0;
};

/// How Operands::bind() finds a tensor in host memory.
constexpr auto on_host = [](const ITensor &tensor)
{ return plan::Place{nullptr, reinterpret_cast<uintptr_t>(tensor.buffer())}; };

/// The first element of a bound operand, or null if it is left out.
inline uint8_t *first_byte(const plan::Operands &operands, size_t number)
{
    return reinterpret_cast<uint8_t *>(operands.first_element(number).address); // NOLINT(performance-no-int-to-ptr)
}
}}} // namespace arm_compute::sheaf::cpu
