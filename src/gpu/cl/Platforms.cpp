#include "src/gpu/cl/Platforms.h"

#include "arm_compute/core/CL/CLDevices.h"
#include "arm_compute/core/Error.h"

#include <CL/cl_ext.h>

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

/// `none` is the code with which the call says that there are none.
template <typename Handle, typename List, typename... Arguments>
std::vector<Handle> list_handles(List list, const char *call, cl_int none, Arguments... arguments)
{
    cl_uint      count = 0;
    const cl_int code  = list(arguments..., 0, nullptr, &count);
    if (code == none)
    {
        return {};
    }
    require(code, call);
    std::vector<Handle> handles(count);
    require(count == 0 ? CL_SUCCESS : list(arguments..., count, handles.data(), nullptr), call);
    return handles;
}
} // namespace

std::vector<cl_device_id> all_devices()
{
    // Drivers load during the first listing, and some answer another thread's with nothing meanwhile.
    static std::mutex     mutex;
    const std::lock_guard lock(mutex);

    std::vector<cl_device_id> devices;
    size_t                    gpus = 0;
    for (cl_platform_id platform :
         list_handles<cl_platform_id>(clGetPlatformIDs, "clGetPlatformIDs", CL_PLATFORM_NOT_FOUND_KHR))
    {
        for (cl_device_id device : list_handles<cl_device_id>(clGetDeviceIDs, "clGetDeviceIDs", CL_DEVICE_NOT_FOUND,
                                                              platform, CL_DEVICE_TYPE_ALL))
        {
            devices.insert(is_gpu(device) ? devices.begin() + gpus++ : devices.end(), device);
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
        const auto platform = gpu::property<cl_platform_id>(device, CL_DEVICE_PLATFORM);
        devices.push_back(
            {devices.size(), gpu::text_property(clGetDeviceInfo, "clGetDeviceInfo", device, CL_DEVICE_NAME),
             gpu::text_property(clGetPlatformInfo, "clGetPlatformInfo", platform, CL_PLATFORM_NAME),
             gpu::text_property(clGetDeviceInfo, "clGetDeviceInfo", device, CL_DEVICE_VERSION), gpu::is_gpu(device)});
    }
    return devices;
}

bool opencl_is_available()
{
    return !gpu::all_devices().empty();
}

CLDeviceInfo default_opencl_device()
{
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
