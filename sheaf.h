/* Sheaf for C99: gather, scatter and top-k on DLPack tensors in the CPU's memory.
 *
 * Shapes and axes are row-major, as in DLPack and NumPy. Each operator has three functions:
 *
 *   sheaf_NAME()            runs it. The caller allocates the outputs.
 *   sheaf_NAME_infer()      gives the type and shape of each output. It reads no tensor's memory.
 *   sheaf_NAME_workspace()  gives the bytes of workspace for that call with that context's threads. Nor does it.
 *
 * They return SHEAF_OK, or else the kind of error, and then sheaf_last_error() has the message. Any number of threads
 * may call them at once. They keep and free nothing of the caller's.
 *
 * Options and contexts start with their own size, so that later releases can add fields. A field that is 0 has its
 * default, and so has every field if the pointer is null:
 *
 *   sheaf_gather_options options = {.size = sizeof options, .axis = 1};
 *
 *   axis                 0 is the outermost dimension, and -1 the innermost.
 *   batch_dims           How many outermost dimensions src and indices share.
 *   out_of_range         A SHEAF_OUT_OF_RANGE_* value.
 *   no_negative_indices  If set, a negative index is out of range, and does not count from the end.
 *   reduction            A SHEAF_REDUCTION_* value.
 *   exclude_self         If set, a cell's first update replaces its old value.
 *   wide_sums            If set, sums and differences of 16-bit floats run in float32, and round once.
 *   zero_initialization  If set, dst starts as zeros, and src may be null except for inference.
 *   format               A SHEAF_FORMAT_* value.
 *   block_size           How many values of a row share one scale. The default is the whole row.
 *   zero_point           The code that means 0, for a table with scales but no zero_points.
 */
#ifndef SHEAF_H
#define SHEAF_H

#include "arm_compute/core/Version.h"

#include <dlpack/dlpack.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum
{
    SHEAF_OK               = 0,
    SHEAF_INVALID_ARGUMENT = 1, /* A shape, a stride, an option, or a pointer that must not be null. */
    SHEAF_INVALID_TYPE     = 2,
    SHEAF_INVALID_INDEX    = 3, /* A value in the indices, offsets or segment ids. */
    SHEAF_INVALID_MEMORY   = 4, /* Data is null, the workspace is too small, or an output overlaps another operand. */
    SHEAF_UNSUPPORTED      = 5, /* Memory on another device, or an option of a later release. */
    SHEAF_OTHER_ERROR      = 6  /* Such as a lack of memory. */
};

enum
{
    SHEAF_OUT_OF_RANGE_ERROR  = 0,
    SHEAF_OUT_OF_RANGE_IGNORE = 1, /* A gather gives zeros, and a scatter or a reduction skips it. */
    SHEAF_OUT_OF_RANGE_CLAMP  = 2,
    SHEAF_OUT_OF_RANGE_WRAP   = 3
};

enum
{
    SHEAF_REDUCTION_UPDATE = 0, /* The last update wins. For sheaf_gather_reduce(), 0 means a sum. */
    SHEAF_REDUCTION_ADD    = 1,
    SHEAF_REDUCTION_SUB    = 2,
    SHEAF_REDUCTION_MAX    = 3,
    SHEAF_REDUCTION_MIN    = 4,
    SHEAF_REDUCTION_MUL    = 5,
    SHEAF_REDUCTION_MEAN   = 6
};

/* A plain table holds float32, float16 or bfloat16. Any other is uint8, with one packed row to a row: GGUF's blocks,
 * FBGEMM's row-wise formats, or codes alone, which take scales and may take zero_points. */
