#include "src/gpu/cl/Device.h"

#include "src/gpu/cl/ProgramCache.h"

#include <algorithm>

namespace arm_compute { inline namespace sheaf { namespace gpu {
namespace {
/// A whole number of warps on every Mali and a wave on Adreno, and the most that Mali grants a kernel however many
/// registers it takes.
constexpr size_t preferred_group_size = 64;

/// The greatest power of two that is at most `size` and `most`, of which the former is one.
size_t halve_to(size_t size, size_t most)
{
    while (size > std::max<size_t>(most, 1))
    {
        size /= 2;
    }
    return size;
}

size_t group_size_of(cl_device_id device)
{
    std::vector<size_t> extents(property<cl_uint>(device, CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS));
    require(clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, extents.size() * sizeof(size_t), extents.data(),
                            nullptr),
            "clGetDeviceInfo");
    return halve_to(preferred_group_size,
                    std::min(extents[0], property<size_t>(device, CL_DEVICE_MAX_WORK_GROUP_SIZE)));
}

Limits limits_of(cl_device_id device)
{
    Limits limits{};
    limits.group_size     = group_size_of(device);
    limits.warp           = (property<cl_device_type>(device, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU) != 0 ? 16 : 1;
    limits.local_memory   = property<cl_ulong>(device, CL_DEVICE_LOCAL_MEM_SIZE);
    limits.compute_units  = property<cl_uint>(device, CL_DEVICE_MAX_COMPUTE_UNITS);
    limits.largest_buffer = property<cl_ulong>(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    limits.has_int64      = text_property(device, CL_DEVICE_PROFILE) != "EMBEDDED_PROFILE" ||
                       text_property(device, CL_DEVICE_EXTENSIONS).find("cles_khr_int64") != std::string::npos;
    limits.has_f64 = property<cl_uint>(device, CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE) != 0;
    limits.has_exact_division =
        (property<cl_device_fp_config>(device, CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0;
    return limits;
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

Device::Device(cl_context context, cl_device_id device, const Limits &limits)
    : _limits(limits), _group_size(limits.group_size)
{
    require(clRetainContext(context), "clRetainContext");
    _context.reset(context);
    require(clRetainDevice(device), "clRetainDevice");
    _id.reset(device);
}

Limits Device::limits() const
{
    Limits now     = _limits;
    now.group_size = _group_size;
    return now;
}

cl_program Device::built(const Program &program, const Limits &limits)
{
    const std::string     options = build_options(program, limits);
    const std::lock_guard lock(_mutex);
    Owned<cl_program>    &kept = _programs[{program.family, options}];
    if (kept == nullptr)
    {
        const std::vector<const char *> sources = sources_of(program.family);
        const CachedProgram             cached(id(), sources, options);
        kept = cached.restore(context());
        if (kept == nullptr)
        {
            kept = compile(sources, options);
            cached.save(kept.get());
        }
    }
    return kept.get();
}

Owned<cl_kernel> Device::make_kernel(cl_program program, const char *name, size_t group_size)
{
    cl_int           code = CL_SUCCESS;
    Owned<cl_kernel> kernel(clCreateKernel(program, name, &code));
    require(code, "clCreateKernel", std::string("for ") + name);

    size_t most = 0;
    require(clGetKernelWorkGroupInfo(kernel.get(), id(), CL_KERNEL_WORK_GROUP_SIZE, sizeof most, &most, nullptr),
            "clGetKernelWorkGroupInfo");
    if (halve_to(group_size, most) == group_size)
    {
        return kernel;
    }
    const std::lock_guard lock(_mutex);
    _group_size = halve_to(_group_size, most);
    return nullptr;
}

Owned<cl_program> Device::compile(std::vector<const char *> sources, const std::string &options)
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
