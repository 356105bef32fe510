/// \file
/// A file is named after its key. It holds a checksum of that key and of the binary, and then the binary, so the driver
/// never sees one that is damaged or that was made for anything else.
#include "src/gpu/cl/ProgramCache.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <mutex>
#include <sstream>
#include <string_view>
#include <unistd.h>

namespace arm_compute { inline namespace sheaf { namespace gpu {
namespace {
struct Folder
{
    std::mutex  mutex;
    std::string name;
};

Folder &folder()
{
    static const char *const variable = std::getenv("SHEAF_CL_CACHE");
    static auto *const       instance = new Folder{{}, variable != nullptr ? variable : ""};
    return *instance;
}

/// FNV-1a, which unlike std::hash is the same in every process.
uint64_t hash_of(std::string_view bytes, uint64_t hash = 0xCBF29CE484222325)
{
    for (const char byte : bytes)
    {
        hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
    }
    return hash;
}

std::string checksum_of(std::string_view binary, uint64_t key)
{
    const uint64_t hash = hash_of(binary, key);
    return {reinterpret_cast<const char *>(&hash), sizeof hash};
}

template <typename Value>
bool ask_each_device(cl_program program, cl_program_info name, std::vector<Value> &answers)
{
    // NOLINTNEXTLINE(bugprone-sizeof-expression): an answer may be a handle.
    return clGetProgramInfo(program, name, answers.size() * sizeof(Value), static_cast<void *>(answers.data()),
                            nullptr) == CL_SUCCESS;
}

/// Empty if the driver gives none. A program has a binary for each device of its context.
std::string binary_of(cl_program program, cl_device_id device)
{
    cl_uint count = 0;
    clGetProgramInfo(program, CL_PROGRAM_NUM_DEVICES, sizeof count, &count, nullptr);
    std::vector<cl_device_id> devices(count);
    std::vector<size_t>       sizes(count);
    if (!ask_each_device(program, CL_PROGRAM_DEVICES, devices) ||
        !ask_each_device(program, CL_PROGRAM_BINARY_SIZES, sizes))
    {
        return {};
    }
    std::vector<std::string> binaries(count);
    std::vector<char *>      starts(count);
    for (size_t number = 0; number < count; ++number)
    {
        binaries[number].resize(sizes[number]);
        starts[number] = binaries[number].data();
    }
    const size_t own = std::find(devices.begin(), devices.end(), device) - devices.begin();
    return own < count && ask_each_device(program, CL_PROGRAM_BINARIES, starts) ? binaries[own] : "";
}
} // namespace

void set_cache_folder(const std::string &name)
{
    const std::lock_guard lock(folder().mutex);
    folder().name = name;
}

CachedProgram::CachedProgram(cl_device_id device, const std::vector<const char *> &sources, std::string options)
    : _device(device), _options(std::move(options))
{
    {
        const std::lock_guard lock(folder().mutex);
        _folder = folder().name;
    }
    if (_folder.empty())
    {
        return;
    }
    _key = hash_of(text_property(clGetPlatformInfo, "clGetPlatformInfo",
                                 property<cl_platform_id>(device, CL_DEVICE_PLATFORM), CL_PLATFORM_VERSION) +
                   '\n' + _options);
    for (const cl_device_info name : {CL_DEVICE_VENDOR, CL_DEVICE_NAME, CL_DEVICE_VERSION, CL_DRIVER_VERSION})
    {
        _key = hash_of('\n' + text_property(device, name), _key);
    }
    for (const char *source : sources)
    {
        _key = hash_of(source, _key);
    }
    _path = _folder + "/sheaf-" + std::to_string(_key) + ".bin";
}

Owned<cl_program> CachedProgram::restore(cl_context context) const
{
    std::ostringstream contents;
    if (_folder.empty() || !(contents << std::ifstream(_path, std::ios::binary).rdbuf()))
    {
        return nullptr;
    }
    const std::string      file   = contents.str();
    const std::string_view binary = std::string_view(file).substr(std::min(sizeof _key, file.size()));
    if (binary.empty() || file.compare(0, sizeof _key, checksum_of(binary, _key)) != 0)
    {
        return nullptr;
    }
    const size_t      size  = binary.size();
    const auto       *bytes = reinterpret_cast<const unsigned char *>(binary.data());
    Owned<cl_program> program(clCreateProgramWithBinary(context, 1, &_device, &size, &bytes, nullptr, nullptr));
    if (program == nullptr ||
        clBuildProgram(program.get(), 1, &_device, _options.c_str(), nullptr, nullptr) != CL_SUCCESS)
    {
        return nullptr;
    }
    return program;
}

void CachedProgram::save(cl_program program) const
{
    if (_folder.empty())
    {
        return;
    }
    // The file is written under another name, so that a process that shares the folder sees all of it or none.
    std::error_code ignored;
    std::filesystem::create_directories(_folder, ignored);
    std::string draft      = _path + ".XXXXXX";
    const int   descriptor = mkstemp(draft.data());
    if (descriptor < 0)
    {
        return;
    }
    const std::string binary     = binary_of(program, _device);
    const std::string file       = checksum_of(binary, _key) + binary;
    const bool        is_written = write(descriptor, file.data(), file.size()) == static_cast<ssize_t>(file.size());
    if (close(descriptor) != 0 || !is_written || binary.empty() || std::rename(draft.c_str(), _path.c_str()) != 0)
    {
        std::filesystem::remove(draft, ignored);
    }
}
}}} // namespace arm_compute::sheaf::gpu