enum
{
    SHEAF_FORMAT_PLAIN    = 0,
    SHEAF_FORMAT_Q4_0     = 1,
    SHEAF_FORMAT_Q4_1     = 2,
    SHEAF_FORMAT_Q5_0     = 3,
    SHEAF_FORMAT_Q5_1     = 4,
    SHEAF_FORMAT_Q8_0     = 5,
    SHEAF_FORMAT_Q2_K     = 6,
    SHEAF_FORMAT_Q3_K     = 7,
    SHEAF_FORMAT_Q4_K     = 8,
    SHEAF_FORMAT_Q5_K     = 9,
    SHEAF_FORMAT_Q6_K     = 10,
    SHEAF_FORMAT_ROWWISE8 = 11,
    SHEAF_FORMAT_ROWWISE4 = 12,
    SHEAF_FORMAT_U8       = 13,
    SHEAF_FORMAT_S8       = 14,
    SHEAF_FORMAT_U4       = 15,
    SHEAF_FORMAT_S4       = 16
};

/* What inference finds. A dense tensor of it is {malloc(bytes), {kDLCPU, 0}, ndim, dtype, shape, NULL, 0}. */
typedef struct
{
    DLDataType dtype;
    int32_t    ndim;
    int64_t    shape[8];
    size_t     bytes;
} sheaf_shape;

typedef void (*sheaf_task)(void *state, size_t number);

/* What a caller lends to a call. By default it runs on the caller's thread, and allocates any workspace it needs. */
typedef struct
{
    size_t size;

    /* If set, a large call shares its work with Sheaf's pool, and parallel_for must be null. */
    int64_t use_pool;

    /* Calls task(state, n) once for each n below `tasks`, in any order, at once or one by one, and returns when all are
     * done. `workers` is how many it can run at once. The result depends on neither. */
    void (*parallel_for)(void *host, size_t tasks, sheaf_task task, void *state);
    void   *host;
    int64_t workers;

    /* Scratch memory of any alignment and contents. Unless it is null, the call allocates nothing. */
    void  *workspace;
    size_t workspace_bytes;
} sheaf_context;

/* The library's version, such as "0.1.0". */
const char *sheaf_version(void);

/* The message of this thread's last failure, or "". It is valid until this thread's next failure. */
const char *sheaf_last_error(void);

/* Sets the threads of Sheaf's pool, the caller's included. The default, 0, is one for each processor. */
int sheaf_set_num_threads(int64_t count);

/* dst[b.., o.., i.., s..] = src[b.., o.., indices[b.., i..], s..] */
typedef struct
{
    size_t  size;
    int64_t axis;
    int64_t batch_dims;
    int64_t out_of_range;
    int64_t no_negative_indices;
} sheaf_gather_options;

int sheaf_gather(const DLTensor *src, const DLTensor *indices, const DLTensor *dst, const sheaf_gather_options *options,
                 const sheaf_context *context);
int sheaf_gather_infer(const DLTensor *src, const DLTensor *indices, sheaf_shape *dst,
                       const sheaf_gather_options *options);
int sheaf_gather_workspace(const DLTensor *src, const DLTensor *indices, const DLTensor *dst,
                           const sheaf_gather_options *options, const sheaf_context *context, size_t *bytes);

/* dst[p] = src[p with p[axis] = indices[p]] */
typedef struct
{
    size_t  size;
    int64_t axis;
    int64_t out_of_range;
    int64_t no_negative_indices;
} sheaf_gather_elements_options;

int sheaf_gather_elements(const DLTensor *src, const DLTensor *indices, const DLTensor *dst,
                          const sheaf_gather_elements_options *options, const sheaf_context *context);
int sheaf_gather_elements_infer(const DLTensor *src, const DLTensor *indices, sheaf_shape *dst,
                                const sheaf_gather_elements_options *options);
int sheaf_gather_elements_workspace(const DLTensor *src, const DLTensor *indices, const DLTensor *dst,
                                    const sheaf_gather_elements_options *options, const sheaf_context *context,
                                    size_t *bytes);

/* dst[b.., i.., s..] = src[b.., indices[b.., i.., :], s..] */
typedef struct
{
    size_t  size;
    int64_t batch_dims;
    int64_t out_of_range;
    int64_t no_negative_indices;
} sheaf_gather_nd_options;

