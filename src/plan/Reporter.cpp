#include "src/plan/Reporter.h"

#include "arm_compute/core/utils/DataTypeUtils.h"

#include <utility>

namespace arm_compute { inline namespace sheaf { namespace plan {
Phrase::Phrase(const char *words) : text(words) {}

Phrase::Phrase(std::string words) : text(std::move(words)) {}

Phrase::Phrase(DataType type) : text(string_from_data_type(type)) {}

std::string Reporter::message(std::initializer_list<Phrase> phrases) const
{
    std::string text = std::string(operator_name) + ": ";
    for (const Phrase &phrase : phrases)
    {
        text += phrase.text;
    }
    return text;
}

void Reporter::refuse(std::initializer_list<Phrase> phrases, ErrorKind kind) const
{
    throw_error(kind, message(phrases));
}

std::string Reporter::list(const PartialShape &shape) const
{
    std::string text = row_major ? "[" : "(";
    for (size_t place = 0; place < shape.rank(); ++place)
    {
        const int64_t extent = shape[dimension(place, shape.rank())];
        text += place == 0 ? "" : ", ";
        text += extent == PartialShape::unknown ? "?" : std::to_string(extent);
    }
    return text + (row_major ? "]" : ")");
}
}}} // namespace arm_compute::sheaf::plan
