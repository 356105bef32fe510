#pragma once

#include "utils/sheaf/TemporaryFile.h"

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>

namespace command {

/// Whether a path names what cannot be replaced: a device, a pipe, or with `-` the standard output.
bool is_stream(const std::string &path);

/// Throws if what was printed could not be written. A reader that has seen enough, such as head, is no failure.
void flush_standard_output();

/// A file that appears whole or not at all: bytes go to a temporary file beside it, which commit() renames.
/// A stream is written directly. Every failure throws, naming the file.
class OutputFile
{
public:
    explicit OutputFile(std::string path);
    OutputFile(const OutputFile &)            = delete;
    OutputFile &operator=(const OutputFile &) = delete;
    ~OutputFile();

    void write(const void *data, size_t size);

    /// Reports the errors that a file system holds back. Close every output before committing any.
    void close();
    void commit();

    bool replaces_same_file_as(const OutputFile &other) const { return !_target.empty() && _target == other._target; }

private:
    void check(bool succeeded) const;

    std::string                  _path;
    std::filesystem::path        _target; ///< What commit() replaces, with links resolved. Empty for a stream.
    std::optional<TemporaryFile> _temporary;
    int                          _descriptor = -1;
};

} // namespace command
