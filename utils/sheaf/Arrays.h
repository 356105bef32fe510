#pragma once

// Tensors from and to .npy files.

#include "arm_compute/core/TensorInfo.h"
#include "utils/sheaf/npy/Reader.h"

#include <fstream>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace command {

/// A .npy file whose header has been read. Every failure throws, naming the file.
class InputArray
{
public:
    explicit InputArray(std::string path);

    npy::Type type() const { return _reader->header().type; }

    /// A dense tensor of the array's shape. Bool is held as U8.
    arm_compute::TensorInfo info() const;

    void read(uint8_t *data);

    /// Runs a step of loading, and adds the file's name to its error.
    void naming_the_file(const std::function<void()> &step) const;

    [[noreturn]] void refuse(const std::string &cause) const;

private:
    std::string                _path;
    std::ifstream              _stream;
    std::optional<npy::Reader> _reader;
};

struct OutputArray
{
    std::string              path;
    npy::Type                type;
    arm_compute::TensorShape shape;
    const uint8_t           *data; ///< Dense.
};

/// Writes all of the arrays or, if it throws, none.
void save(const std::vector<OutputArray> &arrays);

} // namespace command
