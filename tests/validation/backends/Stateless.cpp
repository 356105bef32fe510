#include "tests/validation/backends/Stateless.h"

namespace validation {

Route route = Route::Function;

op::TensorView view_of(const ITensor *tensor)
{
    op::TensorView view;
    if (tensor == nullptr)
        return view;
    const ITensorInfo &info = *tensor->info();
    view.data = tensor->buffer() == nullptr ? nullptr : tensor->buffer() + info.offset_first_element_in_bytes();
    view.type = info.data_type();
    view.rank = static_cast<int>(info.tensor_shape().rank());
    for (int dim = 0; dim < view.rank; ++dim)
    {
        view.shape[view.rank - 1 - dim]   = static_cast<int64_t>(info.tensor_shape()[dim]);
        view.strides[view.rank - 1 - dim] = static_cast<int64_t>(info.strides_in_bytes()[dim]);
    }
    return view;
}

void run_with_workspace(const StatelessCall &call, size_t bytes, std::vector<uint8_t> &memory)
{
    constexpr uint8_t dirt   = 0xA5;
    constexpr size_t  margin = 67;
    for (const size_t given : {size_t{0}, bytes / 2, bytes})
    {
        if (given != bytes && route != Route::Starved)
            continue;
        memory.assign(margin + given + margin, dirt);
        op::Context context     = op::context_of(Scheduler::get());
        context.workspace       = memory.data() + margin;
        context.workspace_bytes = given;
        const Status status     = call(context);
        for (size_t byte = 0; byte < margin; ++byte)
            if (memory[byte] != dirt || memory[margin + given + byte] != dirt)
                throw_error("the call wrote outside its workspace");
        if (given == bytes || status.kind() != ErrorKind::InvalidMemory)
            return status.throw_if_error();
    }
}

} // namespace validation
