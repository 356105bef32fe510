#include "arm_compute/runtime/TensorAllocator.h"

#include "src/core/Saturating.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <sys/mman.h>
#include <utility>

namespace arm_compute { inline namespace sheaf {
namespace {

constexpr size_t cache_line = 64;
constexpr size_t huge_page  = size_t{2} << 20;

size_t round_up(size_t size, size_t multiple)
{
    return (size + multiple - 1) / multiple * multiple;
}

struct Memory
{
    std::shared_ptr<void> owner;
    void                 *data = nullptr;
};

Memory zeros_from_heap(size_t size, size_t alignment)
{
    void *data = nullptr;
    if (posix_memalign(&data, alignment, size) != 0)
        return {};
    return {{std::memset(data, 0, size), std::free}, data};
}

/// Indices make accesses random, and with small pages each would miss the TLB too. Fresh pages are already zeros.
Memory zeros_from_huge_pages(size_t size, size_t alignment)
{
    const size_t mapped  = size + alignment;
    void        *mapping = mmap(nullptr, mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED)
        return {};
    Memory memory{{mapping, [mapped](void *start) { munmap(start, mapped); }}, mapping};
    size_t space = mapped;
    std::align(alignment, size, memory.data, space);
#ifdef MADV_HUGEPAGE
    madvise(memory.data, size, MADV_HUGEPAGE); // Only advice. What does not fill a huge page takes small ones.
#endif
    return memory;
}

Memory zeros(size_t size, size_t alignment)
{
    if (saturating_add(size, alignment) > PTRDIFF_MAX)
        return {};
    // A last huge page is worth an eighth more memory, and no more.
    if (const size_t rounded = round_up(size, huge_page); rounded - size <= size / 8)
        size = rounded;
    if (size >= huge_page)
        return zeros_from_huge_pages(size, std::max(alignment, huge_page));
    return zeros_from_heap(std::max<size_t>(size, 1), std::max(alignment, cache_line));
}

// Messages are built out of line, since a caller whose shapes change calls init() and import_memory() for every run.

[[noreturn, gnu::noinline]] void refuse_alignment(size_t alignment)
{
    throw_error("init: the alignment is " + std::to_string(alignment) + ", but must be a power of two");
}

[[gnu::noinline]] Status refuse_import(const void *memory, size_t alignment)
{
    return Status(ErrorCode::RUNTIME_ERROR, memory == nullptr ? "import_memory: the address is null"
                                                              : "import_memory: the address is not aligned to " +
                                                                    std::to_string(alignment) + " bytes");
}

} // namespace

TensorAllocator::TensorAllocator(TensorAllocator &&other) noexcept
{
    *this = std::move(other);
}

TensorAllocator &TensorAllocator::operator=(TensorAllocator &&other) noexcept
{
    TensorInfo info;
    info.swap(other._info);
    _info.swap(info);
    _alignment = std::exchange(other._alignment, 0);
    _data      = std::exchange(other._data, nullptr);
    _owned     = std::exchange(other._owned, nullptr);
    _owned_end = std::exchange(other._owned_end, nullptr);
    return *this;
}

void TensorAllocator::init(const TensorInfo &info, size_t alignment)
{
    if ((alignment & (alignment - 1)) != 0)
        refuse_alignment(alignment);
    free();
    _info      = info;
    _alignment = alignment;
}

void TensorAllocator::allocate()
{
    const size_t size   = _info.total_size();
    Memory       memory = zeros(size, _alignment);
    if (memory.data == nullptr)
        throw_error(size == SIZE_MAX ? "allocate: the tensor's size in bytes overflows"
                                     : "allocate: out of memory for " + std::to_string(size) + " bytes");
    _owned     = std::move(memory.owner);
    _owned_end = static_cast<uint8_t *>(memory.data) + std::max<size_t>(size, 1);
    use(memory.data);
}

Status TensorAllocator::import_memory(void *memory)
{
    // Frameworks often give an empty tensor no address, and it needs none.
    const TensorShape &shape      = _info.tensor_shape();
    const bool         is_missing = memory == nullptr && (!shape.is_set() || shape.total_size() != 0);
    const size_t       alignment  = std::max({_alignment, data_size_from_type(_info.data_type()), size_t{1}});
    if (is_missing || (reinterpret_cast<uintptr_t>(memory) & (alignment - 1)) != 0)
        return refuse_import(memory, alignment);
    // Memory that the tensor owns is kept if the address lies in it.
    if (const std::less<const void *> below; below(memory, _owned.get()) || !below(memory, _owned_end))
        _owned.reset();
    use(memory);
    return {};
}

void TensorAllocator::free()
{
    _owned.reset();
    use(nullptr);
}

void TensorAllocator::use(void *memory)
{
    _data = static_cast<uint8_t *>(memory);
    _info.set_is_resizable(memory == nullptr);
}

}} // namespace arm_compute::sheaf
