#pragma once

/// Marks a name that the shared library exports. Everything else is hidden.
#define SHEAF_API __attribute__((visibility("default")))
