/// \file
/// What a C function does with an operator and its views, and how a failure leaves it.
#pragma once

#include "arm_compute/core/Context.h"
#include "bindings/c/Arguments.h"

#include <memory>

namespace arm_compute { inline namespace sheaf { namespace c {
/// Keeps the message of the exception in flight for sheaf_last_error(), and returns its kind.
int record_failure() noexcept;

template <typename Body>
int guarded(const Body &body) noexcept
{
    try
    {
        body();
        return SHEAF_OK;
    }
    catch (...)
    {
        return record_failure();
    }
}

op::Context context_of(const sheaf_context *given);

struct Measure
{
    const sheaf_context *given;
    size_t              *bytes;

    template <typename Operator, typename... Views>
    void operator()(const Operator &function, const Views &...views) const
    {
        function.workspace_bytes(views..., context_of(given).workers, required("bytes", bytes)).throw_if_error();
    }
};

struct Run
{
    const sheaf_context *given;

    template <typename Operator, typename... Views>
    void operator()(const Operator &function, const Views &...views) const
    {
        op::Context             context = context_of(given);
        std::unique_ptr<char[]> own;
        if (context.workspace == nullptr)
        {
            function.workspace_bytes(views..., context.workers, context.workspace_bytes).throw_if_error();
            own.reset(context.workspace_bytes != 0 ? new char[context.workspace_bytes] : nullptr);
            context.workspace = own.get();
        }
        function.run(views..., context).throw_if_error();
    }
};
}}} // namespace arm_compute::sheaf::c
