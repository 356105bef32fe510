/// \file
/// What comes before every other declaration of Sheaf.
#pragma once

// A compiler goes on after #error, and would bury it under hundreds of others. A missing file stops it.
#if __cplusplus < 201703L
#error "Sheaf needs C++17 or later: compile with -std=c++17"
#include <stopping at the error above>
#elif __SIZEOF_POINTER__ != 8
#error "Sheaf needs a 64-bit target, such as aarch64 or x86-64"
#include <stopping at the error above>
#endif

#include "arm_compute/core/Version.h"

/// Marks a name that the shared library exports. Everything else is hidden.
/// Users of the static library define SHEAF_STATIC, so that a library of theirs does not export these names too.
#ifdef SHEAF_STATIC
#define SHEAF_API
#else
#define SHEAF_API __attribute__((visibility("default")))
#endif
