#include "src/cpu/scatter/Arithmetic.h"

#include "arm_compute/core/utils/DataTypeUtils.h"
#include "src/plan/TypeFacts.h"
#include "src/rules/Reduce.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
#if defined(__aarch64__)
constexpr uint64_t standard_mode = 0;

uint64_t float_mode()
{
    uint64_t mode = 0;
    asm volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}

void set_float_mode(uint64_t mode)
{
    asm volatile("msr fpcr, %0" : : "r"(mode) : "memory");
}
#elif defined(__x86_64__)
constexpr uint64_t standard_mode = 0x1F80;
constexpr uint64_t raised_flags  = 0x3F;

uint64_t float_mode()
{
    return __builtin_ia32_stmxcsr() & ~raised_flags;
}

void set_float_mode(uint64_t mode)
{
    __builtin_ia32_ldmxcsr(static_cast<unsigned int>(mode | (__builtin_ia32_stmxcsr() & raised_flags)));
}
#else
constexpr uint64_t standard_mode = 0;

uint64_t float_mode()
{
    return standard_mode;
}

void set_float_mode(uint64_t /*mode*/) {}
#endif
} // namespace

Element element_of(DataType type)
{
    switch (type)
    {
    case DataType::F16: return Element::f16;
    case DataType::BFLOAT16: return Element::bf16;
    case DataType::F32: return Element::f32;
    case DataType::F64: return Element::f64;
    default:
        return static_cast<Element>(static_cast<int>(unsigned_element(data_size_from_type(type))) +
                                    (plan::has_sign(type) ? 1 : 0));
    }
}

Element unsigned_element(size_t size)
{
    return static_cast<Element>(2 * __builtin_ctzll(size));
}

size_t size_of(Element element)
{
    switch (element)
    {
    case Element::f16:
    case Element::bf16: return 2;
    case Element::f32: return 4;
    case Element::f64: return 8;
    default: return size_t{1} << (static_cast<size_t>(element) / 2);
    }
}

DataType sum_type(Element element)
{
    if (!is_float(element))
    {
        return DataType::U64;
    }
    return element == Element::f64 ? DataType::F64 : DataType::F32;
}

Operation operation_for(int function, Element element)
{
    switch (function)
    {
    case FUNCTION_UPDATE: return {function, Element::u8};
    case FUNCTION_MAX:
    case FUNCTION_MIN: return {function, element};
    case FUNCTION_MEAN:
    {
        const Element sum = element_of(sum_type(element));
        return size_of(element) < size_of(sum) ? Operation{function, element} : Operation{FUNCTION_ADD, sum};
    }
    default: return {function, is_float(element) ? element : unsigned_element(size_of(element))};
    }
}

uint64_t identity_pattern(int function, DataType type)
{
    const int width   = 8 * static_cast<int>(data_size_from_type(type));
    uint64_t  pattern = identity_of(function, width, plan::has_sign(type), plan::infinity_of(type));
    for (int filled = width; filled < 64; filled *= 2)
    {
        pattern |= pattern << filled;
    }
    return pattern;
}

// Writing the mode stalls the pipeline, so a thread that has the standard one is left alone.
StandardFloatMode::StandardFloatMode() : _saved(float_mode())
{
    if (_saved != standard_mode)
    {
        set_float_mode(standard_mode);
    }
}

StandardFloatMode::~StandardFloatMode()
{
    if (_saved != standard_mode)
    {
        set_float_mode(_saved);
    }
}
}}} // namespace arm_compute::sheaf::cpu
