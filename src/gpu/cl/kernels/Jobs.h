// What the host tells each kernel. This file is both C++ and OpenCL C: every struct has the same layout in both, and
// no padding. A job reaches its kernel in constant memory, so no shape, stride or option is ever compiled in.
#ifndef __OPENCL_VERSION__
#pragma once

#include <cstdint>

namespace arm_compute {
inline namespace sheaf {
namespace gpu {
#endif
// NOLINTBEGIN(modernize-use-using)

enum
{
    MAX_LOOPS    = 8,
    MOVE_BYTES   = 16,   ///< The widest load and store.
    STEPS        = 4,    ///< The pieces per work-item: they share the cost of finding their line.
    QUAD         = 4,    ///< The elements that a work-item combines at once.
    SMALL_TABLE  = 1024, ///< The most 32-bit cells of which each work-group keeps a copy.
    SORT_BITS    = 6,    ///< Per pass of the scatter's sort.
    SORT_DIGITS  = 1 << SORT_BITS,
    SORT_CHUNK   = 16, ///< The entries per work-item in that sort.
    SELECT_BITS  = 8,  ///< Per pass of TopK's selection.
    SELECT_BINS  = 1 << SELECT_BITS,
    FEW          = 8,       ///< The entries of a TopK that fit in a work-item's registers.
    GROUP_MEMORY = 5 << 10, ///< No kernel has more local memory than this,
    ITEM_MEMORY  = 2 * SORT_DIGITS + 2 * SORT_CHUNK + 2 * 4 ///< and this for each work-item.
};

/// What the kernels of one function tell each other, and the host.
typedef struct
{
    uint32_t rows_differ; ///< Some row of the indices is not one index repeated.
    uint32_t suspect;     ///< A kernel has met a bad index, which find_first_bad has yet to look for.
    uint32_t halted;      ///< find_first_bad has found one in this run.
    uint32_t errors;      ///< How many it has recorded. The last two members describe the latest.
    uint64_t ordinal;
    uint64_t index;
} State;

/// Conditions on the State under which a launch does its work. They let the device choose without asking the host.
enum
{
    UNLESS_HALTED  = 1,
    IF_ROWS_REPEAT = 2,
    IF_ROWS_DIFFER = 4
};

/// A count, with the multiplier and shift that divide by it. Neither Mali nor Adreno has an integer divider.
typedef struct
{
    uint64_t value;
    uint32_t multiplier;
    uint32_t shift;
} Count;

typedef struct
{
    uint64_t table;
    uint64_t index;
    uint64_t stream;
} Offsets;

typedef struct
{
    Count   count;
    Offsets strides;
} KernelLoop;

/// A loop nest dealt out to work-items. Its innermost loop is the line, whose steps go round-robin to `lanes`
/// neighbouring work-items. Each step takes one piece: a whole block, or a part of one if the line runs along a block.
typedef struct
{
    Offsets    origin;
    KernelLoop line;
    Count      lanes;
    uint64_t   items;
    uint32_t   piece;      ///< In bytes.
    uint32_t   last_piece; ///< At the last step of the line.
    uint32_t   line_is_block;
    uint32_t   grain; ///< A power of two, at most MOVE_BYTES: every piece is aligned to this many bytes.
    uint64_t   depth;
    KernelLoop outer[MAX_LOOPS];
} Sweep;

typedef struct
{
    uint64_t limit;
    uint64_t plain_limit; ///< Bits below this are their own position, under any policy.
    uint64_t stride;
} KernelAxis;

/// How to turn an index, or a tuple of them, into an offset in the table.
typedef struct
{
    uint32_t   components;
    uint32_t   size;
    uint32_t   is_signed;
    uint32_t   negatives_count_from_end;
    uint32_t   policy;
    uint32_t   can_fail;
    uint64_t   component_stride;
    KernelAxis axes[MAX_LOOPS];
} Indexing;

/// For the kernels of gathers and scatters.
typedef struct
{
    uint32_t   gate;
    uint32_t   function;
    uint32_t   include_self;
    uint32_t   is_signed;
    uint32_t   cell_shift; ///< Offsets of different destinations still differ when shifted right by this.
    uint32_t   cells;      ///< No destination has this shifted offset, or a greater one.
    uint64_t   blocks;     ///< In the whole sweep.
    KernelLoop picks;      ///< The loop that combine_in_lanes runs inside each work-item.
    Indexing   indexing;
    Sweep      sweep;
} IndexJob;

/// For one pass of the scatter's sort.
typedef struct
{
    uint32_t gate;
    uint32_t entries;
    uint32_t tiles;
    uint32_t shift;
} SortJob;

/// For the kernels of TopK. The table is src and the stream is the values.
typedef struct
{
    uint64_t sign;     ///< The top bit of an element, or 0 if it is unsigned.
    uint64_t infinity; ///< 0 for an integer.
    uint64_t key_mask;
    uint64_t inversion;
    uint32_t size;
    uint32_t index_size;
    uint32_t has_values;
    uint32_t length;
    uint32_t k;
    uint32_t place_bits; ///< Enough for the length, in whole digits.
    uint32_t pass;
    uint32_t searched;   ///< How many entries of each row the selection looks at,
    uint32_t are_listed; ///< and whether they are in the workspace, rather than all of src.
    uint32_t run;        ///< The length of the sorted runs that the launch reads,
    uint32_t ways;       ///< how many of them it merges into one,
    uint32_t kept;       ///< the length of those that it writes,
    uint32_t written;    ///< and how many entries that makes for each row, or 0 if it writes the outputs.
    uint32_t rows_first; ///< Whether neighbouring work-items take neighbouring rows, rather than parts of one.
    Count    parts;      ///< The work-items or work-groups of one row.
    Count    rows;
    Count    combs; ///< Comb c of a row has every position that is c modulo this.
    Offsets  along;
    Sweep    row_starts; ///< Has no line.
} TopKJob;

/// How far TopK's selection has come in one row.
typedef struct
{
    uint64_t key; ///< The digits chosen so far, and zeros for the rest: no winner ranks below this key and place.
    uint32_t place;
    uint32_t above;      ///< How many entries have greater digits,
    uint32_t candidates; ///< and how many greater or equal ones.
    uint32_t is_final;
} Bound;

// NOLINTEND(modernize-use-using)
#ifndef __OPENCL_VERSION__
}
}
} // namespace arm_compute::sheaf::gpu
#endif
