#include "utils/sheaf/npy/Reader.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>
#include <stdexcept>

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__);

namespace npy {
namespace {

/// How many bytes follow, or nothing if the stream cannot seek.
std::optional<size_t> bytes_left(std::istream &stream)
{
    const auto here = stream.tellg();
    if (here < 0)
        return std::nullopt;
    const auto end = stream.seekg(0, std::ios::end).tellg();
    if (!stream.seekg(here))
        throw std::runtime_error("the file's size cannot be read");
    return static_cast<size_t>(end - here);
}

/// Reads up to `wanted` bytes. Memory follows what arrives, and not what a header claims.
std::stringstream read_ahead(std::istream &stream, size_t wanted)
{
    std::stringstream arrived;
    arrived.exceptions(std::ios::badbit); // Or it would hide a lack of memory.
    std::vector<char> block(size_t{1} << 16);
    for (; wanted > 0 && stream; wanted -= static_cast<size_t>(stream.gcount()))
    {
        stream.read(block.data(), static_cast<std::streamsize>(std::min(wanted, block.size())));
        arrived.write(block.data(), stream.gcount());
    }
    return arrived;
}

void to_row_major(const Header &header, const std::vector<uint8_t> &column_major, uint8_t *row_major)
{
    const std::vector<size_t>   &shape = header.shape;
    std::array<size_t, max_rank> stride{};
    std::array<size_t, max_rank> position{};
    for (size_t d = 0; d < shape.size(); ++d)
        stride[d] = d == 0 ? header.type.size : stride[d - 1] * shape[d - 1];

    for (size_t to = 0, from = 0; to < column_major.size(); to += header.type.size)
    {
        std::memcpy(row_major + to, &column_major[from], header.type.size);
        for (size_t d = shape.size(); d-- > 0;)
        {
            from += stride[d];
            if (++position[d] < shape[d])
                break;
            from -= stride[d] * shape[d];
            position[d] = 0;
        }
    }
}

} // namespace

Reader::Reader(std::istream &stream) : _stream(&stream), _header(read_header(stream))
{
    const size_t needed = _header.data_size();
    if (!bytes_left(stream))
    {
        _piped  = read_ahead(stream, needed);
        _stream = &_piped;
    }
    const size_t present = bytes_left(*_stream).value_or(0);
    if (present < needed)
        throw std::runtime_error("the file is cut short: its header claims " + std::to_string(needed) +
                                 " bytes of data, but only " + std::to_string(present) + " follow");
}

void Reader::read_data(uint8_t *data)
{
    if (!_header.fortran_order)
        return read_as_stored(data);
    std::vector<uint8_t> column_major(_header.data_size());
    read_as_stored(column_major.data());
    to_row_major(_header, column_major, data);
}

void Reader::read_as_stored(uint8_t *data)
{
    const size_t size = _header.data_size();
    if (size > 0 && !_stream->read(reinterpret_cast<char *>(data), static_cast<std::streamsize>(size)))
        throw std::runtime_error("the data cannot be read to its end");
    std::stringstream().swap(_piped);
    const size_t number = _header.type.size / (_header.type.is_complex() ? 2 : 1);
    if (_header.big_endian)
        for (size_t offset = 0; offset < size; offset += number)
            std::reverse(data + offset, data + offset + number);
}

} // namespace npy
