#include "utils/sheaf/OutputFile.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <fcntl.h>
#include <sys/stat.h>
#include <system_error>
#include <unistd.h>
#include <utility>

namespace command {
namespace {

mode_t mode_of_new_files()
{
    const mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

/// The file that a path names, through links, even if the last of them leads to no file yet.
std::filesystem::path target_of(std::filesystem::path path)
{
    while (is_symlink(path))
        path = path.parent_path() / read_symlink(path);
    return weakly_canonical(absolute(path));
}

} // namespace

bool is_stream(const std::string &path)
{
    std::error_code absent;
    return path == "-" || std::filesystem::is_other(path, absent);
}

void flush_standard_output()
{
    if ((std::fflush(stdout) != 0 || std::ferror(stdout) != 0) && errno != EPIPE)
        throw std::system_error(errno, std::generic_category(), "standard output: cannot write");
    std::clearerr(stdout);
}

OutputFile::OutputFile(std::string path) : _path(std::move(path))
{
    std::error_code absent;
    if (is_stream(_path) || std::filesystem::is_directory(_path, absent)) // open() gives the reason against a folder.
    {
        _descriptor = _path == "-" ? dup(STDOUT_FILENO) : open(_path.c_str(), O_WRONLY);
        check(_descriptor >= 0);
        return;
    }

    struct stat old{};
    const bool  exists = stat(_path.c_str(), &old) == 0;
    check(exists ? access(_path.c_str(), W_OK) == 0 : errno == ENOENT);
    _target     = target_of(_path);
    _descriptor = _temporary.emplace(_target.parent_path()).create();
    check(_descriptor >= 0);
    // The result is ignored because FAT, the usual format of a board's memory card, has no modes.
    fchmod(_descriptor, exists ? old.st_mode & 0777 : mode_of_new_files());
}

OutputFile::~OutputFile()
{
    if (_descriptor >= 0)
        ::close(_descriptor);
}

void OutputFile::write(const void *data, size_t size)
{
    constexpr size_t most = size_t{1} << 24; // A signal's handler waits for a write to end, and macOS refuses 2 GiB.
    for (size_t done = 0; done < size;)
    {
        const ssize_t written =
            ::write(_descriptor, static_cast<const char *>(data) + done, std::min(size - done, most));
        check(written >= 0);
        done += static_cast<size_t>(written);
    }
}

void OutputFile::close()
{
    check(::close(std::exchange(_descriptor, -1)) == 0);
}

void OutputFile::commit()
{
    check(!_temporary || _temporary->rename_to(_target));
}

void OutputFile::check(bool succeeded) const
{
    const int cause = errno;
    if (!succeeded)
        throw std::system_error(cause, std::generic_category(),
                                (_path == "-" ? "standard output" : _path) + ": cannot write");
}

} // namespace command
