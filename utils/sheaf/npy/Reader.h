#pragma once

#include "utils/sheaf/npy/Header.h"

#include <sstream>

namespace npy {

/// Reads one array in two steps, so that the caller can supply the memory. Throws std::runtime_error with the cause.
class Reader
{
public:
    /// Reads the header and makes sure that the stream holds all the data that it claims.
    explicit Reader(std::istream &stream);
    Reader(Reader &&) = delete;

    const Header &header() const { return _header; }

    /// Writes header().data_size() bytes, little-endian and in row-major order, whatever the file's orders are.
    void read_data(uint8_t *data);

private:
    void read_as_stored(uint8_t *data);

    std::istream     *_stream;
    std::stringstream _piped; ///< The data of a stream whose size cannot be known but by reading it.
    Header            _header;
};

} // namespace npy
