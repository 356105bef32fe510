#pragma once

#include "arm_compute/core/ITensor.h"
#include "src/plan/FixedVector.h"
#include "src/plan/Reporter.h"

#include <cstdint>
#include <initializer_list>
#include <utility>

namespace arm_compute { inline namespace sheaf { namespace plan {
/// Where a tensor's buffer starts. Addresses in different spaces never meet; the host has one space.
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
    InputOrOutput ///< A scatter's src, which may be its dst.
};

struct Operand
{
    const char    *name;
    const ITensor *tensor; ///< Null if this operand is left out.
    Role           role;
};

/// What run() throws before configure().
[[noreturn]] void refuse_unconfigured(const char *operator_name);

/// A function's tensors, and the rules that run() applies to their strides and memory. The rules run again only when
/// an info or a buffer has changed, so a steady run() pays a few comparisons.
class Operands
{
public:
    /// Remembers shapes and types, so outputs must have been filled in. Operands are numbered in this order.
    Operands(const Reporter &report, std::initializer_list<Operand> operands);

    /// Starts a run. `locate(tensor)` gives a Place. If anything has changed since the last call that returned, this
    /// checks the operands and calls `adapt(layout_changed)`, whose argument is false if only the buffers have moved
    /// and in_place() is as it was.
    template <typename Locate, typename Adapt>
    void bind(const Locate &locate, const Adapt &adapt)
    {
        if (!_is_bound || !is_unchanged(locate))
            bind_again(locate, adapt);
    }

    const ITensor *tensor(size_t number) const { return _operands[number].tensor; }

    /// Where the first element lies, as of the last bind().
    Place first_element(size_t number) const
    {
        return {_operands[number].place.space, _operands[number].place.address + _operands[number].offset};
    }

    /// Whether the InputOrOutput operand has the address and strides of the output, as of the last bind().
    bool in_place() const { return _in_place; }

private:
    struct Bound : Operand
    {
        Place       place;
        uint64_t    revision = 0;
        size_t      offset   = 0;
        size_t      span     = 0;
        TensorShape shape;
        DataType    data_type = DataType::UNKNOWN;
    };

    template <typename Locate>
    bool is_unchanged(const Locate &locate) const
    {
        for (const Bound &operand : _operands)
        {
            if (operand.tensor != nullptr &&
                !(locate(*operand.tensor) == operand.place && operand.tensor->info()->revision() == operand.revision))
                return false;
        }
        return true;
    }

    template <typename Locate, typename Adapt>
    [[gnu::noinline]] void bind_again(const Locate &locate, const Adapt &adapt)
    {
        const bool was_bound = std::exchange(_is_bound, false);
        for (Bound &operand : _operands)
            operand.place = operand.tensor == nullptr ? Place() : locate(*operand.tensor);
        adapt(check(was_bound));
        _is_bound = true;
    }

    /// Returns whether the layout has changed.
    bool check(bool was_bound);
    void read_layout(Bound &operand) const;
    void check_apart(const Bound &output, const Bound &other);

    FixedVector<Bound> _operands;
    Reporter           _report;
    bool               _is_bound = false;
    bool               _in_place = false;
};
}}} // namespace arm_compute::sheaf::plan
