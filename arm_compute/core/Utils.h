/// \file
/// ACL's path for its helpers. Of those, Sheaf has the ones for data types.
#pragma once

#include "arm_compute/core/Error.h"
#include "arm_compute/core/utils/DataTypeUtils.h"
