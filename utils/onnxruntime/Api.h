#pragma once

#include "arm_compute/core/Error.h"

#include <exception>
#include <memory>
#include <onnxruntime_c_api.h>

// The border between the runtime's C interface, which returns errors, and ours, which throws them.

namespace sheaf_onnxruntime {

using namespace arm_compute;

/// The interface of ONNX Runtime 1.17, the first that lends its threads. Later releases still serve it.
constexpr uint32_t api_version = 17;

/// Set by RegisterCustomOps(), before anything else in this library runs.
inline const OrtApi *api = nullptr;

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T *)>;

inline void check(OrtStatus *status)
{
    if (const Owned<OrtStatus> failure{status, api->ReleaseStatus})
        throw_error(api->GetErrorMessage(failure.get()));
}

/// Calls a function of the runtime whose last parameter receives the result.
template <typename Result, typename Function, typename... Arguments>
Result ask(Function function, Arguments... arguments)
{
    Result result{};
    check(function(arguments..., &result));
    return result;
}

/// The same for a string, whose size takes a call of its own.
template <typename Function, typename... Arguments>
std::string ask_string(Function function, Arguments... arguments)
{
    auto        size = ask<size_t>(function, arguments..., nullptr);
    std::string text(size, '\0');
    check(function(arguments..., text.data(), &size));
    text.pop_back();
    return text;
}

template <typename Action>
OrtStatus *status_of(const Action &action) noexcept
{
    try
    {
        action();
        return nullptr;
    }
    catch (const std::exception &error)
    {
        return api->CreateStatus(ORT_INVALID_ARGUMENT, (std::string("Sheaf: ") + error.what()).c_str());
    }
}

} // namespace sheaf_onnxruntime
