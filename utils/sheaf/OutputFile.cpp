#include "utils/sheaf/OutputFile.h"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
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

OutputFile::OutputFile(std::string path) : _path(std::move(path))
{
    struct stat old{};
    const bool  exists = stat(_path.c_str(), &old) == 0;
    check(exists ? access(_path.c_str(), W_OK) == 0 : errno == ENOENT);
    if (exists && !S_ISREG(old.st_mode))
    {
        _descriptor = open(_path.c_str(), O_WRONLY);
        check(_descriptor >= 0);
        return;
    }

    _target     = target_of(_path);
    _temporary  = _target.parent_path() / ".sheaf-XXXXXX";
    _descriptor = mkstemp(_temporary.data());
    check(_descriptor >= 0);
    // The result is ignored because FAT, the usual format of a board's memory card, has no modes.
    fchmod(_descriptor, exists ? old.st_mode & 0777 : mode_of_new_files());
}

OutputFile::~OutputFile()
{
    if (_descriptor >= 0)
        ::close(_descriptor);
    if (!_temporary.empty())
        unlink(_temporary.c_str());
}

void OutputFile::write(const void *data, size_t size)
{
    for (size_t done = 0; done < size;)
    {
        const ssize_t written = ::write(_descriptor, static_cast<const char *>(data) + done, size - done);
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
    check(_temporary.empty() || std::rename(_temporary.c_str(), _target.c_str()) == 0);
    _temporary.clear();
}

void OutputFile::check(bool succeeded) const
{
    const int cause = errno;
    if (!succeeded)
        throw std::system_error(cause, std::generic_category(), _path + ": cannot write");
}

} // namespace command
