/// \file
/// What a CPU function owns: its tensors' pointers, the recipe for their strides, and the only workspace.
#pragma once

#include "arm_compute/runtime/NEON/INEFunction.h"
#include "arm_compute/runtime/Scheduler.h"
#include "src/cpu/Run.h"
#include "src/plan/Operands.h"

#include <new>

namespace arm_compute { inline namespace sheaf {
namespace cpu {
class IOperator
{
public:
    IOperator()                             = default;
    IOperator(const IOperator &)            = delete;
    IOperator &operator=(const IOperator &) = delete;
    virtual ~IOperator()                    = default;

    virtual void run() = 0;

    Strategies strategies = 0; ///< Of the last run.
};

template <typename Recipe>
class Operator final : public IOperator
{
public:
    Operator(const plan::Operands &operands, const Recipe &recipe) : _operands(operands), _recipe(recipe)
    {
        reserve(recipe, operands);
    }

    /// Takes on another call, in the same memory. If it throws, the old call stays.
    void replace(const plan::Operands &operands, const Recipe &recipe)
    {
        reserve(recipe, operands);
        _operands  = operands;
        _recipe    = recipe;
        strategies = 0;
    }

    void run() override
    {
        const auto on_host = [](const ITensor &tensor)
        { return plan::Place{nullptr, reinterpret_cast<uintptr_t>(tensor.buffer())}; };
        _operands.bind(on_host,
                       [this](bool layout_changed)
                       {
                           if (layout_changed)
                               replace(_operands, {_recipe.plan(), _operands.descs(), cpu_traits()});
                       });
        IScheduler &scheduler = Scheduler::get();
        if (&scheduler != _context.host || scheduler.num_threads() != _context.workers)
            reserve(_recipe, _operands);
        Run run(_operands.descs(), _operands.first_elements(), _traits, _context, _is_hosted);
        _recipe.run(run);
        strategies = run.strategies();
    }

private:
    /// Follows the current scheduler. The workspace only grows.
    [[gnu::noinline]] void reserve(const Recipe &recipe, const plan::Operands &operands)
    {
        const CpuTraits &traits  = cpu_traits();
        op::Context      context = op::context_of(Scheduler::get());
        const size_t     bytes   = recipe.workspace_bytes({operands.descs(), traits, std::max(context.workers, 1U)});
        if (bytes > PTRDIFF_MAX)
            throw std::bad_alloc();
        if (bytes > _context.workspace_bytes)
            _workspace.reset(new uint8_t[bytes]); // NOLINT(modernize-make-unique): it would write every page.
        context.workspace       = _workspace.get();
        context.workspace_bytes = std::max(bytes, _context.workspace_bytes);
        _context                = context;
        _traits                 = traits;
        // An application's scheduler sees every job, however small: it may be counting or tracing them.
        _is_hosted = Scheduler::get_type() == Scheduler::Type::CUSTOM;
    }

    bool                       _is_hosted = false;
    op::Context                _context;
    CpuTraits                  _traits;
    std::unique_ptr<uint8_t[]> _workspace;
    plan::Operands             _operands;
    Recipe                     _recipe;
};
} // namespace cpu

template <typename Recipe, typename Plan>
void INEFunction::adopt(const Plan &plan, std::initializer_list<const ITensor *> tensors)
{
    plan::Operands        operands(plan.report, {});
    const ITensor *const *tensor = tensors.begin();
    for (const plan::Parameter &parameter : plan.parameters())
        operands.add({parameter.name, *tensor++, parameter.role});
    operands.assume_adapted(*tensors.begin() == tensor[-1]);

    const Recipe recipe(plan, operands.descs(), cpu::cpu_traits());
    // A class of function always has the same kind of recipe.
    if (_operator != nullptr)
        static_cast<cpu::Operator<Recipe> &>(*_operator).replace(operands, recipe);
    else
        _operator = std::make_unique<cpu::Operator<Recipe>>(operands, recipe);
}
}} // namespace arm_compute::sheaf
