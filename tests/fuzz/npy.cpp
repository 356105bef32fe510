// libFuzzer's target for the .npy reader: any bytes are either refused with a message or read within bounds, and
// what was read survives being written and read again.

#include "utils/sheaf/npy/Reader.h"

#include <cstdlib>
#include <sstream>
#include <stdexcept>

namespace {

struct Array
{
    npy::Header          header;
    std::vector<uint8_t> data;
};

Array read(const std::string &file)
{
    std::istringstream stream(file);
    npy::Reader        reader(stream);
    Array              array{reader.header(), std::vector<uint8_t>(reader.header().data_size())};
    reader.read_data(array.data.data());
    return array;
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    Array first;
    try
    {
        first = read(std::string(bytes, bytes + size));
    }
    catch (const std::runtime_error &)
    {
        return 0;
    }

    const std::string header = npy::format_header(first.header.type, first.header.shape);
    const Array       second = read(header + std::string(first.data.begin(), first.data.end()));
    if (!(second.header.type == first.header.type && second.header.shape == first.header.shape &&
          second.data == first.data))
        std::abort();
    return 0;
}
