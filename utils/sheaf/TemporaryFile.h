#pragma once

#include <atomic>
#include <filesystem>
#include <string>

namespace command {

/// A hidden file that is removed unless it is renamed: by the destructor, or by a signal that ends the process.
class TemporaryFile
{
public:
    explicit TemporaryFile(const std::filesystem::path &folder);
    TemporaryFile(TemporaryFile &&) = delete;
    ~TemporaryFile();

    /// As mkstemp(): the descriptor of the new file, or -1.
    int create();

    /// Returns false, with errno set, if it fails.
    bool rename_to(const std::filesystem::path &target);

private:
    std::string                _path;
    std::atomic<const char *> &_slot; ///< Holds the path while the file may exist.
};

} // namespace command
