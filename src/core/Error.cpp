#include "arm_compute/core/Error.h"

namespace arm_compute { inline namespace sheaf {

void throw_error(ErrorKind kind, const std::string &message)
{
    throw StatusError(kind, message);
}

void throw_error(const char *message)
{
    throw StatusError(ErrorKind::Other, message);
}

void throw_error(const std::string &message)
{
    throw StatusError(ErrorKind::Other, message);
}

}} // namespace arm_compute::sheaf