int sheaf_gather_nd(const DLTensor *src, const DLTensor *indices, const DLTensor *dst,
                    const sheaf_gather_nd_options *options, const sheaf_context *context);
int sheaf_gather_nd_infer(const DLTensor *src, const DLTensor *indices, sheaf_shape *dst,
                          const sheaf_gather_nd_options *options);
int sheaf_gather_nd_workspace(const DLTensor *src, const DLTensor *indices, const DLTensor *dst,
                              const sheaf_gather_nd_options *options, const sheaf_context *context, size_t *bytes);

/* dst = src, then dst[b.., o.., indices[b.., i..], s..] op= updates[b.., o.., i.., s..]
 * Every scatter works in place if src and dst are the same tensor. A failure then leaves it untouched. */
typedef struct
{
    size_t  size;
    int64_t axis;
    int64_t batch_dims;
    int64_t out_of_range;
    int64_t no_negative_indices;
    int64_t reduction;
    int64_t exclude_self;
    int64_t wide_sums;
    int64_t zero_initialization;
} sheaf_scatter_slices_options;

int sheaf_scatter_slices(const DLTensor *src, const DLTensor *updates, const DLTensor *indices, const DLTensor *dst,
                         const sheaf_scatter_slices_options *options, const sheaf_context *context);
int sheaf_scatter_slices_infer(const DLTensor *src, const DLTensor *updates, const DLTensor *indices, sheaf_shape *dst,
                               const sheaf_scatter_slices_options *options);
int sheaf_scatter_slices_workspace(const DLTensor *src, const DLTensor *updates, const DLTensor *indices,
                                   const DLTensor *dst, const sheaf_scatter_slices_options *options,
                                   const sheaf_context *context, size_t *bytes);

/* dst = src, then dst[p with p[axis] = indices[p]] op= updates[p] */
typedef struct
{
    size_t  size;
    int64_t axis;
    int64_t out_of_range;
    int64_t no_negative_indices;
    int64_t reduction;
    int64_t exclude_self;
    int64_t wide_sums;
    int64_t zero_initialization;
} sheaf_scatter_elements_options;

int sheaf_scatter_elements(const DLTensor *src, const DLTensor *updates, const DLTensor *indices, const DLTensor *dst,
                           const sheaf_scatter_elements_options *options, const sheaf_context *context);
int sheaf_scatter_elements_infer(const DLTensor *src, const DLTensor *updates, const DLTensor *indices,
                                 sheaf_shape *dst, const sheaf_scatter_elements_options *options);
int sheaf_scatter_elements_workspace(const DLTensor *src, const DLTensor *updates, const DLTensor *indices,
                                     const DLTensor *dst, const sheaf_scatter_elements_options *options,
                                     const sheaf_context *context, size_t *bytes);

/* dst = src, then dst[indices[i.., :], s..] op= updates[i.., s..] */
typedef struct
{
    size_t  size;
    int64_t out_of_range;
    int64_t no_negative_indices;
    int64_t reduction;
    int64_t exclude_self;
    int64_t wide_sums;
    int64_t zero_initialization;
} sheaf_scatter_nd_options;

int sheaf_scatter_nd(const DLTensor *src, const DLTensor *updates, const DLTensor *indices, const DLTensor *dst,
                     const sheaf_scatter_nd_options *options, const sheaf_context *context);
int sheaf_scatter_nd_infer(const DLTensor *src, const DLTensor *updates, const DLTensor *indices, sheaf_shape *dst,
                           const sheaf_scatter_nd_options *options);
int sheaf_scatter_nd_workspace(const DLTensor *src, const DLTensor *updates, const DLTensor *indices,
                               const DLTensor *dst, const sheaf_scatter_nd_options *options,
                               const sheaf_context *context, size_t *bytes);

/* The k best along an axis, best first. Ties go to the lower index, and NaN is above everything.
 * values may be null. indices are int32 or int64, and inference gives int64. */
