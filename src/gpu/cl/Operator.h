#pragma once

#include "src/gpu/cl/Buffers.h"
#include "src/gpu/cl/Device.h"
#include "src/gpu/cl/ErrorRecord.h"
#include "src/plan/Operands.h"

#include <string_view>

namespace arm_compute { inline namespace sheaf { namespace gpu {
/// In the order of a RecipeWriter's parameters.
using Tensors = std::array<const ICLTensor *, most_operands>;

/// A call bound to its tensors on a device: the kernels of its recipe, their arguments and their workspace.
class Operator
{
public:
    /// Fills in the infos of the outputs, unless it throws.
    Operator(std::shared_ptr<Device> device, RecipeWriter writer, const Tensors &tensors);

    void        run(cl_command_queue queue);
    Status      check() { return _errors->take(); }
    std::string strategy() const;

    /// Takes over the unreported errors of the operator that this one replaces.
    void succeed(const Operator &earlier) { _errors->succeed(*earlier._errors); }

private:
    struct Step
    {
        Launch        launch;
        cl_kernel     kernel;
        Owned<cl_mem> arrays;
    };

    struct Workspace
    {
        size_t        size = 0;
        Owned<cl_mem> buffer;
    };

    void      check_buffer(size_t number) const;
    Placement choose_buffers();
    void      prepare(const std::function<Recipe(const Limits &)> &write);
    bool      try_to_prepare(const Recipe &recipe);
    void      enqueue(cl_command_queue queue, const Step &step) const;

    Owned<cl_mem> share_arrays(const std::vector<Step> &steps, const std::string &arrays) const;

    std::shared_ptr<Device>           _device;
    RecipeWriter                      _writer;
    Tensors                           _tensors;
    plan::Operands                    _operands;
    std::array<cl_mem, most_operands> _buffers{}; ///< What the kernels are given in this run.
    Placement                         _placement;
    bool                              _is_stale = false; ///< The steps are for another layout.
    bool                              _has_run  = false; ///< With these steps.

    std::map<std::pair<cl_program, std::string_view>, Owned<cl_kernel>> _kernels;

    std::vector<Step>                      _steps;
    Strategy                               _strategy;
    std::array<Workspace, most_workspaces> _workspace;
    std::shared_ptr<ErrorRecord>           _errors;
};

Infos infos_of(const Tensors &tensors);
}}} // namespace arm_compute::sheaf::gpu
