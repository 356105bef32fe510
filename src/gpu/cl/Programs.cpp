#include "src/gpu/cl/Programs.h"

#include "arm_compute/core/utils/DataTypeUtils.h"
#include "src/plan/TypeFacts.h"

namespace arm_compute { inline namespace sheaf { namespace gpu {
namespace {
// clang-format off
constexpr char prelude_text[] =
#include "embedded/src/gpu/cl/kernels/prelude.cl.inc"
;
constexpr char jobs_text[] =
#include "embedded/src/gpu/cl/kernels/Jobs.h.inc"
;
constexpr char index_rule[] =
#include "embedded/src/rules/Index.h.inc"
;
constexpr char reduce_rule[] =
#include "embedded/src/rules/Reduce.h.inc"
;
constexpr char order_rule[] =
#include "embedded/src/rules/Order.h.inc"
;
constexpr char sweep_text[] =
#include "embedded/src/gpu/cl/kernels/sweep.cl.inc"
;
constexpr char move_text[] =
#include "embedded/src/gpu/cl/kernels/move.cl.inc"
;
constexpr char gather_text[] =
#include "embedded/src/gpu/cl/kernels/gather.cl.inc"
;
constexpr char check_text[] =
#include "embedded/src/gpu/cl/kernels/check.cl.inc"
;
constexpr char claim_text[] =
#include "embedded/src/gpu/cl/kernels/claim.cl.inc"
;
constexpr char atomic_text[] =
#include "embedded/src/gpu/cl/kernels/atomic.cl.inc"
;
constexpr char sort_text[] =
#include "embedded/src/gpu/cl/kernels/sort.cl.inc"
;
constexpr char element_text[] =
#include "embedded/src/gpu/cl/kernels/element.cl.inc"
;
constexpr char combine_text[] =
#include "embedded/src/gpu/cl/kernels/combine.cl.inc"
;
constexpr char rank_text[] =
#include "embedded/src/gpu/cl/kernels/rank.cl.inc"
;
constexpr char comb_text[] =
#include "embedded/src/gpu/cl/kernels/comb.cl.inc"
;
constexpr char select_text[] =
#include "embedded/src/gpu/cl/kernels/select.cl.inc"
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
} // namespace

std::vector<const char *> sources_of(Family family)
{
    std::vector<const char *> texts{prelude_text, jobs_text, index_rule, sweep_text};
    switch (family)
    {
    case Family::Gather: texts.insert(texts.end(), {move_text, gather_text, check_text}); break;
    case Family::Route: texts.insert(texts.end(), {reduce_rule, move_text, claim_text, atomic_text, sort_text}); break;
    case Family::Combine: texts.insert(texts.end(), {reduce_rule, element_text, combine_text}); break;
    case Family::TopK: texts.insert(texts.end(), {order_rule, rank_text, comb_text, select_text}); break;
    }
    return texts;
}

std::string build_options(const Program &program, const Limits &limits)
{
    // Without -w, some compilers print their warnings on the application's stderr.
    std::string options =
        "-cl-std=CL1.2 -w" + define("GROUP", limits.group_size) + define("GENERAL", program.is_general);
    const size_t size = data_size_from_type(program.type);
    if (program.family == Family::Combine)
    {
        options += define("BITS", 8 * size) +
                   define("SIGNED", size == 1   ? "char"
                                    : size == 2 ? "short"
                                    : size == 4 ? "int"
                                                : "long") +
                   define("FORMAT_INFINITY", plan::infinity_of(program.type)) + define("HAS_F64", limits.has_f64) +
                   (limits.has_exact_division ? " -cl-fp32-correctly-rounded-divide-sqrt" : "");
    }
    if (program.family == Family::TopK)
    {
        options += define("KEY", size == 8 ? "ulong" : "uint");
    }
    return options;
}
}}} // namespace arm_compute::sheaf::gpu
