#pragma once

#include "arm_compute/runtime/IScheduler.h"

#include <algorithm>

// How Sheaf's schedulers cut a window and run its pieces.

namespace arm_compute { inline namespace sheaf {

/// The ThreadInfo of a caller that works alone.
inline constexpr ThreadInfo alone{0, 1, &CPUInfo::get()};

/// How many pieces the window is worth. 1 means that the caller should run it whole.
inline size_t count_pieces(const ICPPKernel &kernel, const IScheduler::Hints &hints, const Window &window,
                           size_t threads)
{
    // More pieces even out cores of different speeds, but each costs a cache miss on the shared counter.
    constexpr size_t max_pieces_per_thread = 8;

    if (threads < 2 || hints.split_dimension() >= MAX_DIMS)
        return 1;
    const size_t fewest_steps = std::max<size_t>(kernel.get_mws(CPUInfo::get(), threads), 1);
    const size_t steps        = window.num_iterations(hints.split_dimension());
    if (steps / 2 < fewest_steps || !kernel.is_parallelisable())
        return 1;
    const size_t most = steps / fewest_steps;
    if (most <= threads || hints.strategy() == IScheduler::StrategyHint::STATIC)
        return std::min(most, threads);
    return threads * std::min(most / threads, max_pieces_per_thread);
}

inline void run_kernel(ICPPKernel &kernel, ITensorPack &tensors, const Window &window, const ThreadInfo &info)
{
    if (tensors.empty())
        kernel.run(window, info);
    else
        kernel.run_op(tensors, window, info);
}

/// A kernel's window in `count` pieces. Calling it runs one of them.
struct Pieces
{
    ICPPKernel   &kernel;
    ITensorPack  &tensors;
    const Window &window;
    size_t        dimension;
    size_t        count;

    void operator()(size_t piece, const ThreadInfo &info) const
    {
        run_kernel(kernel, tensors, window.split_window(dimension, piece, count), info);
    }
};

/// Runs a job of one piece on the caller's thread, and hands the Pieces of any other to `share`.
template <typename Share>
void run_or_share(ICPPKernel &kernel, const IScheduler::Hints &hints, const Window &window, ITensorPack &tensors,
                  size_t threads, const Share &share)
{
    const size_t count = count_pieces(kernel, hints, window, threads);
    if (count == 1)
        run_kernel(kernel, tensors, window, alone);
    else
        share(Pieces{kernel, tensors, window, hints.split_dimension(), count});
}

}} // namespace arm_compute::sheaf
