#include "utils/sheaf/Arrays.h"

#include "utils/sheaf/OutputFile.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <iostream>
#include <stdexcept>
#include <utility>

namespace command {
namespace {

using arm_compute::DataType;

DataType data_type_of(npy::Type type)
{
    if (type.is_raw())
        return DataType::BFLOAT16;
    if (type.is_complex())
        return DataType::F64;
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

void write_interleaved(OutputFile &file, const OutputArray &array)
{
    std::vector<uint64_t> numbers(2 * array.shape.total_size());
    for (size_t n = 0; n < numbers.size(); ++n)
        std::memcpy(&numbers[n], (n % 2 == 0 ? array.data : array.second_part) + n / 2 * sizeof(uint64_t),
                    sizeof(uint64_t));
    file.write(numbers.data(), numbers.size() * sizeof(uint64_t));
}

} // namespace

InputArray::InputArray(const std::string &path) : _name(path == "-" ? "standard input" : path)
{
    if (path != "-")
    {
        _stream.open(path, std::ios::binary);
        if (!_stream || std::filesystem::is_directory(path))
            refuse(std::string("cannot read: ") + std::strerror(_stream ? EISDIR : errno));
    }
    naming_the_file([&] { _reader.emplace(path == "-" ? std::cin : _stream); });
}

arm_compute::TensorInfo InputArray::info() const
{
    return {arm_compute::TensorShape::from_row_major(_reader->header().shape), 1, data_type_of(type())};
}

void InputArray::read(uint8_t *data, size_t part)
{
    if (parts() == 1)
        return naming_the_file([&] { _reader->read_data(data); });
    if (part == 0)
        naming_the_file(
            [this]
            {
                _interleaved.resize(_reader->header().data_size() / sizeof(uint64_t));
                _reader->read_data(reinterpret_cast<uint8_t *>(_interleaved.data()));
            });
    for (size_t n = part; n < _interleaved.size(); n += 2)
        std::memcpy(data + n / 2 * sizeof(uint64_t), &_interleaved[n], sizeof(uint64_t));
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
    throw std::runtime_error(_name + ": " + cause);
}

InputArray &InputFiles::open(const std::string &path, bool takes_complex)
{
    if (path == "-" && std::exchange(_took_standard_input, true))
        throw std::runtime_error("two inputs are -, but only one can be the standard input");
    InputArray &array = _arrays.emplace_back(path);
    if (array.type().is_raw() && !_raw_is_bfloat16)
        array.refuse("the elements are raw bytes (V2); if they are bfloat16, as ml_dtypes saves it, add --bfloat16");
    if (array.type().is_complex() && !takes_complex)
        array.refuse("the elements are complex numbers, which only the data of a gather may be");
    return array;
}

void InputFiles::check_options() const
{
    const auto is_raw = [](const InputArray &array) { return array.type().is_raw(); };
    if (_raw_is_bfloat16 && std::none_of(_arrays.begin(), _arrays.end(), is_raw))
        throw std::runtime_error("--bfloat16 is for raw elements (V2), but no input has them; "
                                 "if one holds bfloat16 as integers, save array.view('V2')");
}

void save(std::vector<OutputArray> arrays)
{
    // What went to a stream cannot be taken back, so streams come last.
    std::stable_partition(arrays.begin(), arrays.end(),
                          [](const OutputArray &array) { return !is_stream(array.path); });
    std::deque<OutputFile> files;
    for (const OutputArray &array : arrays)
    {
        OutputFile &file = files.emplace_back(array.path);
        if (files.size() > 1 && file.replaces_same_file_as(files.front()))
            throw std::runtime_error(array.path + ": both outputs would go to this one file");
        const std::string header = npy::format_header(array.type, array.shape.to_row_major());
        file.write(header.data(), header.size());
        if (array.second_part != nullptr)
            write_interleaved(file, array);
        else
            file.write(array.data, array.shape.total_size() * array.type.size);
        file.close();
    }
    flush_standard_output();
    for (OutputFile &file : files)
        file.commit();
}

} // namespace command
