#include "utils/sheaf/npy/Scanner.h"

#include <algorithm>
#include <charconv>
#include <stdexcept>

namespace npy {

std::string printable(std::string_view text)
{
    std::string start(text.substr(0, 24));
    std::replace_if(start.begin(), start.end(), [](unsigned char c) { return c < ' ' || c > '~'; }, '?');
    return "'" + start + "'";
}

bool Scanner::accept(std::string_view token)
{
    skip_spaces();
    if (_rest.substr(0, token.size()) != token)
        return false;
    _rest.remove_prefix(token.size());
    return true;
}

void Scanner::expect(std::string_view token)
{
    if (!accept(token))
        fail(printable(token));
}

void Scanner::expect_end()
{
    skip_spaces();
    if (!_rest.empty())
        fail("its end");
}

std::string_view Scanner::quoted()
{
    const char quote = accept("'") ? '\'' : accept("\"") ? '"' : '\0';
    const auto end   = _rest.find(quote);
    if (quote == '\0' || end == std::string_view::npos)
        fail("a string in quotes");
    const std::string_view text = _rest.substr(0, end);
    _rest.remove_prefix(end + 1);
    return text;
}

bool Scanner::boolean()
{
    const bool value = accept("True");
    if (!value && !accept("False"))
        fail("True or False");
    return value;
}

size_t Scanner::extent()
{
    if (accept("-"))
        throw std::runtime_error("the shape has a negative extent");
    size_t value            = 0;
    const auto [end, error] = std::from_chars(_rest.data(), _rest.data() + _rest.size(), value);
    if (error == std::errc::result_out_of_range)
        throw std::runtime_error("the shape is too large: an extent overflows");
    if (error != std::errc())
        fail("an extent");
    _rest.remove_prefix(static_cast<size_t>(end - _rest.data()));
    accept("L"); // Python 2 marked its long integers.
    return value;
}

void Scanner::skip_spaces()
{
    _rest.remove_prefix(std::min(_rest.find_first_not_of(" \t\r\n"), _rest.size()));
}

void Scanner::fail(const std::string &expected) const
{
    throw std::runtime_error("the header is malformed: expected " + expected + ", but found " +
                             (_rest.empty() ? "its end" : printable(_rest)));
}

} // namespace npy
