#pragma once

#include "arm_compute/core/Types.h"
#include "arm_compute/function_info/ScatterInfo.h"
#include "tests/validation/framework/Shape.h"

#include <string>

namespace validation {

using namespace arm_compute;

enum class Operator : uint8_t
{
    Gather,
    GatherElements,
    GatherND,
    ScatterSlices,
    ScatterElements,
    ScatterND,
    TopK,
};

/// What a scatter's dst holds before the first update.
enum class Start : uint8_t
{
    Copy,
    InPlace,
    Zeros,
    ZerosInPlace,
    ZerosWithoutSrc,
};

/// Where a tensor's elements lie in its memory.
enum class Layout : uint8_t
{
    Dense,
    Padded,      ///< With ACL's padding, which grows after configure().
    Strided,     ///< With gaps in every dimension, the innermost too.
    Transposed,  ///< The outermost dimension has the smallest stride.
    Unaligned,   ///< The first element and the rows start at addresses that are no multiple of the element size.
    SubTensor,   ///< A box inside a larger tensor.
    Spread,      ///< The outermost slices lie far apart, so that a few elements span more than a cache.
    Vast,        ///< The same over more than 4 GiB. The gaps hold no canaries.
                 // These have a stride of 0, and serve inputs only.
    SameInRow,   ///< In the innermost dimension.
    SameRows,    ///< In all others.
    SameBatches, ///< In the outermost.
};

/// The positions that indices point at.
enum class Picks : uint8_t
{
    Uniform,
    Ends,               ///< The first and the last, which lie against the guard pages.
    Same,               ///< One position.
    Few,                ///< Mostly three positions.
    Sorted,             ///< Ascending, with duplicates if there are more indices than positions.
    Runs,               ///< Runs of consecutive positions.
    Distinct,           ///< No position twice until all are used.
    RepeatedRows,       ///< Each innermost row holds one index.
    AlmostRepeatedRows, ///< The same, but for one index in the whole tensor.
};

/// How those positions are spelled.
enum class Range : uint8_t
{
    Valid,
    Negative, ///< About half count from the end.
    OneBad,   ///< One index is just out of range.
    Wild,     ///< About half are out of range: just, far, at the type's extremes, or only in their high bits.
};

/// The elements of src and updates. The patterns from Ascending on run along the axis.
enum class Values : uint8_t
{
    Bits,     ///< Any bit pattern.
    Moderate, ///< Floats near 1, whose sums and products show the order of their terms. Odd integers.
    Special,  ///< Zeros of both signs, infinities, NaNs, denormals and extremes, among moderate values.
    Outliers, ///< Moderate, but for about two special values along the axis.
    Tiny,     ///< Denormals, and integers near zero.
    Ties,     ///< A handful of values.
    Close,    ///< Values that differ in their lowest bits alone.
    Ascending,
    Descending,
    Equal,
    MostlyLowest, ///< Mostly -infinity, or the lowest integer.
    MostlyZero,
    Periodic, ///< The largest and the smallest recur every 64 positions, and so fall into one vector lane.
};

/// The arguments of a call, apart from its tensors. Each operator reads those that it has.
struct Options
{
    Operator        op           = Operator::Gather;
    int             axis         = 0;
    bool            row_major    = true;
    int             batch_dims   = 0;
    OutOfRange      policy       = OutOfRange::Error;
    bool            negatives    = true;
    ScatterFunction function     = ScatterFunction::Update;
    bool            include_self = true;
    bool            wide_sums    = false;
    Start           start        = Start::Copy;
    int64_t         k            = 0;
    bool            largest      = true;
    DataType        index_type   = DataType::S32;
    bool            acl_adaptor  = false; ///< Calls the `int axis` overload of Gather, or Scatter for ScatterND.

    bool is_scatter() const { return op >= Operator::ScatterSlices && op <= Operator::ScatterND; }
    bool has_slices() const { return op == Operator::Gather || op == Operator::ScatterSlices; }
    bool has_tuples() const { return op == Operator::GatherND || op == Operator::ScatterND; }
    bool in_place() const { return start == Start::InPlace || start == Start::ZerosInPlace; }
    bool starts_from_zero() const { return start != Start::Copy && start != Start::InPlace; }
};

/// One call that validate() accepts, as plain data. The axis is row-major, and neither it nor batch_dims is negative.
/// TopK's values count as dst.
struct Case : Options
{
    Shape    src;
    Shape    indices;
    DataType type           = DataType::F32;
    Values   values         = Values::Bits;
    Picks    picks          = Picks::Uniform;
    Range    range          = Range::Valid;
    Layout   src_layout     = Layout::Dense;
    Layout   index_layout   = Layout::Dense;
    Layout   updates_layout = Layout::Dense;
    Layout   dst_layout     = Layout::Dense;
    bool     wants_values   = true;  ///< Of TopK.
    bool     threaded       = false; ///< The CPU also runs it on several threads.

    /// The shape of a gather's dst, or of a scatter's updates.
    Shape stream_shape() const;
    Shape dst_shape() const { return op == Operator::TopK ? indices : is_scatter() ? src : stream_shape(); }

    /// The dimension of src that the `ordinal`-th element of the indices addresses.
    size_t addressed_dimension(size_t ordinal) const
    {
        return has_tuples() ? batch_dims + ordinal % indices.back() : axis;
    }

    /// Datasets combine options blindly. This replaces a combination that validate() refuses with a near one.
    Case legalised() const;
};

Case gather(const Shape &src, const Shape &indices, int axis, int batch_dims = 0);
Case gather_elements(const Shape &src, const Shape &indices, int axis);
Case gather_nd(const Shape &src, const Shape &indices, int batch_dims = 0);
Case scatter_slices(const Shape &src, const Shape &indices, int axis, int batch_dims = 0);
Case scatter_elements(const Shape &src, const Shape &indices, int axis);
Case scatter_nd(const Shape &src, const Shape &indices);
Case top_k(const Shape &src, size_t k, int axis);

/// Whether a layout has a stride of 0 in a dimension.
bool repeats(Layout layout, size_t dim, size_t rank);

const char *name_of(Operator op);
std::string text_of(const Shape &shape);

/// One line that tells the case from all others. With the run's seed it decides the case's data.
std::string text_of(const Case &test);

} // namespace validation
