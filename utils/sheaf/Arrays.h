#pragma once

// Tensors from and to .npy files.

#include "arm_compute/core/TensorInfo.h"
#include "utils/sheaf/npy/Reader.h"

#include <deque>
#include <fstream>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace command {

/// A .npy file or pipe whose header has been read. `-` is the standard input. Every failure throws, naming the file.
class InputArray
{
public:
    explicit InputArray(const std::string &path);

    npy::Type type() const { return _reader->header().type; }

    /// How many tensors hold the array. complex128 is wider than any type of the library, so it takes one for the real
    /// parts and one for the imaginary parts.
    size_t parts() const { return type().size > sizeof(double) ? 2 : 1; }

    /// A dense tensor of the array's shape. Bool is held as U8, and complex numbers as F64.
    arm_compute::TensorInfo info() const;

    /// Call it once for each part, in order.
    void read(uint8_t *data, size_t part = 0);

    /// Runs a step of loading, and adds the file's name to its error.
    void naming_the_file(const std::function<void()> &step) const;

    [[noreturn]] void refuse(const std::string &cause) const;

private:
    std::string                _name;
    std::ifstream              _stream;
    std::optional<npy::Reader> _reader;
    std::vector<uint64_t>      _interleaved; ///< The whole of an array of two parts.
};

/// The inputs of one run.
class InputFiles
{
public:
    explicit InputFiles(bool raw_is_bfloat16) : _raw_is_bfloat16(raw_is_bfloat16) {}

    /// Refuses complex numbers, unless the operator only moves the elements.
    InputArray &open(const std::string &path, bool takes_complex = false);

    /// Call it once all are open. Throws if --bfloat16 applied to none: the user then takes one for what it is not.
    void check_options() const;

private:
    bool                   _raw_is_bfloat16;
    bool                   _took_standard_input = false;
    std::deque<InputArray> _arrays;
};

struct OutputArray
{
    std::string              path;
    npy::Type                type;
    arm_compute::TensorShape shape;
    const uint8_t           *data;                  ///< Dense.
    const uint8_t           *second_part = nullptr; ///< See InputArray::parts().
};

/// Writes all of the arrays, and then what has been printed. If it throws, no file has changed.
void save(std::vector<OutputArray> arrays);

} // namespace command
