#include "src/gpu/cl/Operator.h"

#include "src/gpu/cl/kernels/Jobs.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace arm_compute { inline namespace sheaf { namespace gpu {
namespace {
/// Sub-buffers of one buffer share its space. Buffers over the host's memory share the host's, and only they can be
/// aligned to less than an element.
plan::Place place_of(const ITensor &tensor)
{
    cl_mem buffer = memory_of(static_cast<const ICLTensor &>(tensor));
    if (buffer == nullptr)
    {
        return {};
    }
    if (const auto *host = property<void *>(buffer, CL_MEM_HOST_PTR);
        host != nullptr && (property<cl_mem_flags>(buffer, CL_MEM_FLAGS) & CL_MEM_USE_HOST_PTR) != 0)
    {
        return {nullptr, reinterpret_cast<uintptr_t>(host)};
    }
    const auto parent = property<cl_mem>(buffer, CL_MEM_ASSOCIATED_MEMOBJECT);
    return parent == nullptr ? plan::Place{buffer, 0} : plan::Place{parent, property<size_t>(buffer, CL_MEM_OFFSET)};
}

bool have_same_kernel_and_job(const Launch &a, const Launch &b)
{
    return a.program.is_general == b.program.is_general && std::strcmp(a.kernel, b.kernel) == 0 && a.job == b.job;
}
} // namespace

Infos infos_of(const Tensors &tensors)
{
    Infos infos{};
    std::transform(tensors.begin(), tensors.end(), infos.begin(), plan::info_of);
    return infos;
}

std::string misfit_of(cl_mem buffer, const ITensorInfo &info, cl_context context)
{
    if (property<cl_context>(buffer, CL_MEM_CONTEXT) != context)
    {
        return "belongs to another OpenCL context";
    }
    const auto size = property<size_t>(buffer, CL_MEM_SIZE);
    return size < info.total_size()
               ? "has " + std::to_string(size) + " bytes, but the tensor needs " + std::to_string(info.total_size())
               : "";
}

Operator::Operator(std::shared_ptr<Device> device, Task task, const Tensors &tensors)
    : _device(std::move(device)), _task(std::move(task)), _tensors(tensors), _operands(_task.report, {})
{
    prepare(_task.first_recipe(_device->limits(), infos_of(_tensors)));
    const bool can_fail = _task.index_plan != nullptr && _task.index_plan->can_fail();
    _errors             = std::make_shared<ErrorRecord>(_device->context(), can_fail ? _task.index_plan : nullptr);

    std::array<plan::Operand, operand_count> operands{};
    for (size_t number = 0; number < operand_count; ++number)
    {
        const Parameter &parameter = _task.parameters[number];
        _tensors[number]           = parameter.is_read ? _tensors[number] : nullptr;
        operands[number]           = {parameter.name, _tensors[number], parameter.role};
        if (_tensors[number] != nullptr && parameter.role == plan::Role::Output)
        {
            parameter.output.fill_in(*_tensors[number]->info());
        }
    }
    _operands = plan::Operands(_task.report, {operands[0], operands[1], operands[2], operands[3]});
}

void Operator::run(cl_command_queue queue)
{
    if (property<cl_context>(queue, CL_QUEUE_CONTEXT) != _device->context())
    {
        _task.report.refuse({"CLScheduler's context is not the one of configure(): configure again"});
    }
    _operands.bind(place_of, [this](bool layout_changed) { adapt(layout_changed); });

    // A new buffer may have the handle of one that is gone, so these are not left to bind().
    for (size_t number = 0; number < operand_count; ++number)
    {
        check_buffer(number);
    }
    _errors->follow_last_run(queue);
    for (const Step &step : _steps)
    {
        enqueue(queue, step);
    }
    _errors->note_run(queue);
    require(clFlush(queue), "clFlush");
}

