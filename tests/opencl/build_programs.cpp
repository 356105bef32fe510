// Builds typical programs on the first OpenCL device, for mali_table.sh to read the compiler's statistics.
#include "src/gpu/cl/Api.h"
#include "src/gpu/cl/Programs.h"
#include "src/rules/Formats.h"

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <fcntl.h>

// These two take the place of libdrm's. The device that runs nothing exports no fence, and Rusticl aborts without one.
extern "C" int drmSyncobjExportSyncFile(int /*device*/, uint32_t /*fence*/, int *file)
{
    *file = open("/dev/null", O_RDONLY | O_CLOEXEC);
    return *file < 0 ? -1 : 0;
}

extern "C" int drmSyncobjImportSyncFile(int /*device*/, uint32_t /*fence*/, int /*file*/)
{
    return 0;
}

namespace {
using namespace arm_compute;
using gpu::Family;

constexpr gpu::Limits mali_g610{64, 16, 32768, 4, size_t{1} << 30U, true, false, false};

struct Named
{
    const char  *name; ///< "(lean)" holds its kernels to 32 registers. "(spills)" is for one whose source says why.
    gpu::Program program;
};

constexpr auto any = DataType::UNKNOWN;

constexpr Named programs[] = {
    {"gather, S64 indices (lean)", {Family::Gather, any, 8}},
    {"gather, S32 indices (lean)", {Family::Gather, any, 4}},
    {"gather, any indices", {Family::Gather}},
    {"scatter, S64 indices (lean)", {Family::Scatter, any, 8}},
    {"scatter, any indices", {Family::Scatter}},
    {"update, S64 indices (lean)", {Family::Update, any, 8}},
    {"add F32 (lean)", {Family::Combine, DataType::F32, 0, true}},
    {"add F16 (lean)", {Family::Combine, DataType::F16, 0, true}},
    {"add S32 (lean)", {Family::Combine, DataType::S32, 0, true}},
    {"combine S64", {Family::Combine, DataType::S64}},
    {"wide sums S64", {Family::WideSums, DataType::S64}},
    {"combine F16", {Family::Combine, DataType::F16}},
    {"wide sums F16 (lean)", {Family::WideSums, DataType::F16}},
    {"atomics F32 (lean)", {Family::Atomics, DataType::F32}},
    {"top-k rank F32", {Family::Rank, DataType::F32}},
    {"top-k select F32 (lean)", {Family::Select, DataType::F32}},
    {"top-k rank S64", {Family::Rank, DataType::S64}},
    {"top-k select S64", {Family::Select, DataType::S64}},
    {"picks (lean)", {Family::Picks}},
    {"dequantize q4_0 (lean)", {Family::Dequantize, any, 0, false, FORMAT_Q4_0}},
    {"dequantize q4_k (lean)", {Family::Dequantize, any, 0, false, FORMAT_Q4_K}},
    {"dequantize q6_k (lean)", {Family::Dequantize, any, 0, false, FORMAT_Q6_K}},
    {"dequantize u4 (lean)", {Family::Dequantize, any, 0, false, FORMAT_U4}},
    {"sum F32 (lean)", {Family::Reduce, any, 0, true, FORMAT_F32}},
    {"sum F16 (lean)", {Family::Reduce, any, 0, true, FORMAT_F16}},
    {"sum rowwise4 (lean)", {Family::Reduce, any, 0, true, FORMAT_ROWWISE4}},
    {"max F32 (lean)", {Family::Reduce, any, 0, false, FORMAT_F32}},
    {"max F16 (lean)", {Family::Reduce, any, 0, false, FORMAT_F16}},
    {"max q4_k", {Family::Reduce, any, 0, false, FORMAT_Q4_K}},
    {"general gather", {Family::Gather, any, 0, false, 0, true}},
    {"general scatter", {Family::Scatter, any, 0, false, 0, true}},
    {"general update", {Family::Update, any, 0, false, 0, true}},
    {"general combine F32", {Family::Combine, DataType::F32, 0, false, 0, true}},
    {"general wide sums F16", {Family::WideSums, DataType::F16, 0, false, 0, true}},
    {"general atomics F16", {Family::Atomics, DataType::F16, 0, false, 0, true}},
    {"general rank F32", {Family::Rank, DataType::F32, 0, false, 0, true}},
    {"general wide sums S8", {Family::WideSums, DataType::S8, 0, false, 0, true}},
    {"general combine S64 (spills)", {Family::Combine, DataType::S64, 0, false, 0, true}},
    {"general rank S64 (spills)", {Family::Rank, DataType::S64, 0, false, 0, true}},
    {"general select S64", {Family::Select, DataType::S64, 0, false, 0, true}},
    {"general picks", {Family::Picks, any, 0, false, 0, true}},
    {"general dequantize", {Family::Dequantize, any, 0, false, 0, true}},
    {"general reduce", {Family::Reduce, any, 0, false, 0, true}},
};

bool builds(cl_context context, cl_device_id device, const gpu::Program &program)
{
    std::vector<const char *> sources = gpu::sources_of(program.family);
    cl_program   handle = clCreateProgramWithSource(context, sources.size(), sources.data(), nullptr, nullptr);
    const cl_int code =
        clBuildProgram(handle, 1, &device, gpu::build_options(program, mali_g610).c_str(), nullptr, nullptr);
    clReleaseProgram(handle);
    return code == CL_SUCCESS;
}
} // namespace

int main(int argc, char **argv)
{
    cl_platform_id platform = nullptr;
    cl_device_id   device   = nullptr;
    clGetPlatformIDs(1, &platform, nullptr);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr);
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);

    for (const Named &named : programs)
    {
        const auto is_in_name = [&](const char *text) { return std::strstr(named.name, text) != nullptr; };
        if (argc > 1 && std::none_of(argv + 1, argv + argc, is_in_name))
            continue;
        std::fprintf(stderr, "program: %s\n", named.name);
        if (!builds(context, device, named.program))
            std::fprintf(stderr, "failed: %s\n", context == nullptr ? "there is no OpenCL device" : named.name);
    }
    clReleaseContext(context);
}
