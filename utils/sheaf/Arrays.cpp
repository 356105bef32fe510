#include "utils/sheaf/Arrays.h"

#include "utils/sheaf/OutputFile.h"

#include <cerrno>
#include <cstring>
#include <deque>
#include <filesystem>
#include <stdexcept>

namespace command {
namespace {

using arm_compute::DataType;

DataType data_type_of(npy::Type type)
{
    const auto by_kind = [type](DataType unsigned_type, DataType signed_type, DataType float_type)
    {
        return type.kind == 'f' ? float_type : type.kind == 'i' ? signed_type : unsigned_type;
    };
    switch (type.size)
    {
    case 1: return by_kind(DataType::U8, DataType::S8, DataType::UNKNOWN);
    case 2: return by_kind(DataType::U16, DataType::S16, DataType::F16);
    case 4: return by_kind(DataType::U32, DataType::S32, DataType::F32);
    default: return by_kind(DataType::U64, DataType::S64, DataType::F64);
    }
}

} // namespace

InputArray::InputArray(std::string path) : _path(std::move(path))
{
    // The size of a pipe is unknown, so its header's claims could not be checked before allocating.
    std::error_code error;
    if (!std::filesystem::is_regular_file(_path, error))
        refuse("cannot read: " + (error ? error.message() : "it is not a regular file"));
    _stream.open(_path, std::ios::binary);
    if (!_stream)
        refuse(std::string("cannot read: ") + std::strerror(errno));
    naming_the_file([this] { _reader.emplace(_stream); });
}

arm_compute::TensorInfo InputArray::info() const
{
    return {arm_compute::TensorShape::from_row_major(_reader->header().shape), 1, data_type_of(type())};
}

void InputArray::read(uint8_t *data)
{
    naming_the_file([&] { _reader->read_data(data); });
}

void InputArray::naming_the_file(const std::function<void()> &step) const
{
    try
    {
        step();
    }
    catch (const std::bad_alloc &)
    {
        refuse("there is not enough memory to read it");
    }
    catch (const std::runtime_error &cause)
    {
        refuse(cause.what());
    }
}

void InputArray::refuse(const std::string &cause) const
{
    throw std::runtime_error(_path + ": " + cause);
}

void save(const std::vector<OutputArray> &arrays)
{
    std::deque<OutputFile> files;
    for (const OutputArray &array : arrays)
    {
        OutputFile &file = files.emplace_back(array.path);
        if (files.size() > 1 && file.replaces_same_file_as(files.front()))
            throw std::runtime_error(array.path + ": both outputs would go to this one file");
        const std::string header = npy::format_header(array.type, array.shape.to_row_major());
        file.write(header.data(), header.size());
        file.write(array.data, array.shape.total_size() * array.type.size);
        file.close();
    }
    for (OutputFile &file : files)
        file.commit();
}

} // namespace command
