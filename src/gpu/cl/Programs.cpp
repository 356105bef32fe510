#include "src/gpu/cl/Programs.h"

#include "src/gpu/cl/kernels/Args.h"
#include "src/plan/TypeFacts.h"

namespace arm_compute { inline namespace sheaf { namespace gpu {
namespace {
// clang-format off
constexpr char args_text[] =
#include "embedded/src/gpu/cl/kernels/Args.h.inc"
;
constexpr char formats_rule[] =
#include "embedded/src/rules/Formats.h.inc"
;
constexpr char index_rule[] =
#include "embedded/src/rules/Index.h.inc"
;
constexpr char order_rule[] =
#include "embedded/src/rules/Order.h.inc"
;
constexpr char reduce_rule[] =
#include "embedded/src/rules/Reduce.h.inc"
;
constexpr char atomic_text[] =
#include "embedded/src/gpu/cl/kernels/atomic.cl.inc"
;
constexpr char bytes_text[] =
#include "embedded/src/gpu/cl/kernels/bytes.cl.inc"
;
constexpr char check_text[] =
#include "embedded/src/gpu/cl/kernels/check.cl.inc"
;
constexpr char combine_text[] =
#include "embedded/src/gpu/cl/kernels/combine.cl.inc"
;
constexpr char copy_text[] =
#include "embedded/src/gpu/cl/kernels/copy.cl.inc"
;
constexpr char decode_text[] =
#include "embedded/src/gpu/cl/kernels/decode.cl.inc"
;
constexpr char dequantize_text[] =
#include "embedded/src/gpu/cl/kernels/dequantize.cl.inc"
;
constexpr char element_text[] =
#include "embedded/src/gpu/cl/kernels/element.cl.inc"
;
constexpr char gather_text[] =
#include "embedded/src/gpu/cl/kernels/gather.cl.inc"
;
constexpr char index_text[] =
#include "embedded/src/gpu/cl/kernels/index.cl.inc"
;
constexpr char list_text[] =
#include "embedded/src/gpu/cl/kernels/list.cl.inc"
;
constexpr char move_text[] =
#include "embedded/src/gpu/cl/kernels/move.cl.inc"
;
constexpr char order_text[] =
#include "embedded/src/gpu/cl/kernels/order.cl.inc"
;
constexpr char partitions_text[] =
#include "embedded/src/gpu/cl/kernels/partitions.cl.inc"
;
constexpr char picks_text[] =
#include "embedded/src/gpu/cl/kernels/picks.cl.inc"
;
constexpr char prelude_text[] =
#include "embedded/src/gpu/cl/kernels/prelude.cl.inc"
;
constexpr char rank_text[] =
#include "embedded/src/gpu/cl/kernels/rank.cl.inc"
;
constexpr char reduce_text[] =
#include "embedded/src/gpu/cl/kernels/reduce.cl.inc"
;
constexpr char runs_text[] =
#include "embedded/src/gpu/cl/kernels/runs.cl.inc"
;
constexpr char select_text[] =
#include "embedded/src/gpu/cl/kernels/select.cl.inc"
;
constexpr char sort_text[] =
#include "embedded/src/gpu/cl/kernels/sort.cl.inc"
;
constexpr char strided_groups_text[] =
#include "embedded/src/gpu/cl/kernels/strided_groups.cl.inc"
;
constexpr char sweep_text[] =
#include "embedded/src/gpu/cl/kernels/sweep.cl.inc"
;
constexpr char update_text[] =
#include "embedded/src/gpu/cl/kernels/update.cl.inc"
;
constexpr char wide_sums_text[] =
#include "embedded/src/gpu/cl/kernels/wide_sums.cl.inc"
;
// clang-format on

std::string define(const char *name, const std::string &value)
{
    return std::string(" -D") + name + "=" + value;
}

std::string define(const char *name, uint64_t value)
{
    return define(name, std::to_string(value));
}

/// What element.cl asks for.
std::string element_options(const Program &program, const Limits &limits)
{
    const size_t size = plan::size_of(program.type);
    return define("BITS", 8 * size) +
           define("SIGNED", size == 1   ? "char"
                            : size == 2 ? "short"
                            : size == 4 ? "int"
                                        : "long") +
           define("FORMAT_INFINITY", plan::infinity_of(program.type)) + define("HAS_F64", limits.has_f64);
}

/// What every program that reduces asks for.
std::string reduction_options(const Program &program, const Limits &limits)
{
    return define("ONLY_ADDS", program.only_adds && !program.is_general) +
           (limits.has_exact_division ? " -cl-fp32-correctly-rounded-divide-sqrt" : "");
}
} // namespace

std::vector<const char *> sources_of(Family family)
{
    std::vector<const char *> texts{prelude_text, args_text, sweep_text};
    const auto                with = [&](std::initializer_list<const char *> more)
    {
        texts.insert(texts.end(), more);
        return texts;
    };
    switch (family)
    {
    case Family::Gather: return with({index_rule, index_text, check_text, move_text, gather_text});
    case Family::Scatter: return with({index_rule, index_text, check_text, move_text, copy_text, list_text, sort_text});
    case Family::Update: return with({index_rule, index_text, move_text, update_text});
    case Family::Combine:
        return with({index_rule, index_text, reduce_rule, element_text, partitions_text, runs_text, combine_text});
    case Family::WideSums: return with({reduce_rule, element_text, runs_text, wide_sums_text});
    case Family::Atomics: return with({index_rule, index_text, reduce_rule, element_text, atomic_text});
    case Family::Check: return with({index_rule, index_text, check_text});
    case Family::Picks: return with({index_rule, index_text, picks_text});
    case Family::Dequantize:
        return with({index_rule, index_text, reduce_rule, bytes_text, formats_rule, decode_text, dequantize_text});
    case Family::Reduce:
        return with({index_rule, index_text, reduce_rule, bytes_text, formats_rule, decode_text, reduce_text});
    case Family::Rank: return with({order_rule, order_text, rank_text});
    default: return with({order_rule, order_text, strided_groups_text, select_text});
    }
}

size_t local_memory_of(Family family, size_t group_size)
{
    switch (family)
    {
    case Family::Scatter: return SORT_DIGITS * ((group_size + 1) * sizeof(uint16_t) + 2 * sizeof(uint32_t));
    case Family::Combine: return group_size * 2 * sizeof(uint64_t);
    case Family::Atomics: return SMALL_TABLE * sizeof(uint32_t);
    case Family::Select: return sizeof(Bound) + (SELECT_BINS + SELECT_BANDS) * sizeof(uint32_t);
    default: return 0;
    }
}

size_t group_size_of(Family family, const Limits &limits)
{
    size_t size = limits.group_size;
    while (size != 0 && local_memory_of(family, size) > limits.local_memory)
    {
        size /= 2;
    }
    return size;
}

std::string build_options(const Program &program, const Limits &limits)
{
    // Without -w, some compilers print their warnings on the application's stderr.
    std::string options = "-cl-std=CL1.2 -w" + define("GROUP", group_size_of(program.family, limits)) +
                          define("GENERAL", program.is_general) +
                          define("PLAIN_INDEX", program.is_general ? 0 : program.plain_index);
    const std::string format = define("FORMAT", program.is_general ? 0 : program.format);
    switch (program.family)
    {
    case Family::Combine:
    case Family::WideSums:
    case Family::Atomics: return options + element_options(program, limits) + reduction_options(program, limits);
    case Family::Dequantize: return options + format;
    case Family::Reduce: return options + format + reduction_options(program, limits);
    case Family::Rank:
    case Family::Select: return options + define("SIZE", plan::size_of(program.type));
    default: return options;
    }
}
}}} // namespace arm_compute::sheaf::gpu
