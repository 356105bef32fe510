#include "src/runtime/CPP/Placement.h"

#include "arm_compute/core/Error.h"

#include <algorithm>

namespace arm_compute { inline namespace sheaf {
namespace {

ProcessorSet only(int processor)
{
    return ProcessorSet(1) << static_cast<size_t>(processor);
}

} // namespace

void bind_caller(const Bindings &bindings)
{
    // Workers start later, and could not report a refusal. So the caller tries each of their processors.
    const ProcessorSet before  = processors_of_this_thread();
    const auto         refused = std::find_if(bindings.begin(), bindings.end(), [](int processor)
                                              { return processor >= 0 && !bind_this_thread(only(processor)); });
    bind_this_thread(refused == bindings.end() && bindings[0] >= 0 ? only(bindings[0]) : before);
    if (refused != bindings.end())
        throw_error("set_num_threads_with_affinity: the system does not let thread " +
                    std::to_string(refused - bindings.begin()) + " stay on processor " + std::to_string(*refused));
}

std::vector<ProcessorSet> place_threads(unsigned int threads, const Bindings &bindings)
{
    // A caller that keeps to the big cores means its workers too. One whose mask is too small for them does not.
    ProcessorSet shared = processors_of_this_thread();
    if (shared.count() < threads)
        shared |= processors_at_start();

    std::vector<ProcessorSet> places(threads, shared);
    for (size_t thread = 0; thread < std::min(places.size(), bindings.size()); ++thread)
        if (bindings[thread] >= 0)
            places[thread] = only(bindings[thread]);
    return places;
}

}} // namespace arm_compute::sheaf
