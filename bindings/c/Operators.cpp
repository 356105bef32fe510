// The functions of sheaf.h that name an operator.

#include "bindings/c/Call.h"
#include "bindings/c/Options.h"

namespace arm_compute { inline namespace sheaf { namespace c { namespace {
using Tensor = const DLTensor *;

template <typename Options, typename Action>
void gather(Tensor src, Tensor indices, Tensor dst, const Options *options, const Action &action)
{
    action(operator_of(options), view_of("src", src), view_of("indices", indices), view_of("dst", dst));
}

template <typename Options>
void infer_gather(Tensor src, Tensor indices, sheaf_shape *dst, const Options *options)
{
    op::TensorView result;
    operator_of(options).infer(view_of("src", src), view_of("indices", indices), result).throw_if_error();
    required("dst", dst) = shape_of(result, src);
}

template <typename Options, typename Action>
void scatter(Tensor src, Tensor updates, Tensor indices, Tensor dst, const Options *options, const Action &action)
{
    action(operator_of(options), view_of("src", src), view_of("updates", updates), view_of("indices", indices),
           view_of("dst", dst));
}

template <typename Options>
void infer_scatter(Tensor src, Tensor updates, Tensor indices, sheaf_shape *dst, const Options *options)
{
    op::TensorView result;
    operator_of(options)
        .infer(view_of("src", src), view_of("updates", updates), view_of("indices", indices), result)
        .throw_if_error();
    required("dst", dst) = shape_of(result, src);
}

template <typename Action>
void top_k(Tensor src, Tensor values, Tensor indices, const sheaf_top_k_options *options, const Action &action)
{
    const op::TensorView positions = view_of("indices", indices);
    action(operator_of(options, positions), view_of("src", src), view_of("values", values), positions);
}

void infer_top_k(Tensor src, sheaf_shape *values, sheaf_shape *indices, const sheaf_top_k_options *options)
{
    op::TensorView best;
    op::TensorView positions{nullptr, DataType::S64};
    operator_of(options, positions).infer(view_of("src", src), best, positions).throw_if_error();
    required("indices", indices) = shape_of(positions);
    if (values != nullptr)
        *values = shape_of(best, src);
}

op::TableView table_of(Tensor table, Tensor scales, Tensor zero_points)
{
    return {view_of("table", table), view_of("scales", scales), view_of("zero_points", zero_points)};
}

template <typename Action>
void gather_dequantize(Tensor table, Tensor scales, Tensor zero_points, Tensor indices, Tensor dst,
                       const sheaf_gather_dequantize_options *options, const Action &action)
{
    action(operator_of(options), table_of(table, scales, zero_points), view_of("indices", indices),
           view_of("dst", dst));
}

void infer_gather_dequantize(Tensor table, Tensor scales, Tensor zero_points, Tensor indices, sheaf_shape *dst,
                             const sheaf_gather_dequantize_options *options)
{
    op::TensorView result;
    operator_of(options)
        .infer(table_of(table, scales, zero_points), view_of("indices", indices), result)
        .throw_if_error();
    required("dst", dst) = shape_of(result);
}

template <typename Action>
void gather_reduce(Tensor table, Tensor scales, Tensor zero_points, Tensor indices, Tensor segments, Tensor weights,
                   Tensor dst, Tensor winners, const sheaf_gather_reduce_options *options, const Action &action)
{
    action(operator_of(options, segments != nullptr), table_of(table, scales, zero_points), view_of("indices", indices),
           view_of("segments", segments), view_of("weights", weights), view_of("dst", dst),
           view_of("winners", winners));
}

void infer_gather_reduce(Tensor table, Tensor scales, Tensor zero_points, Tensor indices, Tensor segments,
                         Tensor weights, sheaf_shape *dst, sheaf_shape *winners,
                         const sheaf_gather_reduce_options *options)
{
    op::TensorView result;
    op::TensorView picks;
    operator_of(options, segments != nullptr)
        .infer(table_of(table, scales, zero_points), view_of("indices", indices), view_of("segments", segments),
               view_of("weights", weights), result, winners != nullptr ? &picks : nullptr)
        .throw_if_error();
    required("dst", dst) = shape_of(result);
    if (winners != nullptr)
        *winners = shape_of(picks);
}
}}}} // namespace arm_compute::sheaf::c

using namespace arm_compute::c;

