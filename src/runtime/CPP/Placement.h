/// \file
/// Where the pool's threads run.
#pragma once

#include "src/core/ProcessorSet.h"

#include <vector>

namespace arm_compute { inline namespace sheaf {

/// The processor of each thread, the caller's first. A thread with a negative entry, or with none, is free.
using Bindings = std::vector<int>;

/// Binds the calling thread as thread 0. Throws, and leaves it as it was, if the system refuses any of the bindings.
void bind_caller(const Bindings &bindings);

/// Where each of `threads` threads may run, if the calling thread is thread 0.
std::vector<ProcessorSet> place_threads(unsigned int threads, const Bindings &bindings);

}} // namespace arm_compute::sheaf
