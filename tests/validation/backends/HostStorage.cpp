#include "tests/validation/backends/HostStorage.h"

#include "arm_compute/runtime/SubTensor.h"
#include "arm_compute/runtime/Tensor.h"

#include <cerrno>
#include <sys/mman.h>
#include <unistd.h>

namespace validation {
namespace {

void require(bool succeeded, const char *call)
{
    if (!succeeded)
        throw_error(std::string(call) + " failed with errno " + std::to_string(errno));
}

/// Address space that takes up no memory until it is touched.
class Mapping
{
public:
    Mapping(size_t size, int protection)
        : _start(mmap(nullptr, size, protection, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)), _size(size)
    {
        require(_start != MAP_FAILED, "mmap()");
    }
    Mapping(const Mapping &)            = delete;
    Mapping &operator=(const Mapping &) = delete;
    ~Mapping() { munmap(_start, _size); }

    uint8_t *start() const { return static_cast<uint8_t *>(_start); }
    size_t   size() const { return _size; }
    void     clear() { madvise(_start, _size, MADV_DONTNEED); }

private:
    void  *_start;
    size_t _size;
};

/// Memory between inaccessible pages, mapped twice: writable for the test, and read-only for an input. Arenas are
/// reused, so a guarded tensor costs no system call, and every case can afford one.
class Arena
{
public:
    static constexpr size_t size = size_t{64} << 20U;

    Arena()
    {
        writable  = _reserved.start() + guard;
        read_only = writable + size + guard;

        const int file = memfd_create("arena", MFD_CLOEXEC);
        require(file >= 0 && ftruncate(file, size) == 0, "memfd_create()");
        require(mmap(writable, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, file, 0) != MAP_FAILED, "mmap()");
        require(mmap(read_only, size, PROT_READ, MAP_SHARED | MAP_FIXED, file, 0) != MAP_FAILED, "mmap()");
        close(file);
    }

    uint8_t               *writable;
    uint8_t               *read_only;
    std::unique_ptr<Arena> next_spare;

private:
    static constexpr size_t guard = size_t{16} << 20U;

    Mapping _reserved{2 * size + 3 * guard, PROT_NONE};
};

thread_local std::unique_ptr<Arena> spare_arenas;

/// qemu keeps a record of every page that was ever mapped, so fresh gigabytes for each case would exhaust its memory.
thread_local std::unique_ptr<Mapping> spare_mapping;

class HostStorage final : public Storage
{
public:
    explicit HostStorage(const TensorInfo &info) { _tensor.allocator()->init(info); }

    ~HostStorage() override
    {
        if (_arena != nullptr)
        {
            _arena->next_spare = std::move(spare_arenas);
            spare_arenas       = std::move(_arena);
        }
        if (_sparse != nullptr)
        {
            _sparse->clear();
            spare_mapping = std::move(_sparse);
        }
    }

    ITensor &tensor() override { return _tensor; }

    ITensor &view(const TensorShape &shape, const Coordinates &origin) override
    {
        return *_views.emplace_back(std::make_unique<SubTensor>(&_tensor, shape, origin));
    }

    void provide(Placement placement, bool is_output) override
    {
        const size_t size = _tensor.info()->total_size();
        if (size > Arena::size)
        {
            const bool spare_fits = spare_mapping != nullptr && spare_mapping->size() >= size;
            _sparse = spare_fits ? std::move(spare_mapping) : std::make_unique<Mapping>(size, PROT_READ | PROT_WRITE);
            _bytes  = _sparse->start();
            _tensor.allocator()->import_memory(_bytes).throw_if_error();
            return;
        }
        if (placement == Placement::Allocated)
        {
            _tensor.allocator()->allocate();
            _bytes = _tensor.buffer();
            return;
        }
        if (_arena == nullptr)
        {
            _arena       = spare_arenas != nullptr ? std::move(spare_arenas) : std::make_unique<Arena>();
            spare_arenas = std::move(_arena->next_spare);
        }
        const size_t start = placement == Placement::GuardBefore ? 0 : Arena::size - size;
        _bytes             = _arena->writable + start;
        _tensor.allocator()->import_memory(is_output ? _bytes : _arena->read_only + start).throw_if_error();
    }

    void share(Storage &owner) override
    {
        _bytes = owner.map();
        _tensor.allocator()->import_memory(_bytes).throw_if_error();
    }

    void     free() override { _tensor.allocator()->free(); }
    uint8_t *map() override { return _bytes; }

private:
    Tensor                                  _tensor;
    std::vector<std::unique_ptr<SubTensor>> _views;
    std::unique_ptr<Arena>                  _arena;
    std::unique_ptr<Mapping>                _sparse;
    uint8_t                                *_bytes = nullptr;
};

} // namespace

std::unique_ptr<Storage> make_host_storage(const TensorInfo &info)
{
    return std::make_unique<HostStorage>(info);
}

} // namespace validation