int sheaf_gather(const DLTensor *src, const DLTensor *indices, const DLTensor *dst, const sheaf_gather_options *options,
                 const sheaf_context *context)
{
    return guarded([&] { gather(src, indices, dst, options, Run{context}); });
}

int sheaf_gather_infer(const DLTensor *src, const DLTensor *indices, sheaf_shape *dst,
                       const sheaf_gather_options *options)
{
    return guarded([&] { infer_gather(src, indices, dst, options); });
}

int sheaf_gather_workspace(const DLTensor *src, const DLTensor *indices, const DLTensor *dst,
                           const sheaf_gather_options *options, const sheaf_context *context, size_t *bytes)
{
    return guarded([&] { gather(src, indices, dst, options, Measure{context, bytes}); });
}

int sheaf_gather_elements(const DLTensor *src, const DLTensor *indices, const DLTensor *dst,
                          const sheaf_gather_elements_options *options, const sheaf_context *context)
{
    return guarded([&] { gather(src, indices, dst, options, Run{context}); });
}

int sheaf_gather_elements_infer(const DLTensor *src, const DLTensor *indices, sheaf_shape *dst,
                                const sheaf_gather_elements_options *options)
{
    return guarded([&] { infer_gather(src, indices, dst, options); });
}

int sheaf_gather_elements_workspace(const DLTensor *src, const DLTensor *indices, const DLTensor *dst,
                                    const sheaf_gather_elements_options *options, const sheaf_context *context,
                                    size_t *bytes)
{
    return guarded([&] { gather(src, indices, dst, options, Measure{context, bytes}); });
}

int sheaf_gather_nd(const DLTensor *src, const DLTensor *indices, const DLTensor *dst,
                    const sheaf_gather_nd_options *options, const sheaf_context *context)
{
    return guarded([&] { gather(src, indices, dst, options, Run{context}); });
}

int sheaf_gather_nd_infer(const DLTensor *src, const DLTensor *indices, sheaf_shape *dst,
                          const sheaf_gather_nd_options *options)
{
    return guarded([&] { infer_gather(src, indices, dst, options); });
}

int sheaf_gather_nd_workspace(const DLTensor *src, const DLTensor *indices, const DLTensor *dst,
                              const sheaf_gather_nd_options *options, const sheaf_context *context, size_t *bytes)
{
    return guarded([&] { gather(src, indices, dst, options, Measure{context, bytes}); });
}

int sheaf_scatter_slices(const DLTensor *src, const DLTensor *updates, const DLTensor *indices, const DLTensor *dst,
                         const sheaf_scatter_slices_options *options, const sheaf_context *context)
{
    return guarded([&] { scatter(src, updates, indices, dst, options, Run{context}); });
}

int sheaf_scatter_slices_infer(const DLTensor *src, const DLTensor *updates, const DLTensor *indices, sheaf_shape *dst,
                               const sheaf_scatter_slices_options *options)
{
    return guarded([&] { infer_scatter(src, updates, indices, dst, options); });
}

int sheaf_scatter_slices_workspace(const DLTensor *src, const DLTensor *updates, const DLTensor *indices,
                                   const DLTensor *dst, const sheaf_scatter_slices_options *options,
                                   const sheaf_context *context, size_t *bytes)
{
    return guarded([&] { scatter(src, updates, indices, dst, options, Measure{context, bytes}); });
}

int sheaf_scatter_elements(const DLTensor *src, const DLTensor *updates, const DLTensor *indices, const DLTensor *dst,
                           const sheaf_scatter_elements_options *options, const sheaf_context *context)
{
    return guarded([&] { scatter(src, updates, indices, dst, options, Run{context}); });
}

int sheaf_scatter_elements_infer(const DLTensor *src, const DLTensor *updates, const DLTensor *indices,
                                 sheaf_shape *dst, const sheaf_scatter_elements_options *options)
{
    return guarded([&] { infer_scatter(src, updates, indices, dst, options); });
}

int sheaf_scatter_elements_workspace(const DLTensor *src, const DLTensor *updates, const DLTensor *indices,
                                     const DLTensor *dst, const sheaf_scatter_elements_options *options,
                                     const sheaf_context *context, size_t *bytes)
{
    return guarded([&] { scatter(src, updates, indices, dst, options, Measure{context, bytes}); });
}

