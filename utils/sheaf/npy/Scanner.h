#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace npy {

/// The start of `text` in quotes, without any byte that could upset a terminal.
std::string printable(std::string_view text);

/// Reads the few Python literals that a .npy header is made of. Throws std::runtime_error at anything else.
class Scanner
{
public:
    explicit Scanner(std::string_view text) : _rest(text) {}

    /// Consumes `token` if it comes next.
    bool accept(std::string_view token);
    void expect(std::string_view token);
    void expect_end();

    std::string_view quoted();
    bool             boolean();
    size_t           extent();

    /// Calls `read_item` for each item between the brackets. A comma may follow the last.
    template <typename ReadItem>
    void items(std::string_view open, std::string_view close, ReadItem read_item)
    {
        expect(open);
        while (!accept(close))
        {
            read_item();
            if (!accept(","))
                return expect(close);
        }
    }

private:
    void              skip_spaces();
    [[noreturn]] void fail(const std::string &expected) const;

    std::string_view _rest;
};

} // namespace npy
