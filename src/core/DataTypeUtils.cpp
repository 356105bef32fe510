#include "arm_compute/core/utils/DataTypeUtils.h"

#include <algorithm>

namespace arm_compute { inline namespace sheaf {
namespace {

enum class Kind : uint8_t
{
    Plain,
    Float,
    Quantized,
};

struct Traits
{
    const char *name;
    uint8_t     size;
    Kind        kind;
};

// In the order of DataType.
constexpr std::array<Traits, static_cast<size_t>(DataType::F64) + 1> all_traits{{
    {"UNKNOWN", 0, Kind::Plain},
    {"U8", 1, Kind::Plain},
    {"S8", 1, Kind::Plain},
    {"QSYMM8", 1, Kind::Quantized},
    {"QASYMM8", 1, Kind::Quantized},
    {"QASYMM8_SIGNED", 1, Kind::Quantized},
    {"QSYMM8_PER_CHANNEL", 1, Kind::Quantized},
    {"U16", 2, Kind::Plain},
    {"S16", 2, Kind::Plain},
    {"QSYMM16", 2, Kind::Quantized},
    {"QASYMM16", 2, Kind::Quantized},
    {"U32", 4, Kind::Plain},
    {"S32", 4, Kind::Plain},
    {"U64", 8, Kind::Plain},
    {"S64", 8, Kind::Plain},
    {"BFLOAT16", 2, Kind::Float},
    {"F16", 2, Kind::Float},
    {"F32", 4, Kind::Float},
    {"F64", 8, Kind::Float},
}};

/// A value that is no enumerator counts as UNKNOWN.
size_t row_of(DataType type)
{
    const auto row = static_cast<size_t>(type);
    return row < all_traits.size() ? row : 0;
}

} // namespace

size_t data_size_from_type(DataType type)
{
    return all_traits[row_of(type)].size;
}

const std::string &string_from_data_type(DataType type)
{
    static const auto names = []
    {
        std::array<std::string, all_traits.size()> strings;
        std::transform(all_traits.begin(), all_traits.end(), strings.begin(), [](const Traits &t) { return t.name; });
        return strings;
    }();
    return names[row_of(type)];
}

bool is_data_type_float(DataType type)
{
    return all_traits[row_of(type)].kind == Kind::Float;
}

bool is_data_type_quantized(DataType type)
{
    return all_traits[row_of(type)].kind == Kind::Quantized;
}

bool is_data_type_quantized_per_channel(DataType type)
{
    return type == DataType::QSYMM8_PER_CHANNEL;
}

}} // namespace arm_compute::sheaf
