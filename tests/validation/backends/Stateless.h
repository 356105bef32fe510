#pragma once

#include "arm_compute/op/Operators.h"
#include "arm_compute/runtime/Scheduler.h"
#include "tests/validation/backends/Backend.h"

#include <functional>
#include <vector>

namespace validation {

/// How a CPU case reaches its operator.
enum class Route : uint8_t
{
    Function,
    Stateless, ///< With the workspace that it asks for: dirty, unaligned, and between canaries.
    Starved,   ///< With none of that, then half, and only then all, for as long as it says that it has too little.
};
extern Route route;

op::TensorView view_of(const ITensor *tensor);

using StatelessCall = std::function<Status(const op::Context &context)>;
void run_with_workspace(const StatelessCall &call, size_t bytes, std::vector<uint8_t> &memory);

/// An NE function whose run() takes the current route, where its options are row-major.
template <typename Function, typename Operator, typename Info>
class Routed : public Function
{
public:
    template <typename A, typename B, typename C, typename Last>
    void configure(A a, B b, C c, const Last &info)
    {
        Function::configure(a, b, c, info);
        keep(info, a, b, c);
    }
    template <typename A, typename B, typename C, typename D>
    void configure(A a, B b, C c, D d, const Info &info)
    {
        Function::configure(a, b, c, d, info);
        keep(info, a, b, c, d);
    }

    void run() override { _stateless_run ? _stateless_run() : Function::run(); }

private:
    template <typename Last, typename... Tensors>
    void keep(const Last &info, [[maybe_unused]] Tensors... tensors)
    {
        _stateless_run = nullptr;
        if constexpr (std::is_same_v<Last, Info>)
        {
            if (route == Route::Function || !info.is_row_major())
                return;
            const StatelessCall call = [=](const op::Context &context)
            { return Operator(info).run(view_of(tensors)..., context); };
            _stateless_run = [=]
            {
                size_t bytes = 0;
                Operator(info)
                    .workspace_bytes(view_of(tensors)..., Scheduler::get().num_threads(), bytes)
                    .throw_if_error();
                run_with_workspace(call, bytes, _workspace);
            };
        }
    }

    std::function<void()> _stateless_run;
    std::vector<uint8_t>  _workspace;
};

} // namespace validation
