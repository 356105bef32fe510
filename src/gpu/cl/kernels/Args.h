// The arguments of the kernels. This file is both C++ and OpenCL C.
// A kernel takes one of these structs, then its Arrays, and then its buffers.
//
// Every member of an argument is a Word, so the layouts agree. A Word has 64 bits on the host and in the general
// programs; for the others the host narrows each to 32. Arguments are passed by value, which a GPU keeps in uniform
// registers. They hold no array, since a subscript that varies would move them to private memory: see Arrays.
#ifndef __OPENCL_VERSION__
#pragma once

#include <cstdint>

namespace arm_compute {
inline namespace sheaf {
namespace gpu {
using Word = uint64_t;
#endif
// NOLINTBEGIN(modernize-use-using)

enum
{
    MAX_LOOPS    = 8,
    MOVE_BYTES   = 16,   ///< The widest load and store.
    STEPS        = 4,    ///< The pieces that a work-item loads at once, and takes even in a small launch.
    QUAD         = 4,    ///< The elements that a work-item combines at once.
    SMALL_TABLE  = 1024, ///< The most 32-bit cells of which each work-group keeps a copy.
    SORT_BITS    = 6,    ///< Per pass of the scatter's sort.
    SORT_DIGITS  = 1 << SORT_BITS,
    CARRY_BYTES  = 64, ///< Room for QUAD sums and their count.
    SELECT_BITS  = 8,  ///< Per pass of TopK's selection.
    SELECT_BINS  = 1 << SELECT_BITS,
    SELECT_BANDS = 16, ///< Sums of neighbouring bins, which shorten the one serial scan.
    FEW          = 8   ///< The entries of a TopK that fit in a work-item's registers.
};

/// What the kernels of one function tell each other, and the host. finish_run clears the first two members.
typedef struct
{
    uint32_t first_bad;     ///< ~number of the first block of this run that has a bad index, or 0.
    uint32_t rows_differ;   ///< In this run, some row of the indices is not one index repeated.
    uint32_t rows_differed; ///< The same for the last run that has finished.
    uint32_t errors;        ///< How many have been recorded. The last two members describe the latest.
    uint64_t ordinal;
    uint64_t index;
} State;

/// Conditions on the State under which a launch does its work. They let the device choose without asking the host.
enum
{
    IF_INDICES_ARE_GOOD = 1,
    IF_ROWS_REPEAT      = 2,
    IF_ROWS_DIFFER      = 4
};

/// A count, with the multiplier and shift that divide by it. Neither Mali nor Adreno has an integer divider.
typedef struct
{
    Word value;
    Word multiplier; ///< For numbers of 32 bits. For those of 64, it is this times 2^32,
    Word excess;     ///< less this.
    Word shift;
} Count;

/// A point of a loop nest, or the distance between two: an offset in bytes for each operand, and a block's number.
/// Blocks are numbered in row-major order. Those that differ only in a loop that moves in the table and not in the
/// indices, such as the outer dimensions of a Gather, are slices of one block and share its number.
typedef struct
{
    Word table;
    Word index;
    Word stream;
    Word number;
} Offsets;

typedef struct
{
    Count   count;
    Offsets strides;
} KernelLoop;

/// The loops that lead to the start of each line.
typedef struct
{
    Offsets    origin;
    KernelLoop innermost;
    Word       middle_loops; ///< How many there are in Arrays.
    Offsets    outermost;    ///< Needs no count, and no division.
} Lines;

/// A loop nest dealt out to work-items. Its innermost loop is the line, which `lanes` neighbouring work-items share.
/// Each warp of those has one stretch of the line, and takes its steps round-robin. Each step takes one piece: a whole
/// block, or a part of one if the line runs along a block.
typedef struct
{
    Lines   lines;
    Offsets along;
    Word    length; ///< Of the line, in steps.
    Count   lanes;  ///< At most a warp, or whole warps, unless each takes one step.
    Word    warp;   ///< A power of two.
    Word    gap;    ///< From one step of a work-item to its next,
    Offsets leap;   ///< and `along` times that.
    Word    items;
    Word    steps;      ///< The most that a work-item takes. A multiple of STEPS if several warps take more than one.
    Word    piece;      ///< In bytes.
    Word    last_piece; ///< At the last step of the line.
    Word    grain;      ///< A power of two, at most MOVE_BYTES: every piece is aligned to this many bytes.
} Sweep;

typedef struct
{
    Word limit;
    Word plain_limit; ///< Bits below this are their own position, under any policy.
    Word stride;
} KernelAxis;

/// How to turn an index, or a tuple of them, into an offset in the table.
typedef struct
{
    Word       components;
    Word       component_stride;
    Word       size;
    Word       is_signed;
    Word       negatives_count_from_end;
    Word       policy;
    Word       can_fail;
    KernelAxis first_axis;
} Indexing;

/// What only deep nests and tuples need. It lies in constant memory, and is null if no part of it is used.
typedef struct
{
    KernelLoop middle_loops[MAX_LOOPS];
    KernelAxis later_axes[MAX_LOOPS];
} Arrays;

typedef struct
{
    Sweep    sweep;
    Indexing indexing;
    Count    pieces; ///< The work-items that stand for each of the sweep's.
} GatherArgs;

/// For the kernels that check or list indices, and for copies.
typedef struct
{
    Sweep    sweep;
    Indexing indexing;
    Word     gate;
} IndexArgs;

typedef struct
{
    Word function;
    Word include_self;
    Word is_signed;
} Reduction;

/// For the kernels that read a scatter's indices and combine its updates at once.
typedef struct
{
    Sweep     sweep;
    Indexing  indexing;
    Word      gate;
    Reduction reduction;
    Word      count;   ///< The steps of the ordered loop, or the cells of a small table.
    Offsets   ordered; ///< The strides of the ordered loop.
} ScatterArgs;

/// For the kernels that read a list of a scatter's blocks.
typedef struct
{
    Sweep     sweep; ///< Its `number` is that of an entry, and its `index` that of a piece among all slices.
    Word      gate;
    Reduction reduction;
    Word      entries;    ///< In the whole list.
    Word      end;        ///< Of the entries that this launch takes. The first is the sweep's origin.
    Word      cell_shift; ///< Offsets of different destinations still differ when shifted right by this.
} ListArgs;

typedef struct
{
    Word gate;
    Word entries;
    Word chunk; ///< The entries per work-item.
    Word groups;
    Word shift; ///< The lowest bit of the digit.
} SortPass;

/// For the kernel that lists and sorts in one work-group.
typedef struct
{
    Lines    blocks;
    Indexing indexing;
    SortPass first_pass;
    Word     passes;
} SortArgs;

/// Where the elements of an operand of at most two dimensions lie, in bytes.
typedef struct
{
    Word origin;
    Word row;
    Word step;
} Matrix;

/// A table whose rows are decoded.
typedef struct
{
    Word   format; ///< Of Formats.h.
    Word   width;  ///< In values.
    Matrix codes;
    Matrix scales;
    Matrix zero_points;
    Word   has_half_scales;
    Word   zero_point; ///< As a code, if there is no tensor of them.
    Count  block_size;
} TableArgs;

typedef struct
{
    Sweep     sweep;
    Indexing  indexing;
    TableArgs table;
    Word      dst_format;
    Word      dst_step;
} DequantizeArgs;

typedef struct
{
    Word   count;
    Word   picks;
    Matrix list; ///< Of offsets or ids, which have this size and sign.
    Word   size;
    Word   is_signed;
} Segments;

/// For the kernels that check GatherReduce's lists.
typedef struct
{
    Segments segments;
    Indexing indexing;
    Matrix   indices;    ///< By (segment, pick).
    Count    row_length; ///< Of rank-2 indices.
    Word     are_ids;
    Word     entries; ///< The offsets or ids,
    Word     items;   ///< and with those, the indices that can be bad.
} CheckArgs;

typedef struct
{
    TableArgs table;
    Segments  segments;
    Indexing  indexing;
    Matrix    indices; ///< These two by (segment, pick).
    Matrix    weights;
    Matrix    dst;
    Matrix    winners;
    Word      dst_format;
    Word      function;
    Word      row_length; ///< Of every segment, if there are no offsets.
    Count     quads;      ///< The work-items of a segment.
    Word      items;
    Word      window_begin;
    Word      window_end;
} ReduceArgs;

/// For the kernels of TopK. The table is src and the stream is the values.
typedef struct
{
    Word    has_sign;
    Word    infinity; ///< Of a float, or 0. For F64 it is the upper half.
    Word    is_largest;
    Word    index_size;
    Word    has_values;
    Word    length;
    Word    k;
    Word    place_bits; ///< Enough for the length, in whole digits.
    Word    pass;
    Word    searched;   ///< How many entries of each row the selection looks at,
    Word    are_listed; ///< and whether they are in the workspace, rather than all of src.
    Word    run;        ///< The length of the sorted runs that the launch reads,
    Word    ways;       ///< how many of them it merges into one,
    Word    kept;       ///< the length of those that it writes,
    Word    written;    ///< and how many entries that makes for each row, or 0 if it writes the outputs.
    Word    rows_first; ///< Whether neighbouring work-items take neighbouring rows, rather than parts of one.
    Count   parts;      ///< The work-items or work-groups of one row.
    Count   rows;
    Count   strided_groups; ///< Group g of a row has every quad that is g modulo this.
    Offsets along;
    Lines   row_starts;
} TopKArgs;

/// How far TopK's selection has come in one row. Only kernels read and write it.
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
