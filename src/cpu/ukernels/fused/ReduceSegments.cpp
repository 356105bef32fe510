// A segment's results stay in registers while its picks stream past, and rows are fetched some picks ahead, across the
// ends of segments.
#include "src/cpu/ukernels/fused/Pass.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
// After a doubt, both of these take the general loop for the rest of the batch, since such values seldom come alone.

template <int Format, int Function, bool HasWinners, size_t Width>
[[gnu::flatten]] void reduce_narrow(const Batch &shared)
{
    const Batch batch      = shared;
    bool        is_general = batch.weights != nullptr;
    uint8_t    *dst        = batch.dst;
    size_t      begin      = 0;
    size_t      end        = batch.ends[0] - batch.origin;

    Pass<Format, Function, HasWinners, Width> pass(batch, 0);
    pass.start_after(batch.earlier_picks, begin, end);
    for (size_t segment = 0;;)
    {
        // Read now, so that it is at hand when this segment ends in a mispredicted branch.
        const size_t next_end = in_register(batch.ends[segment + 1] - batch.origin);
        if (!pass.take(is_general, begin, end))
        {
            is_general = true;
            pass.start_after(batch.earlier_picks, begin, end);
            continue;
        }
        if (__builtin_expect(batch.goes_on, 0))
            return pass.suspend();
        pass.finish(dst, segment, batch.earlier_picks + end - begin);
        if (++segment == batch.segments)
            return;
        dst += batch.dst_row;
        begin = end;
        end   = next_end;
        pass.start(begin, end);
    }
}

/// A row that is too wide for one pass is still read from its start to its end, a run of picks at a time.
template <int Format, int Function, bool HasWinners, size_t Width>
[[gnu::flatten]] void reduce_wide(const Batch &shared)
{
    const Batch batch      = shared;
    bool        is_general = batch.weights != nullptr;
    size_t      begin      = 0;
    for (size_t segment = 0; segment != batch.segments; ++segment)
    {
        const size_t end     = batch.ends[segment] - batch.origin;
        size_t       earlier = batch.earlier_picks;
        do
        {
            const size_t stop = min(end, begin + batch.longest_run);
            for (size_t column = 0; column < batch.width;)
            {
                Pass<Format, Function, HasWinners, Width> pass(batch, column);
                pass.start_after(earlier, begin, stop);
                if (!pass.take(is_general, begin, stop))
                {
                    is_general = true;
                    continue;
                }
                if (stop != end || batch.goes_on)
                    pass.suspend();
                else
                    pass.finish(batch.dst + segment * batch.dst_row, segment, earlier + end - begin);
                column += Width;
            }
            earlier += stop - begin;
            begin = stop;
        } while (begin != end);
    }
}

/// The end of a short segment costs more, as a mispredicted branch, than its picks do. So here every pick writes the
/// sum so far, and all rows are first given zeros, for the segments that have none.
template <int Format, size_t Width>
[[gnu::flatten]] void sum_without_branches(const Batch &shared)
{
    // A pick's mark has its segment in the low half, and is negative unless it is the first there.
    constexpr size_t  together = 8;
    constexpr int32_t later    = INT32_MIN;
    int32_t           marks[batch_capacity + together];

    const Batch                              batch = shared;
    Pass<Format, FUNCTION_ADD, false, Width> pass(batch, 0);
    pass.start(0, 0);

    Vector<int32_t, together> some{0, later, later, later, later, later, later, later};
    size_t                    picks = 0;
    for (size_t segment = 0; segment < batch.segments; ++segment, some += 1)
    {
        const size_t end  = batch.ends[segment] - batch.origin;
        const auto   rest = some | later;
        std::memcpy(marks + picks, &some, sizeof some);
        while (__builtin_expect((picks += together) < end, 0))
            std::memcpy(marks + picks, &rest, sizeof rest);
        picks = end;
        pass.prefetch_after(batch.dst + segment * batch.dst_row);
        pass.write(batch.dst + segment * batch.dst_row);
    }

    const auto sum = [&](auto is_weighted)
    {
#pragma GCC unroll 1
        for (size_t pick = 0; pick < picks; ++pick)
        {
            pass.keep_if((Vector<int32_t>{} + marks[pick]) >> 31);
            pass.template take_one<is_weighted>(pick);
            pass.write(batch.dst + static_cast<uint16_t>(marks[pick]) * batch.dst_row);
        }
    };
    if (batch.weights != nullptr)
        sum(std::true_type{});
    else
        sum(std::false_type{});
}

template <int Format, int Function, bool HasWinners, Walk walk, size_t Width>
constexpr ReduceSegments::Signature *kernel_for()
{
    if constexpr (walk == Walk::unbranched)
        return sum_without_branches<Format, Width>;
    else if constexpr (walk == Walk::wide)
        return reduce_wide<Format, Function, HasWinners, Width>;
    else
        return reduce_narrow<Format, Function, HasWinners, Width>;
}
} // namespace

