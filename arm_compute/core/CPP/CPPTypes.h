#pragma once

#include "arm_compute/core/Export.h"

namespace arm_compute { inline namespace sheaf {

/// The processors of this machine.
class SHEAF_API CPUInfo final
{
public:
    CPUInfo(const CPUInfo &)            = delete;
    CPUInfo &operator=(const CPUInfo &) = delete;

    static constexpr CPUInfo &get() { return _instance; }

    /// How many processors the calling thread's affinity mask allows.
    unsigned int get_cpu_num() const;

private:
    CPUInfo() = default;

    static CPUInfo _instance;
};

/// Tells a piece of work which thread runs it.
struct ThreadInfo
{
    int            thread_id   = 0; ///< Below num_threads. Pieces that run at the same time have different ids.
    int            num_threads = 1;
    const CPUInfo *cpu_info    = nullptr;
};

}} // namespace arm_compute::sheaf
