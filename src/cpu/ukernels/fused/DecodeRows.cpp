// Rows of a table to F32 or F16, 16 values at a time. While one row is decoded, the same bytes of a later one are
// fetched.
#include "src/cpu/ukernels/fused/Values.h"

#if defined(SHEAF_ISA_PORTABLE)
#include "src/cpu/ukernels/fused/DecodeEach.h"
#endif

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
/// Stores decoded_together values, which `part(n)` gives a vector at a time.
template <typename Out, typename Part>
SHEAF_INLINE void store_group(uint8_t *to, const Part &part)
{
    SHEAF_UNROLL
    for (size_t number = 0; number < decoded_together / float_lanes; ++number)
        store_as(to + number * float_lanes * sizeof(Out), part(number), Out{});
}

template <int Format, typename Out>
SHEAF_INLINE void store_values(uint8_t *to, ByteLanes codes, const Affine &affine)
{
    store_group<Out>(to, [&](size_t part) { return values_of<Format>(codes, part, affine); });
}

template <int Format, typename Out>
[[gnu::flatten]] void decode_gguf(const TableRows &table, const uint64_t *rows, size_t count, size_t ahead,
                                  Columns columns, uint8_t *__restrict dst, size_t dst_row)
{
    constexpr uint32_t   values = block_values(Format);
    const uint8_t *const codes  = table.codes.data + bytes_before<Format>(columns.first);
    const size_t         stride = table.codes.row;
    const size_t         bytes  = bytes_before<Format>(columns.count);
    for (const uint64_t *row = rows; row != rows + count; ++row, dst += dst_row)
    {
        const uint8_t *const start    = codes + *row * stride;
        const size_t         to_later = (row[ahead] - *row) * stride;
        uint8_t             *to       = dst;
        prefetch(start, to_later + bytes - 1);
        for (const uint8_t *at = start; at != start + bytes; at += block_bytes(Format))
        {
            prefetch_lines<block_bytes(Format)>(at, to_later);
            const Packed<> block{at};
            SHEAF_UNROLL
            for (uint32_t n = 0; n < values; n += decoded_together, to += decoded_together * sizeof(Out))
                store_values<Format, Out>(to, codes_from(Format, block, n), affine_of<Format>(block, n));
        }
    }
}

/// Of the `block`-th block of a row, in a format that is not GGUF's.
template <int Format>
SHEAF_INLINE Affine affine_in(const TableRows &table, size_t row, size_t block)
{
    if constexpr (is_rowwise(Format))
        return affine_of<Format>({table.codes.data + row * table.codes.row + bytes_before<Format>(table.width)}, 0);
    if constexpr (!has_scales_apart(Format))
        return {};
    const Packed<> scale{table.scales.data + row * table.scales.row + block * table.scales.step};
    Affine         affine{table.has_half_scales ? half_at(scale, 0) : float_at(scale, 0), 0, table.zero_point};
    if (const auto &points = table.zero_points; points.data != nullptr)
    {
        const Packed<> byte{points.data + row * points.row + block / block_values(Format) * points.step};
        affine.zero = zero_point_at(Format, byte, block % block_values(Format));
    }
    return affine;
}

template <int Format, typename Out>
SHEAF_INLINE void decode_group(uint8_t *to, const uint8_t *from, const Affine &affine)
{
    if constexpr (is_plain(Format))
        store_group<Out>(to, [&](size_t part)
                         { return load_plain<Format>(from + bytes_before<Format>(part * float_lanes)); });
    else
        store_values<Format, Out>(to, codes_from(Format, Packed<>{from}, 0), affine);
}

/// Asks for a row from byte `first` to byte `last`. On a long one, the core's own prefetcher takes over.
[[maybe_unused]] SHEAF_INLINE void prefetch_in(const Matrix<const uint8_t> &matrix, uint64_t row, size_t first,
                                               size_t last)
{
    for (size_t at = first; at < min(last, first + 2 * prefetch_distance); at += cache_line)
        prefetch(matrix.data, row * matrix.row + at);
    prefetch(matrix.data, row * matrix.row + last);
}

