#include "src/gpu/cl/Recipe.h"

#include "src/core/Saturating.h"
#include "src/gpu/cl/kernels/Jobs.h"

#include <algorithm>

namespace arm_compute { inline namespace sheaf { namespace gpu {
namespace {
/// Division by a multiplier holds below this, and no launch has twice as many work-items as its tensors have elements.
constexpr size_t narrow_range = size_t{1} << 31U;

bool needs_general_programs(const ITensorInfo &info, uintptr_t addresses)
{
    size_t offsets = addresses | info.offset_first_element_in_bytes();
    for (size_t dim = 0; dim < info.tensor_shape().rank(); ++dim)
    {
        offsets |= info.dimension(dim) > 1 ? info.strides_in_bytes()[dim] : 0;
    }
    return offsets % info.element_size() != 0 || info.total_size() >= narrow_range ||
           info.tensor_shape().total_size() >= narrow_range / 2;
}
} // namespace

Recipe::Recipe(const plan::Reporter &report, const Limits &limits, const Infos &infos, uintptr_t addresses,
               bool in_place)
    : _report(report), _limits(limits), _infos(infos), _addresses(addresses), _in_place(in_place)
{
    if (limits.group_size == 0)
    {
        report.refuse(
            {"the device has too little local memory: the kernels need ", GROUP_MEMORY + ITEM_MEMORY, " bytes"});
    }
    for (const ITensorInfo *info : infos)
    {
        _is_general = _is_general || (info != nullptr && needs_general_programs(*info, addresses));
    }
}

void Recipe::may_use(Program program)
{
    program.is_general = _is_general;
    _programs.push_back(program);
}

void Recipe::reserve(Argument workspace, size_t entries, size_t entry_size)
{
    const size_t bytes = saturating_multiply(entries, entry_size);
    if (bytes > _limits.largest_buffer)
    {
        _report.refuse({"the workspace needs a buffer of ", bytes, " bytes, but the device's largest has ",
                        _limits.largest_buffer});
    }
    size_t &reserved = _workspace[static_cast<size_t>(workspace) - operand_count];
    reserved         = std::max(reserved, bytes);
}

void Recipe::require_countable(size_t count, const char *what) const
{
    if (count >= narrow_range)
    {
        _report.refuse({"there are ", count, " ", what, ", but OpenCL takes at most ", narrow_range - 1});
    }
}

void Recipe::add(Program program, const char *kernel, size_t items, std::string_view job,
                 std::initializer_list<Argument> arguments)
{
    program.is_general = _is_general;
    Launch launch{program, kernel, divide_up(items, _limits.group_size), std::string(job), {}};
    for (const Argument argument : arguments)
    {
        launch.arguments.push_back(argument);
    }
    _launches.push_back(std::move(launch));
}
}}} // namespace arm_compute::sheaf::gpu
