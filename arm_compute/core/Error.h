#pragma once

#include "arm_compute/core/Annotations.h"
#include "arm_compute/core/Export.h"

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>

namespace arm_compute { inline namespace sheaf {

enum class ErrorCode
{
    OK,
    RUNTIME_ERROR,
    UNSUPPORTED_EXTENSION_USE, ///< The device lacks an extension that the call needs.
};

/// What went wrong, for a caller that handles some failures differently from others.
enum class ErrorKind : uint8_t
{
    OK,
    InvalidArgument, ///< A shape, a stride, an axis or another option.
    InvalidType,     ///< A data type or a quantization.
    InvalidIndex,    ///< A value in the indices, offsets or segment ids. Only a run finds these.
    InvalidMemory,   ///< A tensor or a workspace is missing or too small, or an output overlaps another operand.
    Unsupported,     ///< The call is valid, but this device cannot do it.
    Other,           ///< Such as a failure of the OpenCL driver.
};

/// What configure() and run() throw. what() names the operator, the argument, what it got and what it needs.
class SHEAF_API StatusError : public std::runtime_error
{
public:
    StatusError(ErrorKind kind, const std::string &message) : std::runtime_error(message), _kind(kind) {}

    ErrorKind kind() const noexcept { return _kind; }

private:
    ErrorKind _kind;
};

/// Throws a StatusError. It is out of line so that a check costs its caller little code.
[[noreturn]] SHEAF_API void throw_error(ErrorKind kind, const std::string &message);
/// The same, of kind Other.
[[noreturn]] SHEAF_API void throw_error(const char *message);
[[noreturn]] SHEAF_API void throw_error(const std::string &message);

/// Success, or the reason for a refusal.
class SHEAF_STRICT_NODISCARD Status
{
public:
    Status() noexcept {} // NOLINT(modernize-use-equals-default): `return {}` would zero the whole object first.
    explicit Status(ErrorCode code, std::string description = {})
        : Status(code == ErrorCode::OK                          ? ErrorKind::OK
                 : code == ErrorCode::UNSUPPORTED_EXTENSION_USE ? ErrorKind::Unsupported
                                                                : ErrorKind::Other,
                 std::move(description))
    {}
    Status(ErrorKind kind, std::string description) : _kind(kind), _description(std::move(description)) {}

    /// True on success.
    explicit operator bool() const noexcept { return _kind == ErrorKind::OK; }

    ErrorKind kind() const noexcept { return _kind; }
    ErrorCode error_code() const noexcept
    {
        return _kind == ErrorKind::OK            ? ErrorCode::OK
               : _kind == ErrorKind::Unsupported ? ErrorCode::UNSUPPORTED_EXTENSION_USE
                                                 : ErrorCode::RUNTIME_ERROR;
    }
    std::string error_description() const { return _description; }

    /// Throws a StatusError with this kind and description, unless this is a success.
    void throw_if_error() const
    {
        if (_kind != ErrorKind::OK)
            throw_error(_kind, _description);
    }

private:
    ErrorKind   _kind = ErrorKind::OK;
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

// A program may have filled in these macros of ACL's by itself.

#ifndef ARM_COMPUTE_ERROR
/// Throws a StatusError with this message.
#define ARM_COMPUTE_ERROR(message) ::arm_compute::throw_error(message)
#endif

#ifndef ARM_COMPUTE_ERROR_ON_MSG
#ifdef ARM_COMPUTE_ASSERTS_ENABLED
/// An assertion. As in ACL, it is evaluated only where ARM_COMPUTE_ASSERTS_ENABLED is defined.
#define ARM_COMPUTE_ERROR_ON_MSG(condition, message) ((condition) ? ARM_COMPUTE_ERROR(message) : void())
#else
#define ARM_COMPUTE_ERROR_ON_MSG(condition, message)
#endif
#endif

#ifndef ARM_COMPUTE_ERROR_ON
#define ARM_COMPUTE_ERROR_ON(condition) ARM_COMPUTE_ERROR_ON_MSG(condition, #condition)
#endif

#ifndef ARM_COMPUTE_RETURN_ON_ERROR
/// Returns the status from the calling function, unless it is a success.
#define ARM_COMPUTE_RETURN_ON_ERROR(status)                                                                            \
    do                                                                                                                 \
    {                                                                                                                  \
        if (::arm_compute::Status sheaf_status = (status); !sheaf_status)                                              \
            return sheaf_status;                                                                                       \
    } while (false)
#endif
