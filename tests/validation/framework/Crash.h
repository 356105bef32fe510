#pragma once

#include <string>

namespace validation {

/// While it lives, a crash on any thread prints its text, since doctest only names the test. Notes nest.
/// They are made on the main thread alone.
class CrashNote
{
public:
    explicit CrashNote(const std::string &text);
    CrashNote(const CrashNote &)            = delete;
    CrashNote &operator=(const CrashNote &) = delete;
    ~CrashNote();

private:
    static void print_all(int signal);

    const std::string &_text;
    const CrashNote   *_outer;
};

} // namespace validation
