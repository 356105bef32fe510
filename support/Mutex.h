/// \file
/// ACL's names for the standard locks, at ACL's path. Host schedulers include it.
#pragma once

#include "arm_compute/core/Export.h"

#include <mutex>

namespace arm_compute { inline namespace sheaf {

using Mutex = std::mutex;
using std::lock_guard;
using std::unique_lock;

}} // namespace arm_compute::sheaf
