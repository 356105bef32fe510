#pragma once

#include "arm_compute/core/Export.h"

#include <cstddef>
#include <vector>

namespace arm_compute { inline namespace sheaf {

class ITensor;

/// Tensors by number, which IScheduler::schedule_op() hands to a kernel that holds none of its own.
class SHEAF_API ITensorPack
{
public:
    /// Adding under a number that is in use replaces that tensor.
    void add_tensor(int id, ITensor *tensor);
    void add_const_tensor(int id, const ITensor *tensor);

    /// Null if there is no such tensor, or if it was added as constant.
    ITensor *get_tensor(int id);
    /// Null if there is no such tensor.
    const ITensor *get_const_tensor(int id) const;

    size_t size() const { return _entries.size(); }
    bool   empty() const { return _entries.empty(); }

private:
    struct Entry
    {
        int            id;
        ITensor       *writable;
        const ITensor *readable;
    };

    void   add(const Entry &entry);
    size_t position_of(int id) const;

    std::vector<Entry> _entries;
};

}} // namespace arm_compute::sheaf
