#include "tests/validation/backends/FunctionBackend.h"

namespace validation {
namespace {

template <typename Info>
Info with_index_options(Info info, const Options &options)
{
    return info.row_major(options.row_major).out_of_range(options.policy).negative_indices(options.negatives);
}

template <typename Info>
Info with_scatter_options(Info info, const Options &options)
{
    return with_index_options(info, options)
        .function(options.function)
        .include_self(options.include_self)
        .wide_sums(options.wide_sums)
        .zero_initialization(options.starts_from_zero());
}

} // namespace

GatherInfo gather_info(const Options &options)
{
    return with_index_options(GatherInfo(options.axis), options).batch_dims(options.batch_dims);
}

GatherElementsInfo gather_elements_info(const Options &options)
{
    return with_index_options(GatherElementsInfo(options.axis), options);
}

GatherNDInfo gather_nd_info(const Options &options)
{
    return with_index_options(GatherNDInfo(), options).batch_dims(options.batch_dims);
}

ScatterSlicesInfo scatter_slices_info(const Options &options)
{
    return with_scatter_options(ScatterSlicesInfo(options.axis), options).batch_dims(options.batch_dims);
}

ScatterElementsInfo scatter_elements_info(const Options &options)
{
    return with_scatter_options(ScatterElementsInfo(options.axis), options);
}

ScatterNDInfo scatter_nd_info(const Options &options)
{
    return with_scatter_options(ScatterNDInfo(), options);
}

TopKInfo top_k_info(const Options &options)
{
    return TopKInfo(options.k)
        .axis(options.axis)
        .row_major(options.row_major)
        .largest(options.largest)
        .index_type(options.index_type);
}

} // namespace validation