void Operator::check_buffer(size_t number) const
{
    cl_mem buffer = buffer_of(static_cast<Argument>(number));
    if (buffer == nullptr)
    {
        return;
    }
    const Parameter &parameter = _task.parameters[number];
    const auto       refuse    = [&](const std::string &why)
    { _task.report.refuse({"the buffer of ", parameter.name, " ", why}); };
    if (_tensors[number]->buffer() != nullptr)
    {
        refuse("is mapped: unmap it before run()");
    }
    if (const std::string misfit = misfit_of(buffer, *_tensors[number]->info(), _device->context()); !misfit.empty())
    {
        refuse(misfit);
    }
    const auto flags     = property<cl_mem_flags>(buffer, CL_MEM_FLAGS);
    const bool is_output = parameter.role == plan::Role::Output;
    if (is_output && (flags & CL_MEM_READ_ONLY) != 0)
    {
        refuse("is CL_MEM_READ_ONLY, but the kernels write it");
    }
    if ((!is_output || parameter.is_reduced) && (flags & CL_MEM_WRITE_ONLY) != 0)
    {
        refuse("is CL_MEM_WRITE_ONLY, but the kernels read it");
    }
}

void Operator::adapt(bool layout_changed)
{
    uintptr_t addresses = 0;
    for (const ICLTensor *tensor : _tensors)
    {
        addresses |= tensor == nullptr ? 0 : place_of(*tensor).address % MOVE_BYTES;
    }
    if (layout_changed || addresses != _addresses)
    {
        prepare(_task.recipe(_device->limits(), infos_of(_tensors), addresses, _operands.in_place()));
        _addresses = addresses;
    }
}

void Operator::prepare(const Recipe &recipe)
{
    for (const Program &program : recipe.programs())
    {
        _device->built(program);
    }
    for (size_t number = 0; number < workspace_count; ++number)
    {
        const size_t size = recipe.workspace()[number];
        if (size > _workspace[number].size)
        {
            _workspace[number] = {size, make_buffer(_device->context(), CL_MEM_READ_WRITE, size)};
        }
    }

    // Unless the layout has changed since configure(), the first run finds every step ready.
    std::vector<Step> earlier = std::exchange(_steps, {});
    for (const Launch &launch : recipe.launches())
    {
        const size_t number = _steps.size();
        if (number < earlier.size() && have_same_kernel_and_job(earlier[number].launch, launch))
        {
            _steps.push_back({launch, std::move(earlier[number].kernel), std::move(earlier[number].job)});
            continue;
        }
        Owned<cl_kernel> kernel = _device->make_kernel(launch.program, launch.kernel);
        Owned<cl_mem>    job = make_buffer(_device->context(), CL_MEM_READ_ONLY, launch.job.size(), launch.job.data());
        _steps.push_back({launch, std::move(kernel), std::move(job)});
    }
}

cl_mem Operator::buffer_of(Argument argument) const
{
    const auto number = static_cast<size_t>(argument);
    if (number < operand_count)
    {
        return _tensors[number] == nullptr ? nullptr : memory_of(*_tensors[number]);
    }
    if (number < operand_count + workspace_count)
    {
        return _workspace[number - operand_count].buffer.get();
    }
    return argument == Argument::State ? _errors->state() : nullptr;
}

void Operator::enqueue(cl_command_queue queue, const Step &step) const
{
    cl_uint    position = 0;
    const auto pass     = [&](auto value)
    {
        // NOLINTNEXTLINE(bugprone-sizeof-expression): a buffer is passed as its handle.
        require(clSetKernelArg(step.kernel.get(), position++, sizeof value, static_cast<const void *>(&value)),
                "clSetKernelArg");
    };
    pass(step.job.get());
    for (const Argument argument : step.launch.arguments)
    {
        argument == Argument::Reported ? pass(_errors->reported()) : pass(buffer_of(argument));
    }
    const size_t local  = _device->limits().group_size;
    const size_t global = step.launch.groups * local;
    const cl_int code =
        clEnqueueNDRangeKernel(queue, step.kernel.get(), 1, nullptr, &global, &local, 0, nullptr, nullptr);
    if (code != CL_SUCCESS)
    {
        require(code, "clEnqueueNDRangeKernel", std::string("for ") + step.launch.kernel);
    }
}
}}} // namespace arm_compute::sheaf::gpu