template <>
KernelList<ReduceSegments> kernels<ReduceSegments, this_isa>()
{
#define SHEAF_ENTRY(name, format, function, has_winners, walk, pass)                                                   \
    {"reduce_" #walk "_" name "_" #pass,                                                                               \
     {FORMAT_##format, FUNCTION_##function, has_winners, Walk::walk, pass},                                            \
     kernel_for<FORMAT_##format, FUNCTION_##function, has_winners, Walk::walk, pass>()}
#define SHEAF_SUM(name, format, ...) SHEAF_ENTRY("add_" name, format, ADD, false, __VA_ARGS__)
#define SHEAF_EXTREMES(name, has_winners, ...)                                                                         \
    SHEAF_ENTRY(name "max", F32, MAX, has_winners, __VA_ARGS__),                                                       \
        SHEAF_ENTRY(name "min", F32, MIN, has_winners, __VA_ARGS__)
#define SHEAF_F32(...) SHEAF_SUM("f32", F32, __VA_ARGS__)
#define SHEAF_SMALL(...) SHEAF_SUM("f16", F16, __VA_ARGS__), SHEAF_SUM("rowwise8", ROWWISE8, __VA_ARGS__)
#define SHEAF_RARE(...) SHEAF_SUM("bf16", BF16, __VA_ARGS__), SHEAF_SUM("rowwise4", ROWWISE4, __VA_ARGS__)
#define SHEAF_SUMS(...) SHEAF_F32(__VA_ARGS__), SHEAF_SMALL(__VA_ARGS__), SHEAF_RARE(__VA_ARGS__)
#define SHEAF_VALUES(...) SHEAF_SUMS(__VA_ARGS__), SHEAF_EXTREMES("", false, __VA_ARGS__)
#define SHEAF_ALL(...) SHEAF_VALUES(__VA_ARGS__), SHEAF_EXTREMES("arg", true, __VA_ARGS__)
#define SHEAF_ALL_F32(...)                                                                                             \
    SHEAF_F32(__VA_ARGS__), SHEAF_EXTREMES("", false, __VA_ARGS__), SHEAF_EXTREMES("arg", true, __VA_ARGS__)
    // A pass, with its winners, must leave registers for its terms. The usual small formats have more widths, since a
    // column that is converted twice costs more. Beyond four vectors, a store for each pick costs more than a branch.
    static constexpr MicroKernel<ReduceSegments> list[] = {
#if defined(SHEAF_ISA_PORTABLE)
        SHEAF_ALL_F32(narrow, 2), SHEAF_ALL_F32(narrow, 4), SHEAF_F32(unbranched, 4),
#if defined(__aarch64__) // There, NEON's always serve for more columns.
        SHEAF_ALL_F32(wide, 4)
#else
        SHEAF_ALL_F32(narrow, 8), SHEAF_F32(unbranched, 8),
        SHEAF_ALL_F32(wide, 8)
#endif
#elif defined(SHEAF_ISA_AVX512)
        SHEAF_ALL(narrow, 32), SHEAF_ALL(narrow, 64), SHEAF_VALUES(narrow, 96), SHEAF_ALL(narrow, 128),
        SHEAF_SUMS(wide, 96),  SHEAF_ALL(wide, 128)
#else
#if defined(SHEAF_ISA_NEON)
        SHEAF_ALL_F32(narrow, 8),
        SHEAF_F32(unbranched, 8),
#else
        SHEAF_SUMS(narrow, 96),
        SHEAF_SMALL(unbranched, 32),
        SHEAF_F32(unbranched, 32),
#endif
        SHEAF_RARE(narrow, 8),
        SHEAF_SMALL(narrow, 8),
        SHEAF_ALL(narrow, 16),
        SHEAF_SMALL(narrow, 24),
        SHEAF_ALL(narrow, 32),
        SHEAF_SMALL(narrow, 40),
        SHEAF_VALUES(narrow, 48),
        SHEAF_VALUES(narrow, 64),
        SHEAF_SUMS(narrow, 80),
        SHEAF_EXTREMES("arg", true, wide, 32),
        SHEAF_VALUES(wide, 48),
        SHEAF_VALUES(wide, 64),
        SHEAF_SMALL(unbranched, 16),
        SHEAF_F32(unbranched, 16)
#endif
    };
#undef SHEAF_ALL_F32
#undef SHEAF_ALL
#undef SHEAF_VALUES
#undef SHEAF_SUMS
#undef SHEAF_RARE
#undef SHEAF_SMALL
#undef SHEAF_F32
#undef SHEAF_EXTREMES
#undef SHEAF_SUM
#undef SHEAF_ENTRY
    return list_of(list);
}
}}} // namespace arm_compute::sheaf::cpu
