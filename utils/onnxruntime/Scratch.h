#pragma once

#include "utils/onnxruntime/Api.h"

namespace sheaf_onnxruntime {

/// Memory for the length of a call, from the session's arena, where the runtime's own kernels get theirs.
class Scratch
{
public:
    /// It lies on the device of `beside`. No bytes cost nothing.
    Scratch(OrtKernelContext *context, const OrtValue *beside, size_t bytes) : _arena(nullptr, api->ReleaseAllocator)
    {
        if (bytes == 0)
            return;
        const auto *device = ask<const OrtMemoryInfo *>(api->GetTensorMemoryInfo, beside);
        _arena.reset(ask<OrtAllocator *>(api->KernelContext_GetAllocator, context, device));
        _data = ask<void *>(api->AllocatorAlloc, _arena.get(), bytes);
    }

    Scratch(const Scratch &)            = delete;
    Scratch &operator=(const Scratch &) = delete;

    ~Scratch()
    {
        if (_data != nullptr)
            _arena->Free(_arena.get(), _data);
    }

    void *data() const { return _data; }

private:
    Owned<OrtAllocator> _arena;
    void               *_data = nullptr;
};

} // namespace sheaf_onnxruntime
