#pragma once

#include "arm_compute/op/Gather.h"
#include "arm_compute/op/Scatter.h"
#include "arm_compute/op/Tables.h"
#include "arm_compute/op/TopK.h"
