#include "bindings/c/Call.h"

#include "arm_compute/runtime/Scheduler.h"

#include <algorithm>
#include <cstdio>
#include <new>

namespace arm_compute { inline namespace sheaf { namespace c {
namespace {
static_assert(SHEAF_OTHER_ERROR == static_cast<int>(ErrorKind::Other), "sheaf.h numbers the kinds as C++ does");

// No string, so that it works when memory has run out, and a thread has nothing to destroy.
thread_local char last_error[512];

int record(ErrorKind kind, const char *message)
{
    std::snprintf(last_error, sizeof(last_error), "%s", message);
    return static_cast<int>(kind);
}
} // namespace

int record_failure() noexcept
{
    try
    {
        throw;
    }
    catch (const StatusError &error)
    {
        return record(error.kind(), error.what());
    }
    catch (const std::bad_alloc &)
    {
        return record(ErrorKind::Other, "there is not enough memory");
    }
    catch (const std::exception &error)
    {
        return record(ErrorKind::Other, error.what());
    }
    catch (...)
    {
        return record(ErrorKind::Other, "parallel_for threw an exception");
    }
}

op::Context context_of(const sheaf_context *given)
{
    const sheaf_context lent    = read_sized("context", given);
    const auto          workers = narrow<unsigned int>("workers", lent.workers);
    op::Context         context;
    if (lent.use_pool != 0 && lent.parallel_for != nullptr)
        throw_error(ErrorKind::InvalidArgument,
                    "the context sets both use_pool and parallel_for, but may set only one");
    if (lent.use_pool != 0)
        context = op::context_of(Scheduler::get());
    else if (lent.parallel_for != nullptr)
        context = {lent.parallel_for, lent.host, std::max(workers, 1U)};
    context.workspace       = lent.workspace;
    context.workspace_bytes = lent.workspace_bytes;
    return context;
}
}}} // namespace arm_compute::sheaf::c

using namespace arm_compute;

#define SHEAF_TEXT(number) #number
#define SHEAF_DOTTED(major, minor, patch) SHEAF_TEXT(major) "." SHEAF_TEXT(minor) "." SHEAF_TEXT(patch)

const char *sheaf_version()
{
    return SHEAF_DOTTED(SHEAF_VERSION_MAJOR, SHEAF_VERSION_MINOR, SHEAF_VERSION_PATCH);
}

const char *sheaf_last_error()
{
    return c::last_error;
}

int sheaf_set_num_threads(int64_t count)
{
    return c::guarded([&] { Scheduler::get().set_num_threads(c::narrow<unsigned int>("count", count)); });
}
