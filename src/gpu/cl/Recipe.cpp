#include "src/gpu/cl/Recipe.h"

#include "src/core/Saturating.h"

#include <algorithm>
#include <cstring>

namespace arm_compute { inline namespace sheaf { namespace gpu {
namespace {
/// Division by a multiplier holds below this, and no launch has twice as many work-items as its tensors have elements.
constexpr size_t narrow_range = size_t{1} << 31U;

bool needs_general_programs(const ITensorInfo &info, uintptr_t addresses, size_t offset)
{
    size_t offsets = addresses | info.offset_first_element_in_bytes();
    size_t largest = info.tensor_shape().total_size(); // An empty tensor may still have a long axis.
    for (size_t dim = 0; dim < info.tensor_shape().rank(); ++dim)
    {
        offsets |= info.dimension(dim) > 1 ? info.strides_in_bytes()[dim] : 0;
        largest = std::max(largest, info.dimension(dim));
    }
    return offsets % info.element_size() != 0 || offset + info.total_size() >= narrow_range ||
           largest >= narrow_range / 2;
}
} // namespace

Recipe::Recipe(const plan::Reporter &report, const Limits &limits, const Infos &infos, const Placement &placement,
               bool in_place)
    : _report(report), _limits(limits), _infos(infos), _placement(placement), _in_place(in_place)
{
    if (!limits.has_int64)
    {
        report.refuse({"the device is of the embedded profile, and has no 64-bit integers (cles_khr_int64)"},
                      ErrorKind::Unsupported);
    }
    for (size_t number = 0; number < most_operands; ++number)
    {
        _is_general = _is_general || (infos[number] != nullptr &&
                                      needs_general_programs(*infos[number], addresses(), placement.offsets[number]));
    }
}

size_t Recipe::origin(Argument argument) const
{
    return argument.kind != Argument::Operand || info(argument) == nullptr
               ? 0
               : _placement.offsets[argument.number] + info(argument)->offset_first_element_in_bytes();
}

size_t Recipe::group_size(Family family) const
{
    const size_t size = group_size_of(family, _limits);
    if (size == 0)
    {
        _report.refuse({"the device has too little local memory: the kernels need ", local_memory_of(family, 1),
                        " bytes, but it has ", _limits.local_memory},
                       ErrorKind::Unsupported);
    }
    return size;
}

bool Recipe::may_use(Program program)
{
    if (group_size_of(program.family, _limits) == 0)
    {
        return false;
    }
    program.is_general = _is_general;
    _programs.push_back(program);
    return true;
}

void Recipe::reserve(Argument workspace, size_t entries, size_t entry_size)
{
    const size_t bytes = saturating_multiply(entries, entry_size);
    if (bytes > _limits.largest_buffer)
    {
        _report.refuse({"the workspace needs a buffer of ", bytes, " bytes, but the device's largest has ",
                        _limits.largest_buffer});
    }
    _workspace[workspace.number] = std::max(_workspace[workspace.number], bytes);
}

void Recipe::require_countable(size_t count, const char *what) const
{
    if (count >= narrow_range)
    {
        _report.refuse({"there are ", count, " ", what, ", but OpenCL takes at most ", narrow_range - 1});
    }
}

std::string Recipe::to_device_words(const void *words, size_t bytes) const
{
    const char *from = static_cast<const char *>(words);
    if (_is_general)
    {
        return {from, bytes};
    }
    std::string narrow(bytes / 2, '\0');
    for (size_t at = 0; at < bytes; at += sizeof(Word))
    {
        Word word = 0;
        std::memcpy(&word, from + at, sizeof word);
        const auto half = static_cast<uint32_t>(word);
        std::memcpy(&narrow[at / 2], &half, sizeof half);
    }
    return narrow;
}

void Recipe::add(Program program, const char *kernel, Work work, std::string args, const Arrays &arrays,
                 std::initializer_list<Argument> arguments)
{
    constexpr Arrays unused{};
    const size_t     size = group_size(program.family);
    program.is_general    = _is_general;

    Launch launch{program,
                  kernel,
                  size,
                  divide_up(work.items, size),
                  divide_up(most_steps_per_launch, size * work.steps),
                  std::move(args),
                  std::memcmp(&arrays, &unused, sizeof arrays) == 0 ? "" : to_device_words(&arrays, sizeof arrays),
                  {}};
    for (const Argument argument : arguments)
    {
        launch.arguments.push_back(argument);
    }
    _launches.push_back(std::move(launch));
}
}}} // namespace arm_compute::sheaf::gpu
