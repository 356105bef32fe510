/// \file
/// NumPy arrays as the library's views.
#pragma once

#include "arm_compute/core/TensorView.h"

#include <nanobind/nanobind.h>

namespace arm_compute { inline namespace sheaf { namespace python {
namespace nb = nanobind;

/// Call it once, before anything else here.
void import_numpy();

/// What an operator does with elements. One that only moves them also takes bool and complex ones, as raw bits.
enum class Use
{
    Compute,
    Index,
    Move
};

/// An operand of one call. It holds a copy of the caller's array if a view cannot describe that: if a stride is
/// negative, or the bytes are swapped. Its functions throw a StatusError, or what NumPy raises.
class Array
{
public:
    /// `array` is a NumPy array, or None for an operand that is left out.
    Array(const char *name, nb::handle array, Use use = Use::Compute);

    /// The same for an output, which must be writable. allocate() gives one that is left out an array.
    static Array output(const char *name, nb::handle array, Use use = Use::Compute);

    bool is_given() const { return _array.is_valid(); }

    /// The number of elements, which is 0 without an array.
    size_t size() const;

    /// Refuses an array whose dtype is not that of `model`. Views alone would take a bool for a uint8.
    void check_dtype(const Array &model) const;

    /// Makes an array for `view`, as infer() left it. It has the dtype of `model`, or else that of the view.
    void allocate(const Array *model = nullptr);

    /// A complex128 is wider than any of the library's types, so it moves in two parts, each with its own view.
    int            parts() const;
    op::TensorView part(int number) const;

    /// The output for the caller, once any copy has been written back to it.
    nb::object finish() const;

    op::TensorView view;

private:
    void describe();

    const char *_name;
    nb::object  _array;
    nb::handle  _original; ///< The caller's, if _array is a copy.
};

/// The type that the library has for a NumPy dtype, or UNKNOWN for None.
DataType type_of_dtype(const char *name, nb::handle dtype);

/// Wraps the memory of a DLPack capsule in a NumPy array of raw elements. Returns that, and DLPack's code for the type.
nb::tuple unpack_capsule(nb::handle capsule);
}}} // namespace arm_compute::sheaf::python
