// Small blocks in one pass: a load, a comparison, a load and a store each. No instruction set improves on this: NEON
// has no gather, and x86's measured two to three times slower on a Skylake Xeon. So only the portable set has these.
#include "src/cpu/ukernels/Copy.h"
#include "src/cpu/ukernels/gather/Jobs.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
#if defined(SHEAF_ISA_PORTABLE)
namespace {
using Form = PickDirectly::Form;

constexpr size_t group = 8;

template <Form form, typename Index, size_t Block>
bool pick(const PickRows &layout, uint8_t *dst, const uint8_t *table, const uint8_t *indices, size_t count, size_t rows)
{
    const uint64_t   limit  = layout.limit;
    const size_t     stride = form == Form::list ? Block : layout.stride;
    constexpr size_t column = form == Form::list ? 0 : Block;
    for (;; dst += layout.dst_step, table += layout.table_step, indices += layout.index_step)
    {
        uint8_t       *to    = dst;
        const uint8_t *from  = table;
        const uint8_t *index = indices;
        const auto     move  = [&](size_t i)
        {
            const uint64_t position = load<Index>(index + i * sizeof(Index));
            if (__builtin_expect(position >= limit, 0))
            {
                return false;
            }
            copy_exactly<Block>(to + i * Block, from + position * stride + i * column);
            return true;
        };
        const auto advance = [&](size_t steps)
        {
            to += steps * Block;
            from += steps * column;
            index += steps * sizeof(Index);
        };

        size_t next_table = layout.table_step;
        for (size_t groups = count / group; groups > 0; --groups, advance(group))
        {
            prefetch(index, layout.index_ahead);
            for (size_t at = 0; at < group * Block; at += cache_line)
            {
                prefetch<true>(to, layout.dst_ahead + at);
            }
            if (form == Form::list && layout.table_pace != 0)
            {
                prefetch(from, next_table);
                prefetch(from, next_table + group / 2 * layout.table_pace);
                next_table += group * layout.table_pace;
            }
            if (!(move(0) && move(1) && move(2) && move(3) && move(4) && move(5) && move(6) && move(7)))
            {
                return false;
            }
        }
        for (size_t i = 0; i < count % group; ++i)
        {
            if (!move(i))
            {
                return false;
            }
        }
        if (--rows == 0)
        {
            return true;
        }
    }
}
} // namespace
#endif

template <>
KernelList<PickDirectly> kernels<PickDirectly, this_isa>()
{
#if defined(SHEAF_ISA_PORTABLE)
#define SHEAF_ENTRY(form, bits, block)                                                                                 \
    {"pick_" #form "_" #block "_by_" #bits "bit",                                                                      \
     {Form::form, (bits) / 8, block},                                                                                  \
     pick<Form::form, uint##bits##_t, block>}
#define SHEAF_ENTRIES(form, block)                                                                                     \
    SHEAF_ENTRY(form, 8, block), SHEAF_ENTRY(form, 16, block), SHEAF_ENTRY(form, 32, block),                           \
        SHEAF_ENTRY(form, 64, block)
    // Lists also serve short vectors, such as colours and points.
    static constexpr MicroKernel<PickDirectly> list[] = {
        SHEAF_ENTRIES(list, 1),    SHEAF_ENTRIES(list, 2),    SHEAF_ENTRIES(list, 3),    SHEAF_ENTRIES(list, 4),
        SHEAF_ENTRIES(list, 6),    SHEAF_ENTRIES(list, 8),    SHEAF_ENTRIES(list, 12),   SHEAF_ENTRIES(list, 16),
        SHEAF_ENTRIES(list, 32),   SHEAF_ENTRIES(columns, 1), SHEAF_ENTRIES(columns, 2), SHEAF_ENTRIES(columns, 4),
        SHEAF_ENTRIES(columns, 8),
    };
#undef SHEAF_ENTRIES
#undef SHEAF_ENTRY
    return list_of(list);
#else
    return {};
#endif
}
}}} // namespace arm_compute::sheaf::cpu
