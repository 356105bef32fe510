/// \file
/// Python's values as the options of an info. A value that does not fit is refused by its keyword's name.
#pragma once

#include "arm_compute/function_info/TableInfo.h"
#include "bindings/python/Array.h"

#include <array>
#include <limits>

namespace arm_compute { inline namespace sheaf { namespace python {
using Object = nb::handle;

[[noreturn]] inline void refuse_option(ErrorKind kind, const char *name, Object value, const std::string &needed)
{
    throw_error(kind, std::string(name) + " is " + nb::repr(value).c_str() + ", but must be " + needed);
}

template <typename T>
T integer(const char *name, Object value, T least = std::numeric_limits<T>::min(),
          T most = std::numeric_limits<T>::max())
{
    if (PyIndex_Check(value.ptr()) == 0)
        refuse_option(ErrorKind::InvalidType, name, value, "an integer");
    int             overflow = 0;
    const long long number   = PyLong_AsLongLongAndOverflow(value.ptr(), &overflow);
    if (number == -1 && PyErr_Occurred() != nullptr)
        throw nb::python_error();
    if (overflow != 0 || number < least || number > most)
        refuse_option(ErrorKind::InvalidArgument, name, value,
                      "from " + std::to_string(least) + " to " + std::to_string(most));
    return static_cast<T>(number);
}

inline bool flag(Object value)
{
    const int truth = PyObject_IsTrue(value.ptr());
    if (truth < 0)
        throw nb::python_error();
    return truth != 0;
}

/// `words` gives the word for each value of the enumeration in turn, and then null.
template <typename Enum, typename Words>
Enum choice(const char *name, Object value, const Words &words)
{
    for (int number = 0; words(number) != nullptr && PyUnicode_Check(value.ptr()); ++number)
    {
        if (PyUnicode_CompareWithASCIIString(value.ptr(), words(number)) == 0)
            return static_cast<Enum>(number);
    }
    std::string needed = "one of";
    for (int number = 0; words(number) != nullptr; ++number)
        needed += std::string(number == 0 ? " '" : ", '") + words(number) + "'";
    refuse_option(ErrorKind::InvalidArgument, name, value, needed);
}

inline ScatterFunction function_of(Object reduction)
{
    static constexpr std::array<const char *, 8> words{"update", "add", "sub", "max", "min", "mul", "mean"};
    return choice<ScatterFunction>("reduction", reduction, [](int number) { return words[number]; });
}

/// Reads those of the two options that the info has.
template <typename Info>
Info placing([[maybe_unused]] Object axis, [[maybe_unused]] Object batch_dims)
{
    Info info;
    if constexpr (std::is_base_of_v<AxisOption<Info>, Info>)
        info.axis(integer<int>("axis", axis));
    if constexpr (std::is_base_of_v<BatchOption<Info>, Info>)
        info.batch_dims(integer<int>("batch_dims", batch_dims));
    return info;
}

template <typename Info>
Info indexing(Info info, Object out_of_range, Object negative_indices)
{
    static constexpr std::array<const char *, 5> words{"error", "ignore", "clamp", "wrap"};
    return info.out_of_range(choice<OutOfRange>("out_of_range", out_of_range, [](int number) { return words[number]; }))
        .negative_indices(flag(negative_indices));
}

/// The options are format, block_size, zero_point, dtype, out_of_range and negative_indices.
template <typename Info>
Info decoding(Info info, const nb::tuple &options)
{
    const auto words = [](int number) { return string_from_table_format(static_cast<TableFormat>(number)); };
    if (const Object format = options[0]; !format.is_none())
        info.format(choice<TableFormat>("format", format, words));
    if (const Object block_size = options[1]; !block_size.is_none())
        info.block_size(integer<int64_t>("block_size", block_size));
    info.zero_point(integer<int64_t>("zero_point", options[2])).output_type(type_of_dtype("dtype", options[3]));
    return indexing(info, options[4], options[5]);
}

inline GatherReduceInfo segmenting(GatherReduceInfo info, Object offsets, Object ids, Object count)
{
    if (!offsets.is_none() && !ids.is_none())
        throw_error(ErrorKind::InvalidArgument, "offsets and segments are both given, but only one may be");
    if (ids.is_none() != count.is_none())
        throw_error(ErrorKind::InvalidArgument, "segments and segment_count go together, but only one is given");
    if (!ids.is_none())
        info.by_ids(integer<int64_t>("segment_count", count));
    return offsets.is_none() ? info : info.by_offsets();
}
}}} // namespace arm_compute::sheaf::python
