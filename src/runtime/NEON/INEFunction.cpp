#include "arm_compute/runtime/NEON/INEFunction.h"

#include "src/cpu/IOperator.h"

#include <utility>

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

void INEFunction::set_operator(std::unique_ptr<cpu::IOperator> configured)
{
    _operator = std::move(configured);
}
}} // namespace arm_compute::sheaf
