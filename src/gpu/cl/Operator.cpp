#include "src/gpu/cl/Operator.h"

#include <algorithm>
#include <utility>

namespace arm_compute { inline namespace sheaf { namespace gpu {
Infos infos_of(const Tensors &tensors)
{
    Infos infos{};
    std::transform(tensors.begin(), tensors.end(), infos.begin(), plan::info_of);
    return infos;
}

Operator::Operator(std::shared_ptr<Device> device, RecipeWriter writer, const Tensors &tensors)
    : _device(std::move(device)), _writer(std::move(writer)), _tensors(tensors)
{
    prepare([this](const Limits &limits) { return _writer.first_recipe(limits, infos_of(_tensors)); });
    _errors = std::make_shared<ErrorRecord>(_device->context(), _writer.bad_index_message);

    plan::Parameter parameters[most_operands];
    for (size_t number = 0; number < most_operands; ++number)
    {
        parameters[number]    = _writer.parameters[number].declared;
        const plan::Role role = parameters[number].role;
        _tensors[number]      = role == plan::Role::Unread ? nullptr : _tensors[number];
        if (_tensors[number] != nullptr && role == plan::Role::Output)
        {
            _writer.parameters[number].output.fill_in(*_tensors[number]->info());
        }
        _operands.add(_tensors[number]);
    }
    _operands.assign(_writer.report, parameters);
}

void Operator::run(cl_command_queue queue)
{
    if (property<cl_context>(queue, CL_QUEUE_CONTEXT) != _device->context())
    {
        _writer.report.refuse({"CLScheduler's context is not the one of configure(): configure again"});
    }
    _operands.bind([](const ITensor &tensor) { return place_of(memory_of(static_cast<const ICLTensor &>(tensor))); },
                   [this](bool layout_changed) { _is_stale = _is_stale || layout_changed; });

    // A new buffer may have the handle of one that is gone, so these are not left to bind().
    const Placement placement = choose_buffers();
    for (size_t number = 0; number < most_operands; ++number)
    {
        check_buffer(number);
    }
    if (_is_stale || !(placement == _placement))
    {
        prepare([&](const Limits &limits)
                { return _writer.recipe(limits, infos_of(_tensors), placement, _operands.in_place()); });
        _placement = placement;
        _is_stale  = false;
    }

    _errors->begin_run(queue);
    for (const Step &step : _steps)
    {
        enqueue(queue, step);
    }
    _errors->end_run();
    _has_run = true;
    require(clFlush(queue), "clFlush");
}

std::string Operator::strategy() const
{
    if (!_has_run)
    {
        return {};
    }
    const bool rows_differed = !_strategy.if_rows_differ.empty() && _errors->read_state().rows_differed != 0;
    return rows_differed ? _strategy.if_rows_differ : _strategy.name;
}

/// OpenCL does not define a launch that has a buffer with its sub-buffer, or two sub-buffers that overlap. Where
/// operands would be such, the kernels get the owner of the bytes for all its operands, with offsets into it.
Placement Operator::choose_buffers()
{
    Placement                         placement;
    std::array<cl_mem, most_operands> own{};
    std::array<Region, most_operands> regions;
    for (size_t number = 0; number < most_operands; ++number)
    {
        own[number]     = _tensors[number] == nullptr ? nullptr : memory_of(*_tensors[number]);
        regions[number] = own[number] == nullptr ? Region() : Region(own[number]);
        placement.addresses |= place_of(own[number]).address % MOVE_BYTES;
    }
    _buffers = own;
    for (size_t a = 0; a < most_operands; ++a)
    {
        for (size_t b = 0; b < a; ++b)
        {
            for (size_t number = 0; own[a] != own[b] && regions[a].meets(regions[b]) && number < most_operands;
                 ++number)
            {
                if (regions[number].owner == regions[a].owner)
                {
                    _buffers[number]          = regions[number].owner;
                    placement.offsets[number] = regions[number].offset;
                }
            }
        }
    }
    return placement;
}

void Operator::check_buffer(size_t number) const
{
    if (_buffers[number] == nullptr)
    {
        return;
    }
    const ICLTensor &tensor    = *_tensors[number];
    const Parameter &parameter = _writer.parameters[number];
    const auto       refuse    = [&](const std::string &why)
    { _writer.report.refuse({"the buffer of ", parameter.declared.name, " ", why}); };
    if (tensor.buffer() != nullptr)
    {
        refuse("is mapped: unmap it before run()");
    }
    if (is_mapped(_buffers[number]))
    {
        refuse("is mapped through another tensor: unmap that before run()");
    }
    if (const std::string misfit = misfit_of(memory_of(tensor), *tensor.info(), _device->context()); !misfit.empty())
    {
        refuse(misfit);
    }
    const auto flags     = property<cl_mem_flags>(memory_of(tensor), CL_MEM_FLAGS);
    const bool is_output = parameter.declared.role == plan::Role::Output;
    if (is_output && (flags & CL_MEM_READ_ONLY) != 0)
    {
        refuse("is CL_MEM_READ_ONLY, but the kernels write it");
    }
    if ((!is_output || parameter.is_reduced) && (flags & CL_MEM_WRITE_ONLY) != 0)
    {
        refuse("is CL_MEM_WRITE_ONLY, but the kernels read it");
    }
}

void Operator::prepare(const std::function<Recipe(const Limits &)> &write)
{
    // Each try that fails has made the device's work-groups smaller.
    while (!try_to_prepare(write(_device->limits())))
    {
    }
}

bool Operator::try_to_prepare(const Recipe &recipe)
{
    for (const Program &program : recipe.programs())
    {
        _device->built(program, recipe.limits());
    }
    std::vector<Step> steps;
    for (const Launch &launch : recipe.launches())
    {
        cl_program        program = _device->built(launch.program, recipe.limits());
        Owned<cl_kernel> &kernel  = _kernels[{program, launch.kernel}];
        if (kernel == nullptr)
        {
            kernel = _device->make_kernel(program, launch.kernel, launch.group_size);
        }
        if (kernel == nullptr)
        {
            return false;
        }
        steps.push_back({launch, kernel.get(), share_arrays(steps, launch.arrays)});
    }
    for (size_t number = 0; number < most_workspaces; ++number)
    {
        const size_t size = recipe.workspace()[number];
        if (size > _workspace[number].size)
        {
            _workspace[number] = {size, make_buffer(_device->context(), CL_MEM_READ_WRITE, size)};
        }
    }
    _steps    = std::move(steps);
    _strategy = recipe.strategy;
    _has_run  = false;
    return true;
}

/// A buffer with these contents. Unless the layout has changed since configure(), the first run finds it ready.
Owned<cl_mem> Operator::share_arrays(const std::vector<Step> &steps, const std::string &arrays) const
{
    if (arrays.empty())
    {
        return nullptr;
    }
    for (const std::vector<Step> *known : {&steps, &_steps})
    {
        for (const Step &step : *known)
        {
            if (step.launch.arrays == arrays)
            {
                require(clRetainMemObject(step.arrays.get()), "clRetainMemObject");
                return Owned<cl_mem>(step.arrays.get());
            }
        }
    }
    return make_buffer(_device->context(), CL_MEM_READ_ONLY, arrays.size(), arrays.data());
}

void Operator::enqueue(cl_command_queue queue, const Step &step) const
{
    const Launch &launch   = step.launch;
    cl_uint       position = 0;
    const auto    pass     = [&](auto value)
    {
        // NOLINTNEXTLINE(bugprone-sizeof-expression): a buffer is passed as its handle.
        require(clSetKernelArg(step.kernel, position++, sizeof value, static_cast<const void *>(&value)),
                "clSetKernelArg");
    };
    require(clSetKernelArg(step.kernel, position++, launch.args.size(), launch.args.data()), "clSetKernelArg");
    pass(step.arrays.get());
    for (const Argument argument : launch.arguments)
    {
        switch (argument.kind)
        {
        case Argument::Null: pass(cl_mem{}); break;
        case Argument::Operand: pass(_buffers[argument.number]); break;
        case Argument::Workspace: pass(_workspace[argument.number].buffer.get()); break;
        case Argument::State: pass(_errors->state()); break;
        case Argument::ErrorsInQueue: pass(_errors->errors_in_queue()); break;
        case Argument::Reported: pass(_errors->reported()); break;
        case Argument::Number: pass(argument.number); break;
        }
    }
    for (size_t done = 0; done < launch.groups; done += launch.groups_per_part)
    {
        const size_t first = done * launch.group_size;
        const size_t items = std::min(launch.groups_per_part, launch.groups - done) * launch.group_size;
        const cl_int code  = clEnqueueNDRangeKernel(queue, step.kernel, 1, first == 0 ? nullptr : &first, &items,
                                                    &launch.group_size, 0, nullptr, nullptr);
        if (code != CL_SUCCESS)
        {
            require(code, "clEnqueueNDRangeKernel", std::string("for ") + launch.kernel);
        }
    }
}
}}} // namespace arm_compute::sheaf::gpu
