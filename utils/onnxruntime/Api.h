/// \file
/// The border between the runtime's C interface, which returns errors, and ours, which throws them.
#pragma once

#include "arm_compute/core/Error.h"

#include <exception>
#include <memory>
#include <onnxruntime_c_api.h>

namespace sheaf_onnxruntime {

using namespace arm_compute;

/// The newest interface that both the runtime and its header have: 26 is that of release 1.26.
/// RegisterCustomOps() sets these two before anything else in this library runs.
inline uint32_t      api_version = 0;
inline const OrtApi *api         = nullptr;

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T *)>;

inline Owned<OrtStatus> own(OrtStatus *status)
{
    return {status, api->ReleaseStatus};
}

[[noreturn, gnu::cold]] inline void throw_status(OrtStatus *status)
{
    throw_error(api->GetErrorMessage(own(status).get()));
}

inline void check(OrtStatus *status)
{
    if (status != nullptr)
        throw_status(status);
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
