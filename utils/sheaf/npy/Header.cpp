#include "utils/sheaf/npy/Header.h"

#include "utils/sheaf/npy/Scanner.h"

#include <algorithm>
#include <array>
#include <set>
#include <stdexcept>
#include <string_view>

namespace npy {
namespace {

constexpr std::string_view magic = "\x93NUMPY";

std::string read_bytes(std::istream &stream, size_t count)
{
    std::string bytes(count, '\0');
    if (!stream.read(bytes.data(), static_cast<std::streamsize>(count)))
        throw std::runtime_error("the file is cut short inside its header");
    return bytes;
}

void read_magic(std::istream &stream)
{
    std::string start(magic.size(), '\0');
    stream.read(start.data(), magic.size());
    start.resize(static_cast<size_t>(stream.gcount()));
    if (start.empty())
        throw std::runtime_error("the file is empty");
    if (start.compare(0, 2, "PK") == 0)
        throw std::runtime_error(
            "this is a zip archive, such as .npz, not a .npy file; save one array with numpy.save");
    if (start != magic.substr(0, start.size()))
        throw std::runtime_error("this is not a .npy file: it does not start as numpy.save starts one");
}

size_t read_header_size(std::istream &stream)
{
    const std::string version = read_bytes(stream, 2);
    const int         major   = static_cast<unsigned char>(version[0]);
    const int         minor   = static_cast<unsigned char>(version[1]);
    if (major < 1 || major > 3 || minor != 0)
        throw std::runtime_error("format version " + std::to_string(major) + "." + std::to_string(minor) +
                                 " is not supported; the versions are 1.0, 2.0 and 3.0");

    const std::string little_endian = read_bytes(stream, major == 1 ? 2 : 4);
    size_t            size          = 0;
    for (size_t i = 0; i < little_endian.size(); ++i)
        size |= size_t{static_cast<unsigned char>(little_endian[i])} << (8 * i);
    if (size > max_header_size)
        throw std::runtime_error("the header claims to have " + std::to_string(size) + " bytes, but the limit is " +
                                 std::to_string(max_header_size));
    return size;
}

const char *unsupported_kind(char kind)
{
    switch (kind)
    {
    case 'S':
    case 'U': return "strings";
    case 'O': return "Python objects";
    case 'M':
    case 'm': return "dates or times";
    case 'V': return "raw records";
    default: return "of an unsupported type";
    }
}

void parse_type(Scanner &scanner, Header &header)
{
    constexpr std::array<std::string_view, 15> supported = {"b1", "i1", "i2", "i4", "i8", "u1",  "u2", "u4",
                                                            "u8", "f2", "f4", "f8", "c8", "c16", "V2"};
    const std::string needed = "; the supported types are bool, int8 to int64, uint8 to uint64, float16 to float64, "
                               "bfloat16, complex64 and complex128";
    if (scanner.accept("["))
        throw std::runtime_error("the elements are records (a structured array)" + needed);

    const std::string_view description = scanner.quoted();
    const std::string_view code        = description.substr(description.find_first_of("<>|=") == 0 ? 1 : 0);
    if (std::find(supported.begin(), supported.end(), code) == supported.end())
        throw std::runtime_error("the elements are " + std::string(unsupported_kind(code.empty() ? ' ' : code[0])) +
                                 " (" + printable(description) + ")" + needed);
    header.type       = {code[0], std::stoul(std::string(code.substr(1)))};
    header.big_endian = description[0] == '>';
}

std::vector<size_t> parse_shape(Scanner &scanner)
{
    std::vector<size_t> shape;
    scanner.items("(", ")", [&] { shape.push_back(scanner.extent()); });
    if (shape.size() > max_rank)
        throw std::runtime_error("the array has rank " + std::to_string(shape.size()) + ", but the limit is " +
                                 std::to_string(max_rank));
    return shape;
}

Header parse_dictionary(std::string_view text)
{
    Scanner                    scanner(text);
    Header                     header;
    std::set<std::string_view> missing = {"descr", "fortran_order", "shape"};
    scanner.items("{", "}",
                  [&]
                  {
                      const std::string_view key = scanner.quoted();
                      if (missing.erase(key) == 0)
                          throw std::runtime_error("the header has an unknown or repeated key " + printable(key));
                      scanner.expect(":");
                      if (key == "descr")
                          parse_type(scanner, header);
                      else if (key == "shape")
                          header.shape = parse_shape(scanner);
                      else
                          header.fortran_order = scanner.boolean();
                  });
    scanner.expect_end();
    if (!missing.empty())
        throw std::runtime_error("the header lacks the key " + printable(*missing.begin()));
    return header;
}

} // namespace

size_t Header::data_size() const
{
    // An extent of 0 does not excuse the others: strides are made of them.
    auto bytes = static_cast<ptrdiff_t>(type.size);
    for (const size_t extent : shape)
        if (__builtin_mul_overflow(bytes, std::max<size_t>(extent, 1), &bytes))
            throw std::runtime_error("the shape is too large: its size in bytes overflows");
    return std::count(shape.begin(), shape.end(), 0) > 0 ? 0 : static_cast<size_t>(bytes);
}

Header read_header(std::istream &stream)
{
    read_magic(stream);
    return parse_dictionary(read_bytes(stream, read_header_size(stream)));
}

std::string format_header(Type type, const std::vector<size_t> &shape)
{
    std::string text = "{'descr': '";
    text += {type.size == 1 ? '|' : '<', type.kind};
    text += std::to_string(type.size) + "', 'fortran_order': False, 'shape': (";
    for (size_t i = 0; i < shape.size(); ++i)
        text += (i > 0 ? ", " : "") + std::to_string(shape[i]);
    text += shape.size() == 1 ? ",), }" : "), }";

    // The format wants the data to start at a multiple of 64 bytes, after a newline.
    constexpr size_t before_text = magic.size() + 4;
    text.append(63 - (before_text + text.size()) % 64, ' ') += '\n';
    const std::string version_and_size = {1, 0, static_cast<char>(text.size()), static_cast<char>(text.size() >> 8)};
    return std::string(magic) + version_and_size + text;
}

} // namespace npy
