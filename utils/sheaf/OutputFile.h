#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

namespace command {

/// A file that appears whole or not at all: bytes go to a temporary file beside it, which commit() renames.
/// A device or a pipe cannot be replaced, and is written directly. Every failure throws, naming the file.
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

    std::string           _path;
    std::filesystem::path _target; ///< What commit() replaces, with links resolved. Empty for a device or a pipe.
    std::string           _temporary;
    int                   _descriptor = -1;
};

} // namespace command
