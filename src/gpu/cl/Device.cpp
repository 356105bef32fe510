#include "src/gpu/cl/Device.h"

#include "src/gpu/cl/kernels/Jobs.h"

#include <algorithm>

namespace arm_compute { inline namespace sheaf { namespace gpu {
namespace {
/// A whole number of warps on every Mali and a wave on Adreno, and the most that Mali grants a kernel however many
/// registers it takes.
constexpr size_t preferred_group_size = 64;

size_t group_size_of(cl_device_id device)
{
    std::vector<size_t> extents(property<cl_uint>(device, CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS));
    require(clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, extents.size() * sizeof(size_t), extents.data(),
                            nullptr),
            "clGetDeviceInfo");
    const size_t most_items   = std::min(extents[0], property<size_t>(device, CL_DEVICE_MAX_WORK_GROUP_SIZE));
    const auto   local_memory = property<cl_ulong>(device, CL_DEVICE_LOCAL_MEM_SIZE);

    size_t size = preferred_group_size;
    while (size != 0 && (size > most_items || GROUP_MEMORY + size * ITEM_MEMORY > local_memory))
    {
        size /= 2;
    }
    return size;
}

Limits limits_of(cl_device_id device)
{
    return {group_size_of(device), property<cl_uint>(device, CL_DEVICE_MAX_COMPUTE_UNITS),
            property<cl_ulong>(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE),
            property<cl_uint>(device, CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE) != 0,
            (property<cl_device_fp_config>(device, CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) !=
                0};
}
} // namespace

std::shared_ptr<Device> Device::of(cl_context context, cl_device_id device)
{
    static std::mutex                         mutex;
    static std::vector<std::weak_ptr<Device>> known;
    const std::lock_guard                     lock(mutex);

    known.erase(std::remove_if(known.begin(), known.end(), [](const auto &entry) { return entry.expired(); }),
                known.end());
    for (const std::weak_ptr<Device> &entry : known)
    {
        std::shared_ptr<Device> candidate = entry.lock();
        if (candidate != nullptr && candidate->context() == context && candidate->id() == device)
        {
            return candidate;
        }
    }
    auto made = std::make_shared<Device>(context, device, limits_of(device));
    known.push_back(made);
    return made;
}

Device::Device(cl_context context, cl_device_id device, const Limits &limits) : _limits(limits)
{
    require(clRetainContext(context), "clRetainContext");
    _context.reset(context);
    require(clRetainDevice(device), "clRetainDevice");
    _id.reset(device);
}

cl_program Device::built(const Program &program)
{
    const std::string     options = build_options(program, _limits);
    const std::lock_guard lock(_mutex);
    Owned<cl_program>    &cached = _programs[{program.family, options}];
    if (cached == nullptr)
    {
        cached = build(sources_of(program.family), options);
    }
    return cached.get();
}

Owned<cl_kernel> Device::make_kernel(const Program &program, const char *name)
{
    cl_int           code = CL_SUCCESS;
    Owned<cl_kernel> kernel(clCreateKernel(built(program), name, &code));
    require(code, "clCreateKernel", std::string("for ") + name);
    return kernel;
}

Owned<cl_program> Device::build(std::vector<const char *> sources, const std::string &options)
{
    cl_int            code = CL_SUCCESS;
    Owned<cl_program> program(clCreateProgramWithSource(context(), sources.size(), sources.data(), nullptr, &code));
    require(code, "clCreateProgramWithSource");

    cl_device_id device = id();
    code                = clBuildProgram(program.get(), 1, &device, options.c_str(), nullptr, nullptr);
    if (code != CL_SUCCESS)
    {
        require(code, "clBuildProgram",
                "under \"" + options + "\":\n" +
                    text_property(clGetProgramBuildInfo, "clGetProgramBuildInfo", program.get(), device,
                                  CL_PROGRAM_BUILD_LOG));
    }
    ++_programs_built;
    return program;
}
}}} // namespace arm_compute::sheaf::gpu
