/// \file
/// What a CPU function owns: its tensors' pointers, the recipe for their strides, and the only workspace.
#pragma once

#include "arm_compute/runtime/NEON/INEFunction.h"
#include "arm_compute/runtime/Scheduler.h"
#include "src/cpu/Run.h"
#include "src/plan/Operands.h"

#include <new>
#include <optional>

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

/// A value whose successor is built beside it. So a failure leaves the old one, and success copies nothing.
template <typename T>
class Replaceable
{
public:
    template <typename... Arguments>
    T &draft(const Arguments &...arguments)
    {
        return _places[_places[0] && _current == &*_places[0] ? 1 : 0].emplace(arguments...);
    }
    void accept(T &drafted) { _current = &drafted; }

    T *operator->() const { return _current; }
    T &operator*() const { return *_current; }

private:
    T               *_current = nullptr;
    std::optional<T> _places[2];
};

template <typename Plan, typename Recipe>
class Operator final : public IOperator
{
public:
    /// Takes on another call, in the same memory. If it throws, the old call stays.
    template <typename MakePlan>
    void configure(std::initializer_list<const ITensor *> tensors, const MakePlan &make_plan)
    {
        Call &call = _call.draft(tensors, make_plan);
        call.operands.assume_adapted(*tensors.begin() == tensors.end()[-1]);
        lay_out(call);
        _call.accept(call);
    }

    void run() override
    {
        plan::Operands &operands = _call->operands;
        operands.bind([](const ITensor &tensor)
                      { return plan::Place{nullptr, reinterpret_cast<uintptr_t>(tensor.buffer())}; },
                      [this](bool layout_changed)
                      {
                          if (layout_changed)
                              lay_out(*_call);
                      });
        IScheduler &scheduler = Scheduler::get();
        if (&scheduler != _context.host || scheduler.num_threads() != _context.workers)
            reserve(*_recipe, operands);
        Run run(operands.descs(), operands.first_elements(), _traits, _context, _is_hosted);
        _recipe->run(run);
        strategies = run.strategies();
    }

private:
    struct Call
    {
        template <typename MakePlan>
        Call(std::initializer_list<const ITensor *> tensors, const MakePlan &make_plan)
            : operands(tensors), plan(make_plan(operands.descs()))
        {
            operands.assign(plan.report, plan.parameters().data());
        }

        plan::Operands operands;
        Plan           plan;
    };

    void lay_out(const Call &call)
    {
        Recipe &recipe = _recipe.draft(call.plan, call.operands.descs(), cpu_traits());
        reserve(recipe, call.operands);
        _recipe.accept(recipe);
        strategies = 0;
    }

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
    Replaceable<Call>          _call;
    Replaceable<Recipe>        _recipe;
};
} // namespace cpu

template <typename Recipe, typename MakePlan>
void INEFunction::adopt(std::initializer_list<const ITensor *> tensors, const MakePlan &make_plan)
{
    // A class of function always has the same kinds of plan and recipe.
    using Operator = cpu::Operator<std::invoke_result_t<MakePlan, const plan::TensorDesc *>, Recipe>;
    if (_operator != nullptr)
        return static_cast<Operator &>(*_operator).configure(tensors, make_plan);
    auto first = std::make_unique<Operator>();
    first->configure(tensors, make_plan);
    _operator = std::move(first);
}
}} // namespace arm_compute::sheaf