/// For formats whose codes lie in the order of their values.
template <int Format, typename Out>
[[gnu::flatten]] void decode_linear(const TableRows &shared, const uint64_t *rows, size_t count, size_t ahead,
                                    Columns columns, uint8_t *dst, size_t dst_row)
{
    const TableRows table       = shared;
    const size_t    end         = columns.first + columns.count;
    const size_t    whole_end   = end - columns.count % decoded_together;
    const size_t    first_block = columns.first / table.block_size;
    const size_t    last_block  = (end - 1) / table.block_size;
    for (const uint64_t *row = rows; row != rows + count; ++row, dst += dst_row)
    {
        const size_t         number = *row;
        const uint8_t *const start  = table.codes.data + number * table.codes.row;
        prefetch_in(table.codes, row[ahead], bytes_before<Format>(columns.first),
                    bytes_before<Format>(end) + trailer_bytes(Format) - 1);
        if constexpr (has_scales_apart(Format))
        {
            prefetch_in(table.scales, row[ahead], first_block * table.scales.step, last_block * table.scales.step);
            if (const size_t step = table.zero_points.step; table.zero_points.data != nullptr)
                prefetch_in(table.zero_points, row[ahead], first_block / block_values(Format) * step,
                            last_block / block_values(Format) * step);
        }

        // A ragged end comes first, since its group reaches back over values that may have another scale.
        if (whole_end != end)
        {
            decode_group<Format, Out>(dst + (columns.count - decoded_together) * sizeof(Out),
                                      start + bytes_before<Format>(end - decoded_together),
                                      affine_in<Format>(table, number, last_block));
        }
        const uint8_t *from = start + bytes_before<Format>(columns.first);
        uint8_t       *to   = dst;
        for (size_t block = first_block; block <= last_block; ++block)
        {
            const Affine         affine = affine_in<Format>(table, number, block);
            const uint8_t *const stop   = start + bytes_before<Format>(min((block + 1) * table.block_size, whole_end));
            // GCC pairs loads and stores only if it steps these pointers, not a register for each distance.
            for (; from < stop; from = in_register(from + bytes_before<Format>(decoded_together)),
                                to   = in_register(to + decoded_together * sizeof(Out)))
                decode_group<Format, Out>(to, from, affine);
        }
    }
}

template <int Format, typename Out>
constexpr DecodeRows::Signature *decoder()
{
    if constexpr (is_gguf(Format))
        return decode_gguf<Format, Out>;
    else
        return decode_linear<Format, Out>;
}
} // namespace

template <>
KernelList<DecodeRows> kernels<DecodeRows, this_isa>()
{
#define SHEAF_ENTRY(name, format, Out)                                                                                 \
    {"decode_" name, {FORMAT_##format, sizeof(Out) == 2}, decoder<FORMAT_##format, Out>()}
#if defined(SHEAF_ISA_PORTABLE)
#define SHEAF_ENTRIES(name, format) SHEAF_ENTRY(name, format, float)
#else
#define SHEAF_ENTRIES(name, format) SHEAF_ENTRY(name, format, float), SHEAF_ENTRY(name "_to_f16", format, F16)
#endif
    static constexpr MicroKernel<DecodeRows> list[] = {
#if defined(SHEAF_ISA_PORTABLE)
        {"decode_any", {DecodeRows::any_format, false}, decode_any},
#endif
#if !defined(SHEAF_ISA_PORTABLE) || !defined(__aarch64__) // There, NEON's always serve.
        SHEAF_ENTRIES("q4_0", Q4_0),
        SHEAF_ENTRIES("q4_1", Q4_1),
        SHEAF_ENTRIES("q5_0", Q5_0),
        SHEAF_ENTRIES("q5_1", Q5_1),
        SHEAF_ENTRIES("q8_0", Q8_0),
        SHEAF_ENTRIES("q2_k", Q2_K),
        SHEAF_ENTRIES("q3_k", Q3_K),
        SHEAF_ENTRIES("q4_k", Q4_K),
        SHEAF_ENTRIES("q5_k", Q5_K),
        SHEAF_ENTRIES("q6_k", Q6_K),
        SHEAF_ENTRIES("rowwise8", ROWWISE8),
        SHEAF_ENTRIES("rowwise4", ROWWISE4),
        SHEAF_ENTRIES("u8", U8),
        SHEAF_ENTRIES("s8", S8),
        SHEAF_ENTRIES("u4", U4),
        SHEAF_ENTRIES("s4", S4),
        SHEAF_ENTRY("f32", F32, float),
        SHEAF_ENTRY("f16", F16, float),
        SHEAF_ENTRY("bf16", BF16, float)
#endif
    };
#undef SHEAF_ENTRIES
#undef SHEAF_ENTRY
    return list_of(list);
}
}}} // namespace arm_compute::sheaf::cpu
