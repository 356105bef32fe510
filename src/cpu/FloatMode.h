#pragma once

#include <cstdint>

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// While it lives, the thread rounds to nearest, keeps denormals and traps nothing. Hosts often have some of their
/// threads flush to zero, and the result would then depend on which thread took which piece.
class StandardFloatMode
{
public:
    // Writing the mode stalls the pipeline, so a thread that has the standard one is left alone.
    StandardFloatMode()
    {
        if (_saved != standard)
            set_mode(standard);
    }
    ~StandardFloatMode()
    {
        if (_saved != standard)
            set_mode(_saved);
    }
    StandardFloatMode(const StandardFloatMode &)            = delete;
    StandardFloatMode &operator=(const StandardFloatMode &) = delete;

private:
#if defined(__aarch64__)
    static constexpr uint64_t standard = 0;

    static uint64_t mode()
    {
        uint64_t bits = 0;
        asm volatile("mrs %0, fpcr" : "=r"(bits));
        return bits;
    }
    static void set_mode(uint64_t bits) { asm volatile("msr fpcr, %0" : : "r"(bits) : "memory"); }
#elif defined(__x86_64__)
    static constexpr uint64_t standard     = 0x1F80;
    static constexpr uint64_t raised_flags = 0x3F;

    static uint64_t mode() { return __builtin_ia32_stmxcsr() & ~raised_flags; }
    static void     set_mode(uint64_t bits)
    {
        __builtin_ia32_ldmxcsr(static_cast<unsigned int>(bits | (__builtin_ia32_stmxcsr() & raised_flags)));
    }
#else
    static constexpr uint64_t standard = 0;

    static uint64_t mode() { return standard; }
    static void     set_mode(uint64_t /*bits*/) {}
#endif

    uint64_t _saved = mode();
};
}}} // namespace arm_compute::sheaf::cpu
