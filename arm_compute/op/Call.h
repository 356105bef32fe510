/// \file
/// What the calls without state have in common. They run on the CPU, on views of the caller's memory.
///
/// An operator object holds its options alone, so it costs nothing to make, and any number of threads may share one.
/// Axes count from the outermost dimension, as views do, whatever the info's row_major() says.
/// Each call returns a Status. One that succeeds takes no lock, allocates nothing and touches no scheduler.
///
/// - infer() gives each output its type, its shape and dense strides, and keeps its pointer.
/// - workspace_bytes() tells how much workspace a Context with that many workers should have. It is usually 0.
///   With less, run() takes a slower way if there is one, and otherwise fails with ErrorKind::InvalidMemory.
/// - run() gives the bits of the NE function. After a bad index, the tensor of an in-place scatter is untouched, and
///   the contents of any other output are unspecified.
///
/// Only run() looks at a view's pointer. It needs up to 80 KiB of stack on each thread that it uses.
#pragma once

#include "arm_compute/core/Context.h"
#include "arm_compute/core/Error.h"
#include "arm_compute/core/TensorView.h"
