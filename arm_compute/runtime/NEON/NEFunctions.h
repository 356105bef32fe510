#pragma once

#include "arm_compute/runtime/NEON/functions/NEGather.h"
#include "arm_compute/runtime/NEON/functions/NEGatherDequantize.h"
#include "arm_compute/runtime/NEON/functions/NEGatherElements.h"
#include "arm_compute/runtime/NEON/functions/NEGatherND.h"
#include "arm_compute/runtime/NEON/functions/NEGatherReduce.h"
#include "arm_compute/runtime/NEON/functions/NEScatter.h"
#include "arm_compute/runtime/NEON/functions/NEScatterElements.h"
#include "arm_compute/runtime/NEON/functions/NEScatterND.h"
#include "arm_compute/runtime/NEON/functions/NEScatterSlices.h"
#include "arm_compute/runtime/NEON/functions/NETopK.h"
