/// \file
/// Attributes that turn common mistakes into compiler warnings.
#pragma once

// Define SHEAF_STRICT to be warned of a dropped Status, and of calls that are valid but easy to misread.
#ifdef SHEAF_STRICT
#define SHEAF_STRICT_NODISCARD [[nodiscard]]
#define SHEAF_STRICT_WARNING(advice) [[deprecated(advice)]]
#else
#define SHEAF_STRICT_NODISCARD
#define SHEAF_STRICT_WARNING(advice)
#endif

// Marks a member function that returns its own object, so that Clang warns of `auto &info = GatherInfo().axis(1)`.
#if __has_cpp_attribute(clang::lifetimebound)
#define SHEAF_LIFETIMEBOUND [[clang::lifetimebound]]
#else
#define SHEAF_LIFETIMEBOUND
#endif