typedef struct
{
    size_t  size;
    int64_t k;        /* By default, as many as indices has room for. Inference needs it. */
    int64_t axis;     /* Usually -1, which is what null options mean. */
    int64_t smallest; /* If set, the smallest are the best. */
} sheaf_top_k_options;

int sheaf_top_k(const DLTensor *src, const DLTensor *values, const DLTensor *indices,
                const sheaf_top_k_options *options, const sheaf_context *context);
int sheaf_top_k_infer(const DLTensor *src, sheaf_shape *values, sheaf_shape *indices,
                      const sheaf_top_k_options *options);
int sheaf_top_k_workspace(const DLTensor *src, const DLTensor *values, const DLTensor *indices,
                          const sheaf_top_k_options *options, const sheaf_context *context, size_t *bytes);

/* dst[i.., :] = decode(table[indices[i..]])
 * scales and zero_points are null unless the format takes them. dst is float32, float16 or bfloat16. Inference gives
 * the type of a plain table, and otherwise float32. */
typedef struct
{
    size_t  size;
    int64_t format;
    int64_t block_size;
    int64_t zero_point;
    int64_t out_of_range;
    int64_t no_negative_indices;
} sheaf_gather_dequantize_options;

int sheaf_gather_dequantize(const DLTensor *table, const DLTensor *scales, const DLTensor *zero_points,
                            const DLTensor *indices, const DLTensor *dst,
                            const sheaf_gather_dequantize_options *options, const sheaf_context *context);
int sheaf_gather_dequantize_infer(const DLTensor *table, const DLTensor *scales, const DLTensor *zero_points,
                                  const DLTensor *indices, sheaf_shape *dst,
                                  const sheaf_gather_dequantize_options *options);
int sheaf_gather_dequantize_workspace(const DLTensor *table, const DLTensor *scales, const DLTensor *zero_points,
                                      const DLTensor *indices, const DLTensor *dst,
                                      const sheaf_gather_dequantize_options *options, const sheaf_context *context,
                                      size_t *bytes);

/* dst[s, :] = reduce(weights[e] * decode(table[indices[e]])) over the picks e of segment s
 * The table and dst are as above. With null indices, pick e is row e. weights are float32, or null.
 * With null segments, each row of the indices is a segment. Otherwise segments holds offsets, which rise from 0 to the
 * number of picks, or ids. winners is null, or gets the first pick that has each maximum or minimum, as int64. */
typedef struct
{
    size_t  size;
    int64_t format;
    int64_t block_size;
    int64_t zero_point;
    int64_t out_of_range;
    int64_t no_negative_indices;
    int64_t reduction; /* A sum, a mean, a maximum or a minimum. */
    int64_t by_ids;    /* If set, segments holds an id for each pick, in any order, below segment_count. */
    int64_t segment_count;
} sheaf_gather_reduce_options;

int sheaf_gather_reduce(const DLTensor *table, const DLTensor *scales, const DLTensor *zero_points,
                        const DLTensor *indices, const DLTensor *segments, const DLTensor *weights, const DLTensor *dst,
                        const DLTensor *winners, const sheaf_gather_reduce_options *options,
                        const sheaf_context *context);
int sheaf_gather_reduce_infer(const DLTensor *table, const DLTensor *scales, const DLTensor *zero_points,
                              const DLTensor *indices, const DLTensor *segments, const DLTensor *weights,
                              sheaf_shape *dst, sheaf_shape *winners, const sheaf_gather_reduce_options *options);
int sheaf_gather_reduce_workspace(const DLTensor *table, const DLTensor *scales, const DLTensor *zero_points,
                                  const DLTensor *indices, const DLTensor *segments, const DLTensor *weights,
                                  const DLTensor *dst, const DLTensor *winners,
                                  const sheaf_gather_reduce_options *options, const sheaf_context *context,
                                  size_t *bytes);

#ifdef __cplusplus
}
#endif

#endif
