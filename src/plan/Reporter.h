#pragma once

#include "arm_compute/core/Error.h"
#include "arm_compute/core/PartialShape.h"
#include "arm_compute/core/Types.h"

#include <initializer_list>
#include <string>
#include <type_traits>

namespace arm_compute { inline namespace sheaf { namespace plan {
/// Runs some rules, and returns their refusal if there is one.
template <typename Rules>
Status status_of(const Rules &rules)
{
    try
    {
        rules();
        return {};
    }
    catch (const StatusError &refusal)
    {
        return {refusal.kind(), refusal.what()};
    }
}

/// One piece of a message.
struct Phrase
{
    Phrase(const char *words);
    Phrase(std::string words);
    Phrase(DataType type);
    template <typename Integer, typename = std::enable_if_t<std::is_integral_v<Integer>>>
    Phrase(Integer number) : text(std::to_string(number))
    {}

    std::string text;
};

/// Words one operator's messages, in the dimension order that its caller uses.
struct Reporter
{
    const char *operator_name;
    bool        row_major;

    std::string message(std::initializer_list<Phrase> phrases) const;

    /// Throws a StatusError. configure() and run() let it through, and validate() turns it into a Status.
    [[noreturn]] void refuse(std::initializer_list<Phrase> phrases, ErrorKind kind = ErrorKind::InvalidArgument) const;

    /// The caller's number for a dimension. Turning is its own inverse, so this also reads the caller's numbers.
    size_t dimension(size_t dim, size_t rank) const { return row_major ? rank - 1 - dim : dim; }

    /// A shape or a position: "(2, 3)" innermost first, or "[3, 2]" in row-major order.
    std::string list(const PartialShape &shape) const;
};
}}} // namespace arm_compute::sheaf::plan
