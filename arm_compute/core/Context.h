#pragma once

#include <cstddef>

namespace arm_compute { inline namespace sheaf { namespace op {
/// What a caller lends to one call. By default that is its own thread, and no workspace.
struct Context
{
    using Task = void (*)(void *state, size_t number);

    /// Calls `task(state, n)` once for each n below `tasks`, in any order, at once or one by one, and returns when all
    /// are done. Tasks never throw or wait for each other. Small calls do not use it.
    void (*parallel_for)(void *host, size_t tasks, Task task, void *state) = nullptr;
    void *host                                                             = nullptr; ///< Passed to parallel_for.

    /// How many tasks parallel_for can run at once. It may be given up to eight times as many. The result does not
    /// depend on it.
    unsigned int workers = 1;

    /// Scratch memory of any alignment and contents, which no other call uses meanwhile.
    void  *workspace       = nullptr;
    size_t workspace_bytes = 0;
};
}}} // namespace arm_compute::sheaf::op
