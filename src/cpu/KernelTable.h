/// \file
/// The one table of micro-kernels, which drives selection, `sheaf info` and the test that every entry is reached.
#pragma once

#include "src/cpu/InstructionSet.h"
#include "src/cpu/ukernels/MicroKernel.h"

#include <vector>

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// If set, is told of each call of a micro-kernel, from any thread. Set it only while nothing runs.
extern void (*kernel_observer)(Isa isa, const char *name);

/// A chosen micro-kernel, or none.
template <typename KernelSpec>
class Kernel
{
public:
    Kernel() = default;
    Kernel(Isa isa, const MicroKernel<KernelSpec> &entry) : _run(entry.run), _name(entry.name), _isa(isa) {}

    /// From a spec with the same signature.
    template <typename Other>
    Kernel(const Kernel<Other> &other) : _run(other._run), _name(other._name), _isa(other._isa)
    {}

    explicit operator bool() const { return _run != nullptr; }

    template <typename... Arguments>
    auto operator()(Arguments &&...arguments) const
    {
        if (__builtin_expect(kernel_observer != nullptr, 0))
        {
            kernel_observer(_isa, _name);
        }
        return _run(arguments...);
    }

private:
    template <typename Other>
    friend class Kernel;

    typename KernelSpec::Signature *_run  = nullptr;
    const char                     *_name = nullptr;
    Isa                             _isa  = Isa::portable;
};

/// Call this only with an available set: even the function that returns a list is compiled with its flags.
template <typename KernelSpec>
KernelList<KernelSpec> kernels_of(Isa isa)
{
    switch (isa)
    {
#if defined(__aarch64__)
    case Isa::neon: return kernels<KernelSpec, Isa::neon>();
#elif defined(__x86_64__)
    case Isa::avx2: return kernels<KernelSpec, Isa::avx2>();
    case Isa::avx512: return kernels<KernelSpec, Isa::avx512>();
#endif
    default: return kernels<KernelSpec, Isa::portable>();
    }
}

/// The micro-kernel for a key from `isa`, or else from the widest narrower set that has one.
template <typename KernelSpec>
Kernel<KernelSpec> find_kernel(Isa isa, const typename KernelSpec::Key &key)
{
    for (;; isa = narrower(isa))
    {
        const KernelList<KernelSpec> list = kernels_of<KernelSpec>(isa);
        for (const auto *entry = list.first; entry != list.first + list.count; ++entry)
        {
            if (entry->key == key)
                return {isa, *entry};
        }
        if (isa == Isa::portable)
            return {};
    }
}

/// The names of all micro-kernels of an available set.
std::vector<const char *> kernel_names(Isa isa);
}}} // namespace arm_compute::sheaf::cpu
