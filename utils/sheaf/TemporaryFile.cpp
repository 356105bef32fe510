#include "utils/sheaf/TemporaryFile.h"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <unistd.h>

namespace command {
namespace {

/// One for each output of an operator.
std::array<std::atomic<const char *>, 2> slots{};
size_t                                   slots_taken = 0;

void remove_file(std::atomic<const char *> &slot)
{
    if (const char *path = slot.exchange(nullptr))
        unlink(path);
}

void remove_files_and_end(int signal)
{
    std::for_each(slots.begin(), slots.end(), remove_file);
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

} // namespace

TemporaryFile::TemporaryFile(const std::filesystem::path &folder)
    : _path(folder / ".sheaf-XXXXXX"), _slot(slots.at(slots_taken++))
{
    // A signal that is ignored, as under nohup, stays so.
    for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM})
        if (struct sigaction old{}; sigaction(signal, nullptr, &old) == 0 && old.sa_handler != SIG_IGN)
            std::signal(signal, remove_files_and_end);
}

TemporaryFile::~TemporaryFile()
{
    remove_file(_slot);
}

int TemporaryFile::create()
{
    _slot                = _path.c_str();
    const int descriptor = mkstemp(_path.data());
    if (descriptor < 0)
        _slot = nullptr;
    return descriptor;
}

bool TemporaryFile::rename_to(const std::filesystem::path &target)
{
    if (std::rename(_path.c_str(), target.c_str()) != 0)
        return false;
    _slot = nullptr;
    return true;
}

} // namespace command
