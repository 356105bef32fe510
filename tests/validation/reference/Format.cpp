#include "tests/validation/reference/Format.h"

#include "arm_compute/core/utils/DataTypeUtils.h"

#include <cmath>
#include <cstring>

namespace validation {
namespace {

using arm_compute::DataType;

template <typename To, typename From>
To same_bits(From from)
{
    To to;
    std::memcpy(&to, &from, sizeof to);
    return to;
}

/// The exponent of the last place of a 16-bit format's denormals.
int lowest_exponent(int fraction_bits)
{
    const int bias = (1 << (14 - fraction_bits)) - 1;
    return 1 - bias - fraction_bits;
}

} // namespace

Format::Format(DataType type) : size(arm_compute::data_size_from_type(type))
{
    switch (type)
    {
    case DataType::U8:
    case DataType::U16:
    case DataType::U32:
    case DataType::U64:
    case DataType::QASYMM8:
    case DataType::QASYMM16: is_signed = false; break;
    case DataType::BFLOAT16: fraction_bits = 7; break;
    case DataType::F16: fraction_bits = 10; break;
    case DataType::F32: fraction_bits = 23; break;
    case DataType::F64: fraction_bits = 52; break;
    default: break;
    }
}

double Format::decode(uint64_t bits) const
{
    if (size != 2)
        return size == 8 ? same_bits<double>(bits) : same_bits<float>(static_cast<uint32_t>(bits));

    const uint64_t magnitude = bits & ~top_bit();
    const int      binade    = magnitude >> fraction_bits == 0 ? 0 : static_cast<int>(magnitude >> fraction_bits) - 1;
    const auto     units     = static_cast<double>(magnitude - (static_cast<uint64_t>(binade) << fraction_bits));
    const double   value     = magnitude > highest()    ? NAN
                               : magnitude == highest() ? INFINITY
                                                        : std::ldexp(units, lowest_exponent(fraction_bits) + binade);
    return bits >= top_bit() ? -value : value;
}

uint64_t Format::encode(double value) const
{
    if (size != 2)
        return size == 8 ? same_bits<uint64_t>(value) : same_bits<uint32_t>(static_cast<float>(value));

    const uint64_t sign = std::signbit(value) ? top_bit() : 0;
    if (!std::isfinite(value) || value == 0)
        return std::isnan(value) ? top_bit() - 1 : sign | (value == 0 ? 0 : highest());

    // Count the value in units of its last place. A count that rounds up to a power of two carries into the exponent.
    const int      above     = std::ilogb(value) - fraction_bits - lowest_exponent(fraction_bits);
    const int      binade    = above > 0 ? above : 0;
    const double   units     = std::nearbyint(std::ldexp(std::fabs(value), -lowest_exponent(fraction_bits) - binade));
    const uint64_t magnitude = (static_cast<uint64_t>(binade) << fraction_bits) + static_cast<uint64_t>(units);
    return sign | (magnitude < highest() ? magnitude : highest());
}

} // namespace validation
