#include "bindings/c/Options.h"

namespace arm_compute { inline namespace sheaf { namespace c {
namespace {
// sheaf.h numbers its constants as C++ does.
static_assert(SHEAF_OUT_OF_RANGE_WRAP == static_cast<int>(OutOfRange::Wrap));
static_assert(SHEAF_REDUCTION_MEAN == static_cast<int>(ScatterFunction::Mean));
static_assert(SHEAF_FORMAT_S4 == static_cast<int>(TableFormat::S4));

ScatterFunction function_of(int64_t reduction)
{
    return narrow("reduction", reduction, ScatterFunction::Update, ScatterFunction::Mean);
}

template <typename Info, typename Options>
Info indexing(Info info, const Options &options)
{
    return info.out_of_range(narrow("out_of_range", options.out_of_range, OutOfRange::Error, OutOfRange::Wrap))
        .negative_indices(options.no_negative_indices == 0);
}

template <typename Info, typename Options>
Info scattering(const Info &info, const Options &options)
{
    return indexing(info, options)
        .function(function_of(options.reduction))
        .include_self(options.exclude_self == 0)
        .wide_sums(options.wide_sums != 0)
        .zero_initialization(options.zero_initialization != 0);
}

template <typename Info, typename Options>
Info decoding(const Info &info, const Options &options)
{
    return indexing(info, options)
        .format(narrow("format", options.format, TableFormat::Plain, TableFormat::S4))
        .block_size(options.block_size)
        .zero_point(options.zero_point);
}
} // namespace

op::Gather operator_of(const sheaf_gather_options *given)
{
    const auto options = read_sized("options", given);
    GatherInfo info(narrow<int>("axis", options.axis));
    return op::Gather(indexing(info.batch_dims(narrow<int>("batch_dims", options.batch_dims)), options));
}

op::GatherElements operator_of(const sheaf_gather_elements_options *given)
{
    const auto options = read_sized("options", given);
    return op::GatherElements(indexing(GatherElementsInfo(narrow<int>("axis", options.axis)), options));
}

op::GatherND operator_of(const sheaf_gather_nd_options *given)
{
    const auto options = read_sized("options", given);
    return op::GatherND(indexing(GatherNDInfo().batch_dims(narrow<int>("batch_dims", options.batch_dims)), options));
}

op::ScatterSlices operator_of(const sheaf_scatter_slices_options *given)
{
    const auto        options = read_sized("options", given);
    ScatterSlicesInfo info(narrow<int>("axis", options.axis));
    return op::ScatterSlices(scattering(info.batch_dims(narrow<int>("batch_dims", options.batch_dims)), options));
}

op::ScatterElements operator_of(const sheaf_scatter_elements_options *given)
{
    const auto options = read_sized("options", given);
    return op::ScatterElements(scattering(ScatterElementsInfo(narrow<int>("axis", options.axis)), options));
}

op::ScatterND operator_of(const sheaf_scatter_nd_options *given)
{
    return op::ScatterND(scattering(ScatterNDInfo(), read_sized("options", given)));
}

op::TopK operator_of(const sheaf_top_k_options *given, const op::TensorView &indices)
{
    const auto    options = read_sized("options", given, {0, 0, /*axis=*/-1, 0});
    const int     axis    = narrow<int>("axis", options.axis);
    const int     along   = axis < 0 ? axis + indices.rank : axis;
    const int64_t room    = along >= 0 && along < indices.rank ? indices.shape[along] : 0;
    return op::TopK(TopKInfo(options.k != 0 ? options.k : room, axis).largest(options.smallest == 0));
}

op::GatherDequantize operator_of(const sheaf_gather_dequantize_options *given)
{
    return op::GatherDequantize(decoding(GatherDequantizeInfo(TableFormat::Plain), read_sized("options", given)));
}

op::GatherReduce operator_of(const sheaf_gather_reduce_options *given, bool has_segments)
{
    const auto       options = read_sized("options", given);
    GatherReduceInfo info(options.reduction != 0 ? function_of(options.reduction) : ScatterFunction::Add);
    if (options.by_ids != 0)
        info.by_ids(options.segment_count);
    else if (options.segment_count != 0)
        throw_error(ErrorKind::InvalidArgument, "segment_count is set, but only goes with by_ids");
    else if (has_segments)
        info.by_offsets();
    return op::GatherReduce(decoding(info, options));
}
}}} // namespace arm_compute::sheaf::c
