#include "arm_compute/runtime/CL/ICLFunction.h"

#include "arm_compute/runtime/CL/CLScheduler.h"
#include "src/runtime/CL/Calls.h"

#include <utility>

namespace arm_compute { inline namespace sheaf {
namespace {
std::shared_ptr<gpu::Device> scheduled_device()
{
    return CLScheduler::get().is_initialised() ? CLKernelLibrary::get().get_compile_context().device() : nullptr;
}
} // namespace

std::unique_ptr<gpu::Operator> make_operator(gpu::RecipeWriter writer, const gpu::Tensors &tensors,
                                             const CLCompileContext *compile_context)
{
    std::shared_ptr<gpu::Device> device = compile_context != nullptr ? compile_context->device() : scheduled_device();
    if (device == nullptr)
    {
        writer.report.refuse(
            {"there is no OpenCL device yet: call CLScheduler's default_init() or init() before configure()"});
    }
    return std::make_unique<gpu::Operator>(std::move(device), std::move(writer), tensors);
}

void check_on_device(const gpu::RecipeWriter &writer, const gpu::Infos &infos)
{
    if (const std::shared_ptr<gpu::Device> device = scheduled_device())
    {
        writer.first_recipe(device->limits(), infos);
    }
}

ICLFunction::ICLFunction(const char *name) : _name(name) {}

ICLFunction::ICLFunction(ICLFunction &&other) noexcept            = default;
ICLFunction &ICLFunction::operator=(ICLFunction &&other) noexcept = default;
ICLFunction::~ICLFunction()                                       = default;

void ICLFunction::run()
{
    if (_operator == nullptr)
    {
        plan::refuse_unconfigured(_name);
    }
    _operator->run(CLScheduler::get().queue()());
}

Status ICLFunction::check()
{
    return _operator == nullptr ? Status() : _operator->check();
}

std::string ICLFunction::strategy() const
{
    return _operator == nullptr ? "" : _operator->strategy();
}

void ICLFunction::set_operator(std::unique_ptr<gpu::Operator> configured)
{
    if (_operator != nullptr)
    {
        configured->succeed(*_operator);
    }
    _operator = std::move(configured);
}
}} // namespace arm_compute::sheaf
