#ifndef SHEAF_OPENCL
#include "utils/sheaf/Request.h"

#include <iostream>
#include <stdexcept>

namespace command {

void run_on_opencl(const Request & /*request*/)
{
    throw std::runtime_error("--target cl needs a build with opencl=1");
}

void print_opencl_info()
{
    std::cout << "opencl devices: none, this build has no OpenCL\n";
}

} // namespace command
#endif
