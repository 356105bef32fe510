#include "src/gpu/cl/Platforms.h"

#include "arm_compute/core/CL/CLDevices.h"
#include "arm_compute/core/Error.h"
#include "src/gpu/cl/loader/Loader.h"

#include <algorithm>
#include <cstdlib>
#include <mutex>

namespace arm_compute { inline namespace sheaf {
namespace gpu {
namespace {
bool is_gpu(cl_device_id device)
{
    return (property<cl_device_type>(device, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU) != 0;
}

/// A failure gives an empty list: a driver that is broken, or whose hardware is absent, must not hide the others.
template <typename Handle, typename List, typename... Arguments>
std::vector<Handle> list_handles(List list, Arguments... arguments)
{
    cl_uint count = 0;
    if (list(arguments..., 0, nullptr, &count) != CL_SUCCESS || count == 0)
    {
        return {};
    }
    std::vector<Handle> handles(count);
    return list(arguments..., count, handles.data(), nullptr) == CL_SUCCESS ? handles : std::vector<Handle>();
}

CLDeviceInfo describe(cl_device_id device)
{
    return {0, text_property(device, CL_DEVICE_NAME),
            text_property(clGetPlatformInfo, "clGetPlatformInfo", property<cl_platform_id>(device, CL_DEVICE_PLATFORM),
                          CL_PLATFORM_NAME),
            text_property(device, CL_DEVICE_VERSION), is_gpu(device)};
}

bool answers(cl_device_id device)
{
    try
    {
        describe(device);
        return true;
    }
    catch (const StatusError &)
    {
        return false;
    }
}
} // namespace

std::vector<cl_device_id> all_devices()
{
    // Drivers load during the first listing, and some answer another thread's with nothing meanwhile.
    static std::mutex     mutex;
    const std::lock_guard lock(mutex);

    std::vector<cl_device_id> devices;
    size_t                    gpus = 0;
    for (cl_platform_id platform : list_handles<cl_platform_id>(clGetPlatformIDs))
    {
        for (cl_device_id device : list_handles<cl_device_id>(clGetDeviceIDs, platform, CL_DEVICE_TYPE_ALL))
        {
            if (answers(device))
            {
                devices.insert(is_gpu(device) ? devices.begin() + gpus++ : devices.end(), device);
            }
        }
    }
    return devices;
}
} // namespace gpu

std::vector<CLDeviceInfo> opencl_devices()
{
    std::vector<CLDeviceInfo> devices;
    for (cl_device_id device : gpu::all_devices())
    {
        devices.push_back(gpu::describe(device));
        devices.back().number = devices.size() - 1;
    }
    return devices;
}

bool opencl_is_available()
{
    return !gpu::all_devices().empty();
}

CLDeviceInfo default_opencl_device()
{
    if (const std::string &failure = gpu::loading_failure(); !failure.empty())
    {
        throw_error("OpenCL: its library cannot be loaded (" + failure +
                    "). Install the package ocl-icd-libopencl1 and a driver, or set SHEAF_CL_LIBRARY to the path of "
                    "your GPU's library");
    }
    const std::vector<CLDeviceInfo> devices = opencl_devices();
    if (devices.empty())
    {
        throw_error("OpenCL: there is no platform with a device. Install your GPU's OpenCL driver, or the package "
                    "pocl-opencl-icd to run on the CPU");
    }
    const char       *variable  = std::getenv("SHEAF_CL_DEVICE");
    const std::string wanted    = variable == nullptr || *variable == '\0' ? "0" : variable;
    const bool        is_number = wanted.find_first_not_of("0123456789") == std::string::npos;
    std::string       choices;
    for (const CLDeviceInfo &device : devices)
    {
        if (is_number ? wanted == std::to_string(device.number) : device.name.find(wanted) != std::string::npos)
        {
            return device;
        }
        choices += (choices.empty() ? "" : ", ") + std::to_string(device.number) + " (" + device.name + ")";
    }
    throw_error("OpenCL: SHEAF_CL_DEVICE is \"" + wanted +
                "\", but must be the number or a part of the name of one of: " + choices);
}
}} // namespace arm_compute::sheaf
