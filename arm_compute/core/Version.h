#pragma once

/// The release of these headers. The builds read their version from here.
#define SHEAF_VERSION_MAJOR 0
#define SHEAF_VERSION_MINOR 2
#define SHEAF_VERSION_PATCH 0

/// For the preprocessor: `#if SHEAF_VERSION_AT_LEAST(0, 2)`.
#define SHEAF_VERSION_AT_LEAST(major, minor)                                                                           \
    (SHEAF_VERSION_MAJOR > (major) || (SHEAF_VERSION_MAJOR == (major) && SHEAF_VERSION_MINOR >= (minor)))
