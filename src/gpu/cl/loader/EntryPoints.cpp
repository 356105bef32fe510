/// \file
/// Every function that libOpenCL exports, defined as a call into the library that Loader.h finds. Sheaf needs few of
/// them, but Khronos's C++ bindings are inline, and an application that links these in place of -lOpenCL may call any.
///
/// They are hidden, so that Loader.h never finds them and no other library binds to them, and weak, so that a program
/// may bring its own.
#define CL_TARGET_OPENCL_VERSION 300
#include "src/gpu/cl/loader/Loader.h"

#include <CL/cl_egl.h>
#include <CL/cl_ext.h>
#include <CL/cl_gl.h>

#include <tuple>
#include <type_traits>

#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

namespace {
using namespace arm_compute::gpu;

template <typename Function>
struct Signature;

template <typename Returned, typename... Taken>
struct Signature<Returned(Taken...)>
{
    using Result     = Returned;
    using Parameters = std::tuple<Taken...>;

    static Result call(void *function, Taken... arguments)
    {
        if (function != nullptr)
        {
            return reinterpret_cast<Result (*)(Taken...)>(function)(arguments...);
        }
        // Without a library, answer as the ICD loader does without a driver.
        const cl_int code = loading_failure().empty() ? CL_INVALID_OPERATION : CL_PLATFORM_NOT_FOUND_KHR;
        if constexpr (std::is_same_v<Result, cl_int>)
        {
            return code;
        }
        else
        {
            (pass_code(arguments, code), ...);
            return Result();
        }
    }

private:
    /// A function that returns an object takes one `cl_int *`, for its code.
    template <typename Argument>
    static void pass_code([[maybe_unused]] Argument argument, [[maybe_unused]] cl_int code)
    {
        if constexpr (std::is_same_v<Argument, cl_int *>)
        {
            if (argument != nullptr)
            {
                *argument = code;
            }
        }
    }
};

template <typename Function, size_t position>
using Parameter = std::tuple_element_t<position, typename Signature<Function>::Parameters>;
} // namespace

// The types come from Khronos's prototypes, so an entry needs only a name and the number of its parameters.
#define PARAMETERS_0(f)
#define PARAMETERS_1(f) Parameter<decltype(f), 0> a1
#define PARAMETERS_2(f) PARAMETERS_1(f), Parameter<decltype(f), 1> a2
#define PARAMETERS_3(f) PARAMETERS_2(f), Parameter<decltype(f), 2> a3
#define PARAMETERS_4(f) PARAMETERS_3(f), Parameter<decltype(f), 3> a4
#define PARAMETERS_5(f) PARAMETERS_4(f), Parameter<decltype(f), 4> a5
#define PARAMETERS_6(f) PARAMETERS_5(f), Parameter<decltype(f), 5> a6
#define PARAMETERS_7(f) PARAMETERS_6(f), Parameter<decltype(f), 6> a7
#define PARAMETERS_8(f) PARAMETERS_7(f), Parameter<decltype(f), 7> a8
#define PARAMETERS_9(f) PARAMETERS_8(f), Parameter<decltype(f), 8> a9
#define PARAMETERS_10(f) PARAMETERS_9(f), Parameter<decltype(f), 9> a10
#define PARAMETERS_11(f) PARAMETERS_10(f), Parameter<decltype(f), 10> a11
#define PARAMETERS_12(f) PARAMETERS_11(f), Parameter<decltype(f), 11> a12
#define PARAMETERS_13(f) PARAMETERS_12(f), Parameter<decltype(f), 12> a13
#define PARAMETERS_14(f) PARAMETERS_13(f), Parameter<decltype(f), 13> a14

