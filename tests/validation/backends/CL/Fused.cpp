#include "arm_compute/runtime/CL/CLFunctions.h"
#include "tests/validation/fused/Functions.h"

namespace validation {

const FusedFunctions &opencl_fused_functions()
{
    static const FusedFunctionsOf<ICLTensor, CLGatherDequantize, CLGatherReduce> functions;
    return functions;
}

} // namespace validation
