#pragma once

#include "arm_compute/core/TensorInfo.h"

#include <cstdint>
#include <memory>

namespace arm_compute { inline namespace sheaf {

/// Holds a tensor's description and its memory, which it either owns or borrows.
class SHEAF_API TensorAllocator
{
public:
    TensorAllocator() = default;
    TensorAllocator(TensorAllocator &&other) noexcept;
    TensorAllocator &operator=(TensorAllocator &&other) noexcept;
    ~TensorAllocator() = default;

    /// Sets the description, and lets go of any memory. `alignment` is 0 or a power of two: allocate() honours it,
    /// and import_memory() demands it.
    void init(const TensorInfo &info, size_t alignment = 0);

    TensorInfo       &info() { return _info; }
    const TensorInfo &info() const { return _info; }
    size_t            alignment() const { return _alignment; }

    /// The memory, or null if there is none. An allocated empty tensor has an address too.
    uint8_t *data() const { return _data; }

    /// Replaces the memory with zeros, aligned to at least 64 bytes. If that fails, it throws and changes nothing.
    void allocate();

    /// Replaces the memory with the caller's, which must hold info().total_size() bytes and outlive its use.
    /// It may be called before every run(). It refuses an address that is not aligned to the element size, and null
    /// unless the tensor is empty.
    Status import_memory(void *memory);

    /// Lets go of the memory, and keeps the description.
    void free();

private:
    void use(void *memory);

    TensorInfo            _info;
    size_t                _alignment = 0;
    uint8_t              *_data      = nullptr;
    std::shared_ptr<void> _owned;
    const uint8_t        *_owned_end = nullptr;
};

}} // namespace arm_compute::sheaf
