#pragma once

#include "arm_compute/core/Types.h"
#include "arm_compute/core/Window.h"

namespace arm_compute { inline namespace sheaf {

/// Work that is laid out over a window.
class SHEAF_API IKernel
{
public:
    virtual ~IKernel() = default;

    /// Whether the window may be cut into pieces.
    virtual bool is_parallelisable() const { return true; }

    /// All of the work.
    const Window &window() const { return _window; }

protected:
    void configure(const Window &window) { _window = window; }

private:
    Window _window;
};

}} // namespace arm_compute::sheaf
