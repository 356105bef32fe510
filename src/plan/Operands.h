#pragma once

#include "arm_compute/core/ITensor.h"
#include "src/plan/MemoryRules.h"

#include <cstdint>

namespace arm_compute { inline namespace sheaf { namespace plan {
/// What run() throws before configure().
[[noreturn]] void refuse_unconfigured(const char *operator_name);

/// A function's tensors, and the rules that run() applies to their strides and memory. The rules run again only when
/// an info or a buffer has changed, so a steady run() pays a few comparisons.
class Operands
{
public:
    Operands() {} // NOLINT(modernize-use-equals-default): see FixedVector.

    explicit Operands(std::initializer_list<const ITensor *> tensors)
    {
        for (const ITensor *tensor : tensors)
            add(tensor);
    }

    /// Describes the next tensor, which is null if it is left out. A plan can then be made from descs().
    void add(const ITensor *tensor);

    /// Takes a parameter for each tensor, once the outputs have been filled in. Shapes and types are fixed from here
    /// on.
    void assign(const Reporter &report, const Parameter *parameters);

    /// Says that the caller has adapted to descs() already, for a call that is or is not in place.
    void assume_adapted(bool in_place)
    {
        _in_place       = in_place;
        _layout_changed = false;
    }

    /// Starts a run. `locate(tensor)` gives the Place of its buffer. If anything has changed since the last call that
    /// returned, this checks the operands and calls `adapt(layout_changed)`, whose argument is false if only the
    /// buffers have moved and in_place() is as it was.
    template <typename Locate, typename Adapt>
    void bind(const Locate &locate, const Adapt &adapt)
    {
        if (!_is_bound || !is_unchanged(locate))
            bind_again(locate, adapt);
    }

    const ITensor *tensor(size_t number) const { return _seen[number].tensor; }

    // These are as of the last bind().

    const TensorDesc *descs() const { return _descs.begin(); }
    Place             first_element(size_t number) const { return _starts[number]; }
    const Place      *first_elements() const { return _starts.begin(); }
    bool              in_place() const { return _in_place; }

private:
    struct Seen
    {
        const ITensor *tensor;
        uint64_t       revision;
        Place          buffer;
    };

    template <typename Locate>
    bool is_unchanged(const Locate &locate) const
    {
        for (const Seen &seen : _seen)
        {
            const ITensor *const tensor = seen.tensor;
            if (tensor != nullptr && !(locate(*tensor) == seen.buffer && tensor->info()->revision() == seen.revision))
                return false;
        }
        return true;
    }

    template <typename Locate, typename Adapt>
    [[gnu::noinline]] void bind_again(const Locate &locate, const Adapt &adapt)
    {
        _is_bound = false;
        for (Seen &seen : _seen)
            seen.buffer = seen.tensor == nullptr ? Place() : Place(locate(*seen.tensor));
        check();
        adapt(_layout_changed);
        _layout_changed = false;
        _is_bound       = true;
    }

    void check();
    void read_layout(size_t number, const ITensorInfo &info);

    bool                    _is_bound       = false;
    bool                    _in_place       = false;
    bool                    _layout_changed = true;
    FixedVector<Seen>       _seen;
    Reporter                _report{};
    FixedVector<Parameter>  _parameters;
    FixedVector<Place>      _starts;
    FixedVector<TensorDesc> _descs;
};
}}} // namespace arm_compute::sheaf::plan
