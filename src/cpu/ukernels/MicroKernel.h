/// \file
/// Micro-kernels are inner loops over pointers, counts and strides, with no state, threads or allocation.
///
/// Each source file in this folder is compiled once per instruction set. All that it defines must have internal
/// linkage, and it must call no inline function or template of the standard library: the linker would keep one copy
/// of that, perhaps the AVX-512 one, for the whole program.
#pragma once

#include <cstddef>
#include <cstdint>

namespace arm_compute { inline namespace sheaf { namespace cpu {
constexpr size_t cache_line = 64;

/// Narrowest first.
enum class Isa : uint8_t
{
    portable,
    neon,
    avx2,
    avx512
};

/// One implementation of a KernelSpec. That is a struct with a function type, Signature, and a Key, which has == and
/// tells apart the cases that are compiled separately.
template <typename KernelSpec>
struct MicroKernel
{
    const char                     *name; ///< Unique within its instruction set.
    typename KernelSpec::Key        key;
    typename KernelSpec::Signature *run;
};

template <typename KernelSpec>
struct KernelList
{
    const MicroKernel<KernelSpec> *first;
    size_t                         count;
};

/// What an instruction set has for a spec. The spec's source file specialises this for Isa::SHEAF_ISA. The list may be
/// empty, or lack keys: a narrower set then serves.
template <typename KernelSpec, Isa isa>
KernelList<KernelSpec> kernels();

template <typename... Specs>
struct SpecList
{};
}}} // namespace arm_compute::sheaf::cpu
