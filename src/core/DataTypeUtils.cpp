#include "arm_compute/core/utils/DataTypeUtils.h"

#include "src/core/DataTypes.h"

#include <algorithm>

namespace arm_compute { inline namespace sheaf {

size_t data_size_from_type(DataType type)
{
    return traits_of(type).size;
}

const std::string &string_from_data_type(DataType type)
{
    static const auto names = []
    {
        std::array<std::string, all_type_traits.size()> strings;
        std::transform(all_type_traits.begin(), all_type_traits.end(), strings.begin(),
                       [](const TypeTraits &t) { return t.name; });
        return strings;
    }();
    return names[&traits_of(type) - all_type_traits.data()];
}

bool is_data_type_float(DataType type)
{
    return traits_of(type).family == TypeFamily::Float;
}

bool is_data_type_quantized(DataType type)
{
    return traits_of(type).family == TypeFamily::Quantized;
}

bool is_data_type_quantized_per_channel(DataType type)
{
    return type == DataType::QSYMM8_PER_CHANNEL;
}

}} // namespace arm_compute::sheaf
