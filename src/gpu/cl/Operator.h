#pragma once

#include "arm_compute/core/CL/ICLTensor.h"
#include "src/gpu/cl/Device.h"
#include "src/gpu/cl/ErrorRecord.h"
#include "src/gpu/cl/Task.h"

namespace arm_compute { inline namespace sheaf { namespace gpu {
/// In the order of a Task's parameters.
using Tensors = std::array<const ICLTensor *, operand_count>;

/// A task bound to its tensors on a device: the kernels of its recipe, their jobs and their workspace.
class Operator
{
public:
    /// Fills in the infos of the outputs, unless it throws.
    Operator(std::shared_ptr<Device> device, Task task, const Tensors &tensors);

    void   run(cl_command_queue queue);
    Status check() { return _errors->take(); }

    /// Takes over the unreported errors of the operator that this one replaces.
    void succeed(const Operator &earlier) { _errors->succeed(*earlier._errors); }

private:
    struct Step
    {
        Launch           launch;
        Owned<cl_kernel> kernel;
        Owned<cl_mem>    job;
    };

    struct Workspace
    {
        size_t        size = 0;
        Owned<cl_mem> buffer;
    };

    void   adapt(bool layout_changed);
    void   prepare(const Recipe &recipe);
    void   enqueue(cl_command_queue queue, const Step &step) const;
    void   check_buffer(size_t number) const;
    cl_mem buffer_of(Argument argument) const;

    std::shared_ptr<Device>                _device;
    Task                                   _task;
    Tensors                                _tensors;
    std::vector<Step>                      _steps;
    std::array<Workspace, workspace_count> _workspace;
    uintptr_t                              _addresses = 0;
    std::shared_ptr<ErrorRecord>           _errors;
    plan::Operands                         _operands;
};

Infos infos_of(const Tensors &tensors);

/// The handle in a tensor's cl::Buffer.
cl_mem memory_of(const ICLTensor &tensor);

/// Why a buffer cannot hold a tensor in a context, or an empty string.
std::string misfit_of(cl_mem buffer, const ITensorInfo &info, cl_context context);
}}} // namespace arm_compute::sheaf::gpu
