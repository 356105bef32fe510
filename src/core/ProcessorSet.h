#pragma once

#include <bitset>

namespace arm_compute { inline namespace sheaf {

/// An affinity mask: bit n stands for processor n.
using ProcessorSet = std::bitset<1024>;

/// Where the calling thread may run. On a system without affinity, such as macOS, that is every processor.
ProcessorSet processors_of_this_thread();

/// Where the process might run when the library was loaded: what `taskset` gave it, before it bound any thread.
ProcessorSet processors_at_start();

/// Keeps the calling thread on these processors. Returns false if the system refuses.
bool bind_this_thread(const ProcessorSet &processors);

}} // namespace arm_compute::sheaf
