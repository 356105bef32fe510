#pragma once

#include "arm_compute/runtime/IScheduler.h"

#include <memory>

namespace arm_compute { inline namespace sheaf {

/// The scheduler that every CPU function uses. Change it only while no function runs.
class SHEAF_API Scheduler
{
public:
    enum class Type
    {
        ST,     ///< The caller's thread alone.
        CPP,    ///< Sheaf's thread pool, in a build with cppthreads=1.
        OMP,    ///< OpenMP, in a build with openmp=1.
        CUSTOM, ///< The application's own.
    };

    Scheduler() = delete;

    /// The current scheduler. At first it is the first of CPP, OMP and ST that the build has.
    static IScheduler &get();
    static Type        get_type();

    /// Installs the application's scheduler, and selects it. Throws on null.
    static void set(std::shared_ptr<IScheduler> scheduler);

    /// Throws unless is_available(type).
    static void set(Type type);
    static bool is_available(Type type);
};

}} // namespace arm_compute::sheaf
