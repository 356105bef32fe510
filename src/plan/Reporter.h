#pragma once

#include "arm_compute/core/Error.h"
#include "src/plan/Shape.h"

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

/// One piece of a message. It owns nothing, so a rule that passes pays for no clean-up code.
class Phrase
{
public:
    Phrase(const char *words) : _words(words) {}
    Phrase(const std::string &words) : _words(words.c_str()) {}
    Phrase(DataType type);
    template <typename Integer, typename = std::enable_if_t<std::is_integral_v<Integer>>>
    Phrase(Integer number) : _number(static_cast<uint64_t>(number)), _is_signed(std::is_signed_v<Integer>)
    {}

    std::string text() const;

private:
    const char *_words     = nullptr;
    uint64_t    _number    = 0;
    bool        _is_signed = false;
};

/// Words one operator's messages, in the dimension order that its caller uses.
struct Reporter
{
    const char *operator_name;
    bool        row_major;

    std::string message(std::initializer_list<Phrase> phrases) const;

    /// Throws a StatusError. configure() and run() let it through, and validate() turns it into a Status.
    [[noreturn, gnu::cold]] void refuse(std::initializer_list<Phrase> phrases,
                                        ErrorKind                     kind = ErrorKind::InvalidArgument) const;

    [[noreturn, gnu::cold]] void refuse_type(std::initializer_list<Phrase> phrases) const;

    /// The caller's number for a dimension. Turning is its own inverse, so this also reads the caller's numbers.
    size_t dimension(size_t dim, size_t rank) const { return row_major ? rank - 1 - dim : dim; }

    /// A shape or a position: "(2, 3)" innermost first, or "[3, 2]" in row-major order.
    [[gnu::cold]] std::string list(const Shape &shape) const;
};
}}} // namespace arm_compute::sheaf::plan
