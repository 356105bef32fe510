#include "arm_compute/runtime/NEON/INEFunction.h"

#include "src/runtime/NEON/Operator.h"

namespace arm_compute { inline namespace sheaf {
INEFunction::INEFunction(const char *name) : _name(name) {}

INEFunction::INEFunction(INEFunction &&other) noexcept            = default;
INEFunction &INEFunction::operator=(INEFunction &&other) noexcept = default;
INEFunction::~INEFunction()                                       = default;

void INEFunction::run()
{
    if (_operator == nullptr)
    {
        plan::refuse_unconfigured(_name);
    }
    _operator->run();
}

std::string INEFunction::strategy() const
{
    return cpu::name_of(_operator == nullptr ? 0 : _operator->strategies);
}
}} // namespace arm_compute::sheaf
