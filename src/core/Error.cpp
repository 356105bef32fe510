#include "arm_compute/core/Error.h"

#include <stdexcept>

namespace arm_compute { inline namespace sheaf {

void throw_error(const char *message)
{
    throw std::runtime_error(message);
}

void throw_error(const std::string &message)
{
    throw std::runtime_error(message);
}

}} // namespace arm_compute::sheaf
