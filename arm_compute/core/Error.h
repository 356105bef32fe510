#pragma once

#include "arm_compute/core/Export.h"

#include <string>
#include <utility>

namespace arm_compute { inline namespace sheaf {

enum class ErrorCode
{
    OK,
    RUNTIME_ERROR,
    UNSUPPORTED_EXTENSION_USE, ///< The device lacks an extension that the call needs.
};

/// Throws std::runtime_error. It is out of line so that a check costs its caller little code.
[[noreturn]] SHEAF_API void throw_error(const char *message);
[[noreturn]] SHEAF_API void throw_error(const std::string &message);

/// Success, or the reason for a refusal.
class SHEAF_API Status
{
public:
    Status() = default;
    explicit Status(ErrorCode code, std::string description = {}) : _code(code), _description(std::move(description)) {}

    /// True on success.
    explicit operator bool() const noexcept { return _code == ErrorCode::OK; }

    ErrorCode   error_code() const noexcept { return _code; }
    std::string error_description() const { return _description; }

    /// Throws the description as a std::runtime_error, unless this is a success.
    void throw_if_error() const
    {
        if (_code != ErrorCode::OK)
            throw_error(_description);
    }

private:
    ErrorCode   _code = ErrorCode::OK;
    std::string _description;
};

template <typename... Ts>
void ignore_unused(const Ts &.../*values*/)
{}

}} // namespace arm_compute::sheaf

/// ACL's way to silence warnings about unused variables.
#define ARM_COMPUTE_UNUSED(...) ::arm_compute::ignore_unused(__VA_ARGS__)

/// ACL's spelling of Status::throw_if_error().
#define ARM_COMPUTE_ERROR_THROW_ON(status) (status).throw_if_error()