#define ARGUMENTS_0 address
#define ARGUMENTS_1 ARGUMENTS_0, a1
#define ARGUMENTS_2 ARGUMENTS_1, a2
#define ARGUMENTS_3 ARGUMENTS_2, a3
#define ARGUMENTS_4 ARGUMENTS_3, a4
#define ARGUMENTS_5 ARGUMENTS_4, a5
#define ARGUMENTS_6 ARGUMENTS_5, a6
#define ARGUMENTS_7 ARGUMENTS_6, a7
#define ARGUMENTS_8 ARGUMENTS_7, a8
#define ARGUMENTS_9 ARGUMENTS_8, a9
#define ARGUMENTS_10 ARGUMENTS_9, a10
#define ARGUMENTS_11 ARGUMENTS_10, a11
#define ARGUMENTS_12 ARGUMENTS_11, a12
#define ARGUMENTS_13 ARGUMENTS_12, a13
#define ARGUMENTS_14 ARGUMENTS_13, a14

#define FORWARD(function, count)                                                                                       \
    [[gnu::weak, gnu::visibility("hidden")]] auto function(PARAMETERS_##count(function))                               \
        -> Signature<decltype(function)>::Result                                                                       \
    {                                                                                                                  \
        static void *const address = entry_point(#function);                                                           \
        return Signature<decltype(function)>::call(ARGUMENTS_##count);                                                 \
    }

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
// clang-format off
FORWARD(clBuildProgram, 6) FORWARD(clCompileProgram, 9) FORWARD(clCreateBuffer, 5) FORWARD(clCreateCommandQueue, 4)
FORWARD(clCreateContext, 6) FORWARD(clCreateContextFromType, 5) FORWARD(clCreateFromGLBuffer, 4)
FORWARD(clCreateFromGLRenderbuffer, 4) FORWARD(clCreateFromGLTexture, 6) FORWARD(clCreateFromGLTexture2D, 6)
FORWARD(clCreateFromGLTexture3D, 6) FORWARD(clCreateImage, 6) FORWARD(clCreateImage2D, 8) FORWARD(clCreateImage3D, 10)
FORWARD(clCreateKernel, 3) FORWARD(clCreateKernelsInProgram, 4) FORWARD(clCreateProgramWithBinary, 7)
FORWARD(clCreateProgramWithBuiltInKernels, 5) FORWARD(clCreateProgramWithSource, 5) FORWARD(clCreateSampler, 5)
FORWARD(clCreateSubBuffer, 5) FORWARD(clCreateSubDevices, 5) FORWARD(clCreateUserEvent, 2)
FORWARD(clEnqueueAcquireGLObjects, 6) FORWARD(clEnqueueBarrier, 1) FORWARD(clEnqueueBarrierWithWaitList, 4)
FORWARD(clEnqueueCopyBuffer, 9) FORWARD(clEnqueueCopyBufferRect, 13) FORWARD(clEnqueueCopyBufferToImage, 9)
FORWARD(clEnqueueCopyImage, 9) FORWARD(clEnqueueCopyImageToBuffer, 9) FORWARD(clEnqueueFillBuffer, 9)
FORWARD(clEnqueueFillImage, 8) FORWARD(clEnqueueMapBuffer, 10) FORWARD(clEnqueueMapImage, 12)
FORWARD(clEnqueueMarker, 2) FORWARD(clEnqueueMarkerWithWaitList, 4) FORWARD(clEnqueueMigrateMemObjects, 7)
FORWARD(clEnqueueNDRangeKernel, 9) FORWARD(clEnqueueNativeKernel, 10) FORWARD(clEnqueueReadBuffer, 9)
FORWARD(clEnqueueReadBufferRect, 14) FORWARD(clEnqueueReadImage, 11) FORWARD(clEnqueueReleaseGLObjects, 6)
FORWARD(clEnqueueTask, 5) FORWARD(clEnqueueUnmapMemObject, 6) FORWARD(clEnqueueWaitForEvents, 3)
FORWARD(clEnqueueWriteBuffer, 9) FORWARD(clEnqueueWriteBufferRect, 14) FORWARD(clEnqueueWriteImage, 11)
FORWARD(clFinish, 1) FORWARD(clFlush, 1) FORWARD(clGetCommandQueueInfo, 5) FORWARD(clGetContextInfo, 5)
FORWARD(clGetDeviceIDs, 5) FORWARD(clGetDeviceInfo, 5) FORWARD(clGetEventInfo, 5) FORWARD(clGetEventProfilingInfo, 5)
FORWARD(clGetExtensionFunctionAddress, 1) FORWARD(clGetExtensionFunctionAddressForPlatform, 2)
FORWARD(clGetGLObjectInfo, 3) FORWARD(clGetGLTextureInfo, 5) FORWARD(clGetImageInfo, 5) FORWARD(clGetKernelArgInfo, 6)
FORWARD(clGetKernelInfo, 5) FORWARD(clGetKernelWorkGroupInfo, 6) FORWARD(clGetMemObjectInfo, 5)
FORWARD(clGetPlatformIDs, 3) FORWARD(clGetPlatformInfo, 5) FORWARD(clGetProgramBuildInfo, 6)
FORWARD(clGetProgramInfo, 5) FORWARD(clGetSamplerInfo, 5) FORWARD(clGetSupportedImageFormats, 6)
FORWARD(clLinkProgram, 9) FORWARD(clReleaseCommandQueue, 1) FORWARD(clReleaseContext, 1) FORWARD(clReleaseDevice, 1)
FORWARD(clReleaseEvent, 1) FORWARD(clReleaseKernel, 1) FORWARD(clReleaseMemObject, 1) FORWARD(clReleaseProgram, 1)
FORWARD(clReleaseSampler, 1) FORWARD(clRetainCommandQueue, 1) FORWARD(clRetainContext, 1) FORWARD(clRetainDevice, 1)
FORWARD(clRetainEvent, 1) FORWARD(clRetainKernel, 1) FORWARD(clRetainMemObject, 1) FORWARD(clRetainProgram, 1)
FORWARD(clRetainSampler, 1) FORWARD(clSetEventCallback, 4) FORWARD(clSetKernelArg, 4)
FORWARD(clSetMemObjectDestructorCallback, 3) FORWARD(clSetUserEventStatus, 2) FORWARD(clUnloadCompiler, 0)
FORWARD(clUnloadPlatformCompiler, 1) FORWARD(clWaitForEvents, 2)

// OpenCL 2 and 3.
FORWARD(clCloneKernel, 2) FORWARD(clCreateBufferWithProperties, 6) FORWARD(clCreateCommandQueueWithProperties, 4)
FORWARD(clCreateImageWithProperties, 7) FORWARD(clCreatePipe, 6) FORWARD(clCreateProgramWithIL, 4)
FORWARD(clCreateSamplerWithProperties, 3) FORWARD(clEnqueueSVMFree, 8) FORWARD(clEnqueueSVMMap, 8)
FORWARD(clEnqueueSVMMemFill, 8) FORWARD(clEnqueueSVMMemcpy, 8) FORWARD(clEnqueueSVMMigrateMem, 8)
FORWARD(clEnqueueSVMUnmap, 5) FORWARD(clGetDeviceAndHostTimer, 3) FORWARD(clGetHostTimer, 2)
FORWARD(clGetKernelSubGroupInfo, 8) FORWARD(clGetPipeInfo, 5) FORWARD(clSVMAlloc, 4) FORWARD(clSVMFree, 2)
FORWARD(clSetContextDestructorCallback, 3) FORWARD(clSetDefaultDeviceCommandQueue, 3)
FORWARD(clSetKernelArgSVMPointer, 3) FORWARD(clSetKernelExecInfo, 4) FORWARD(clSetProgramReleaseCallback, 3)
FORWARD(clSetProgramSpecializationConstant, 4)

// The extensions that the ICD loader or Mali's library exports.
FORWARD(clCreateEventFromEGLSyncKHR, 4) FORWARD(clCreateEventFromGLsyncKHR, 3) FORWARD(clCreateFromEGLImageKHR, 6)
FORWARD(clCreateSubDevicesEXT, 5) FORWARD(clEnqueueAcquireEGLObjectsKHR, 6) FORWARD(clEnqueueReleaseEGLObjectsKHR, 6)
FORWARD(clGetGLContextInfoKHR, 5) FORWARD(clGetKernelSubGroupInfoKHR, 8) FORWARD(clImportMemoryARM, 6)
FORWARD(clReleaseDeviceEXT, 1) FORWARD(clRetainDeviceEXT, 1)
    // clang-format on
    // NOLINTEND(readability-inconsistent-declaration-parameter-name)
