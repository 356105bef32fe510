#pragma once

#include "arm_compute/runtime/CL/functions/CLGather.h"
#include "arm_compute/runtime/CL/functions/CLGatherDequantize.h"
#include "arm_compute/runtime/CL/functions/CLGatherElements.h"
#include "arm_compute/runtime/CL/functions/CLGatherND.h"
#include "arm_compute/runtime/CL/functions/CLGatherReduce.h"
#include "arm_compute/runtime/CL/functions/CLScatter.h"
#include "arm_compute/runtime/CL/functions/CLScatterElements.h"
#include "arm_compute/runtime/CL/functions/CLScatterND.h"
#include "arm_compute/runtime/CL/functions/CLScatterSlices.h"
#include "arm_compute/runtime/CL/functions/CLTopK.h"
