#include "src/plan/Reporter.h"

#include "src/core/DataTypes.h"

namespace arm_compute { inline namespace sheaf { namespace plan {
Phrase::Phrase(DataType type) : _words(traits_of(type).name) {}

std::string Phrase::text() const
{
    return _words != nullptr ? _words
           : _is_signed      ? std::to_string(static_cast<int64_t>(_number))
                             : std::to_string(_number);
}

std::string Reporter::message(std::initializer_list<Phrase> phrases) const
{
    std::string text = std::string(operator_name) + ": ";
    for (const Phrase &phrase : phrases)
    {
        text += phrase.text();
    }
    return text;
}

void Reporter::refuse(std::initializer_list<Phrase> phrases, ErrorKind kind) const
{
    throw_error(kind, message(phrases));
}

void Reporter::refuse_type(std::initializer_list<Phrase> phrases) const
{
    refuse(phrases, ErrorKind::InvalidType);
}

std::string Reporter::list(const Shape &shape) const
{
    std::string text = row_major ? "[" : "(";
    for (size_t place = 0; place < shape.rank(); ++place)
    {
        const int64_t extent = shape[dimension(place, shape.rank())];
        text += place == 0 ? "" : ", ";
        text += extent == Shape::unknown ? "?" : std::to_string(extent);
    }
    return text + (row_major ? "]" : ")");
}
}}} // namespace arm_compute::sheaf::plan
