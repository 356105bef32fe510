#include "tests/validation/framework/Crash.h"

#include <csignal>
#include <sys/uio.h>
#include <unistd.h>

namespace validation {
namespace {

constexpr int    fatal_signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT};
struct sigaction earlier_actions[NSIG];
const CrashNote *innermost = nullptr;

} // namespace

CrashNote::CrashNote(const std::string &text) : _text(text), _outer(innermost)
{
    innermost = this;
    if (_outer != nullptr)
        return;
    struct sigaction action = {};
    action.sa_handler       = print_all;
    for (const int signal : fatal_signals)
        sigaction(signal, &action, &earlier_actions[signal]);
}

CrashNote::~CrashNote()
{
    innermost = _outer;
    if (_outer == nullptr)
        for (const int signal : fatal_signals)
            sigaction(signal, &earlier_actions[signal], nullptr);
}

void CrashNote::print_all(int signal)
{
    char before[] = "crashed in: ";
    char after[]  = "\n";
    for (const CrashNote *note = innermost; note != nullptr; note = note->_outer)
    {
        const iovec line[] = {
            {before, sizeof before - 1}, {const_cast<char *>(note->_text.data()), note->_text.size()}, {after, 1}};
        if (writev(STDERR_FILENO, line, 3) < 0)
            break;
    }
    sigaction(signal, &earlier_actions[signal], nullptr);
    raise(signal);
}

} // namespace validation