int sheaf_scatter_nd(const DLTensor *src, const DLTensor *updates, const DLTensor *indices, const DLTensor *dst,
                     const sheaf_scatter_nd_options *options, const sheaf_context *context)
{
    return guarded([&] { scatter(src, updates, indices, dst, options, Run{context}); });
}

int sheaf_scatter_nd_infer(const DLTensor *src, const DLTensor *updates, const DLTensor *indices, sheaf_shape *dst,
                           const sheaf_scatter_nd_options *options)
{
    return guarded([&] { infer_scatter(src, updates, indices, dst, options); });
}

int sheaf_scatter_nd_workspace(const DLTensor *src, const DLTensor *updates, const DLTensor *indices,
                               const DLTensor *dst, const sheaf_scatter_nd_options *options,
                               const sheaf_context *context, size_t *bytes)
{
    return guarded([&] { scatter(src, updates, indices, dst, options, Measure{context, bytes}); });
}

int sheaf_top_k(const DLTensor *src, const DLTensor *values, const DLTensor *indices,
                const sheaf_top_k_options *options, const sheaf_context *context)
{
    return guarded([&] { top_k(src, values, indices, options, Run{context}); });
}

int sheaf_top_k_infer(const DLTensor *src, sheaf_shape *values, sheaf_shape *indices,
                      const sheaf_top_k_options *options)
{
    return guarded([&] { infer_top_k(src, values, indices, options); });
}

int sheaf_top_k_workspace(const DLTensor *src, const DLTensor *values, const DLTensor *indices,
                          const sheaf_top_k_options *options, const sheaf_context *context, size_t *bytes)
{
    return guarded([&] { top_k(src, values, indices, options, Measure{context, bytes}); });
}

int sheaf_gather_dequantize(const DLTensor *table, const DLTensor *scales, const DLTensor *zero_points,
                            const DLTensor *indices, const DLTensor *dst,
                            const sheaf_gather_dequantize_options *options, const sheaf_context *context)
{
    return guarded([&] { gather_dequantize(table, scales, zero_points, indices, dst, options, Run{context}); });
}

int sheaf_gather_dequantize_infer(const DLTensor *table, const DLTensor *scales, const DLTensor *zero_points,
                                  const DLTensor *indices, sheaf_shape *dst,
                                  const sheaf_gather_dequantize_options *options)
{
    return guarded([&] { infer_gather_dequantize(table, scales, zero_points, indices, dst, options); });
}

int sheaf_gather_dequantize_workspace(const DLTensor *table, const DLTensor *scales, const DLTensor *zero_points,
                                      const DLTensor *indices, const DLTensor *dst,
                                      const sheaf_gather_dequantize_options *options, const sheaf_context *context,
                                      size_t *bytes)
{
    return guarded([&]
                   { gather_dequantize(table, scales, zero_points, indices, dst, options, Measure{context, bytes}); });
}

int sheaf_gather_reduce(const DLTensor *table, const DLTensor *scales, const DLTensor *zero_points,
                        const DLTensor *indices, const DLTensor *segments, const DLTensor *weights, const DLTensor *dst,
                        const DLTensor *winners, const sheaf_gather_reduce_options *options,
                        const sheaf_context *context)
{
    return guarded(
        [&]
        {
            gather_reduce(table, scales, zero_points, indices, segments, weights, dst, winners, options, Run{context});
        });
}

int sheaf_gather_reduce_infer(const DLTensor *table, const DLTensor *scales, const DLTensor *zero_points,
                              const DLTensor *indices, const DLTensor *segments, const DLTensor *weights,
                              sheaf_shape *dst, sheaf_shape *winners, const sheaf_gather_reduce_options *options)
{
    return guarded(
        [&] { infer_gather_reduce(table, scales, zero_points, indices, segments, weights, dst, winners, options); });
}

int sheaf_gather_reduce_workspace(const DLTensor *table, const DLTensor *scales, const DLTensor *zero_points,
                                  const DLTensor *indices, const DLTensor *segments, const DLTensor *weights,
                                  const DLTensor *dst, const DLTensor *winners,
                                  const sheaf_gather_reduce_options *options, const sheaf_context *context,
                                  size_t *bytes)
{
    return guarded(
        [&]
        {
            gather_reduce(table, scales, zero_points, indices, segments, weights, dst, winners, options,
                          Measure{context, bytes});
        });
}
