// The part of the suite that CI also runs under Oclgrind, which is thousands of times slower than a device.
#include "src/gpu/cl/Programs.h"
#include "tests/validation/suites/CL/Support.h"

#include <set>

namespace validation { namespace {

std::set<std::string> kernels_in_the_sources()
{
    std::string text;
    for (const gpu::Family family : {gpu::Family::Gather, gpu::Family::Route, gpu::Family::Combine, gpu::Family::TopK})
        for (const char *source : gpu::sources_of(family))
            text += source;

    const std::string     mark = "\nKERNEL ";
    std::set<std::string> names;
    for (size_t at = text.find(mark); at != std::string::npos; at = text.find(mark, at))
    {
        at += mark.size();
        names.insert(text.substr(at, text.find('(', at) - at));
    }
    return names;
}

// When this fails for a new kernel, add a shape that reaches it to cases_for_every_kernel().
BACKEND_TEST(on_opencl, "oclgrind", "small cases reach every kernel of the usual and the general programs")
{
    const cl::Device      device = CLScheduler::get().queue().getInfo<CL_QUEUE_DEVICE>();
    std::set<std::string> launched;
    Spy                   spy;
    spy.on_launch = [&](cl_kernel handle)
    {
        const cl::Kernel  kernel(handle, true);
        const std::string options = kernel.getInfo<CL_KERNEL_PROGRAM>().getBuildInfo<CL_PROGRAM_BUILD_OPTIONS>(device);
        const bool        is_general = options.find("GENERAL=1") != std::string::npos;
        launched.insert((is_general ? "general/" : "usual/") + kernel.getInfo<CL_KERNEL_FUNCTION_NAME>());
    };
    for (const Case &test : cases_for_every_kernel())
        check_case(test, backend);

    std::string                 missed;
    const std::set<std::string> names = kernels_in_the_sources();
    for (const std::string &name : names)
        for (const char *build : {"usual/", "general/"})
            missed += launched.count(build + name) == 0 ? ' ' + (build + name) : "";
    CHECK_MESSAGE(missed.empty(), "never launched:", doctest::String(missed.c_str()));
    CHECK(launched.size() == 2 * names.size());
}

}} // namespace validation
