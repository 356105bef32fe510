#include "arm_compute/core/ITensorPack.h"

namespace arm_compute { inline namespace sheaf {

void ITensorPack::add_tensor(int id, ITensor *tensor)
{
    add({id, tensor, tensor});
}

void ITensorPack::add_const_tensor(int id, const ITensor *tensor)
{
    add({id, nullptr, tensor});
}

ITensor *ITensorPack::get_tensor(int id)
{
    const size_t position = position_of(id);
    return position < size() ? _entries[position].writable : nullptr;
}

const ITensor *ITensorPack::get_const_tensor(int id) const
{
    const size_t position = position_of(id);
    return position < size() ? _entries[position].readable : nullptr;
}

void ITensorPack::add(const Entry &entry)
{
    const size_t position = position_of(entry.id);
    if (position < size())
        _entries[position] = entry;
    else
        _entries.push_back(entry);
}

size_t ITensorPack::position_of(int id) const
{
    size_t position = 0;
    while (position < size() && _entries[position].id != id)
        ++position;
    return position;
}

}} // namespace arm_compute::sheaf
