#pragma once

#include "arm_compute/runtime/Scheduler.h"

namespace arm_compute { inline namespace sheaf {

using NEScheduler = Scheduler;

}} // namespace arm_compute::sheaf
