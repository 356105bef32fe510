/* Runs every function of sheaf.h, on good arguments and bad. It prints the checks that fail, or "passed".
 * The argument is how often to repeat the small calls, for a leak checker. */

#include <pthread.h>
#include <sheaf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int failures;

static void check(int is_true, int line)
{
    if (!is_true)
        printf("line %d failed; the last error is \"%s\"\n", line, sheaf_last_error());
    failures += !is_true;
}

#define CHECK(condition) check(condition, __LINE__)
#define PASSES(call) CHECK((call) == SHEAF_OK)
#define FAILS(call, kind, words) CHECK((call) == (kind) && strstr(sheaf_last_error(), words) != NULL)
#define LIST(type, ...) ((type[]){__VA_ARGS__})
#define COUNT(...) ((int)(sizeof LIST(int64_t, __VA_ARGS__) / sizeof(int64_t)))
#define HOLDS(data, type, ...) CHECK(memcmp(data, LIST(type, __VA_ARGS__), sizeof LIST(type, __VA_ARGS__)) == 0)
#define TENSOR(data, code, bits, ...)                                                                                  \
    (&(DLTensor){data, {kDLCPU, 0}, COUNT(__VA_ARGS__), {code, bits, 1}, LIST(int64_t, __VA_ARGS__), NULL, 0})
#define F32(data, ...) TENSOR(data, kDLFloat, 32, __VA_ARGS__)
#define S32(data, ...) TENSOR(data, kDLInt, 32, __VA_ARGS__)
#define OPTIONS(name, ...) (&(sheaf_##name##_options){.size = sizeof(sheaf_##name##_options), __VA_ARGS__})
#define CONTEXT(...) (&(sheaf_context){.size = sizeof(sheaf_context), __VA_ARGS__})

/* Calls an operator's three functions on the same inputs. Inference must describe dst. */
#define RUN(name, options, dst, ...)                                                                                   \
    do                                                                                                                 \
    {                                                                                                                  \
        sheaf_shape shape;                                                                                             \
        size_t      bytes = SIZE_MAX;                                                                                  \
        PASSES(sheaf_##name##_infer(__VA_ARGS__, &shape, options));                                                    \
        CHECK(describes(&shape, dst));                                                                                 \
        PASSES(sheaf_##name##_workspace(__VA_ARGS__, dst, options, NULL, &bytes));                                     \
        CHECK(bytes != SIZE_MAX);                                                                                      \
        PASSES(sheaf_##name(__VA_ARGS__, dst, options, NULL));                                                         \
    } while (0)

static int describes(const sheaf_shape *shape, const DLTensor *tensor)
{
    size_t bytes = tensor->dtype.bits / 8;
    for (int axis = 0; axis < tensor->ndim; ++axis)
        bytes *= (size_t)tensor->shape[axis];
    return shape->ndim == tensor->ndim && shape->bytes == bytes &&
           !memcmp(&shape->dtype, &tensor->dtype, sizeof shape->dtype) &&
           !memcmp(shape->shape, tensor->shape, (size_t)shape->ndim * sizeof(int64_t));
}

static float table[] = {1, 2, 3, 4, 5, 6};
static float out[6];

static void gathers(void)
{
    const DLTensor *src = F32(table, 3, 2);
    RUN(gather, NULL, F32(out, 2, 2), src, S32(LIST(int32_t, -1, 0), 2));
    HOLDS(out, float, 5, 6, 1, 2);
    RUN(gather,
        OPTIONS(gather, .axis = 1, .batch_dims = 1, .out_of_range = SHEAF_OUT_OF_RANGE_IGNORE,
                .no_negative_indices = 1),
        F32(out, 3), src, S32(LIST(int32_t, 1, -1, 0), 3));
    HOLDS(out, float, 2, 0, 5);
    RUN(gather_elements, OPTIONS(gather_elements, .axis = 1, .out_of_range = SHEAF_OUT_OF_RANGE_CLAMP), F32(out, 2, 1),
        src, S32(LIST(int32_t, 8, 0), 2, 1));
    HOLDS(out, float, 2, 3);
    RUN(gather_nd, OPTIONS(gather_nd, .batch_dims = 1, .out_of_range = SHEAF_OUT_OF_RANGE_WRAP), F32(out, 3), src,
        S32(LIST(int32_t, 2, 3, 0), 3, 1));
    HOLDS(out, float, 1, 4, 5);

    const DLTensor transposed = {
        table, {kDLCUDAHost, 0}, 2, {kDLFloat, 32, 1}, LIST(int64_t, 2, 2), LIST(int64_t, 1, 2), 8};
    RUN(gather, NULL, F32(out, 1, 2), &transposed, S32(LIST(int32_t, 1), 1));
    HOLDS(out, float, 4, 6);

    enum
    {
        bool_code = 6
    };
    RUN(gather, NULL, TENSOR(out, bool_code, 8, 1), TENSOR(LIST(uint8_t, 0, 1), bool_code, 8, 2),
        S32(LIST(int32_t, 1), 1));
    HOLDS(out, uint8_t, 1);
    RUN(gather, NULL, F32(NULL, 0, 2), src, S32(NULL, 0));
}

static void scatters(void)
{
    const DLTensor *src = F32(table, 3, 2), *dst = F32(out, 3, 2);
    float           updates[] = {10, 20, 30};
    RUN(scatter_slices, OPTIONS(scatter_slices, .axis = 1, .batch_dims = 1, .reduction = SHEAF_REDUCTION_ADD), dst, src,
        F32(updates, 3), S32(LIST(int32_t, 1, 0, 1), 3));
    HOLDS(out, float, 1, 12, 23, 4, 5, 36);
    RUN(scatter_elements, OPTIONS(scatter_elements, .axis = 1, .reduction = SHEAF_REDUCTION_MEAN, .exclude_self = 1),
        dst, src, F32(updates, 1, 3), S32(LIST(int32_t, 1, 1, 0), 1, 3));
    HOLDS(out, float, 30, 15, 3, 4, 5, 6);
    RUN(scatter_nd, NULL, dst, dst, F32(updates, 1), S32(LIST(int32_t, 2, 1), 1, 2));
    HOLDS(out, float, 30, 15, 3, 4, 5, 10);
    FAILS(sheaf_scatter_nd(dst, F32(updates, 2), S32(LIST(int32_t, 0, 0, 3, 0), 2, 2), dst, NULL, NULL),
          SHEAF_INVALID_INDEX, "index 3 at position [1, 0]");
    HOLDS(out, float, 30, 15, 3, 4, 5, 10);
    PASSES(sheaf_scatter_nd(NULL, F32(updates, 1), S32(LIST(int32_t, 0, 1), 1, 2), dst,
                            OPTIONS(scatter_nd, .zero_initialization = 1), NULL));
    HOLDS(out, float, 0, 10, 0, 0, 0, 0);

    /* In float16, 2048 + 1 rounds back to 2048. */
    uint16_t        cell[] = {0x6800};
    const DLTensor *half   = TENSOR(cell, kDLFloat, 16, 1);
    RUN(scatter_elements, OPTIONS(scatter_elements, .reduction = SHEAF_REDUCTION_ADD, .wide_sums = 1), half, half,
        TENSOR(LIST(uint16_t, 0x3c00, 0x3c00), kDLFloat, 16, 2), S32(LIST(int32_t, 0, 0), 2));
    HOLDS(cell, uint16_t, 0x6801);
}

static void top_k(void)
{
    int64_t         positions[3];
    const DLTensor *src = F32(table, 3, 2), *values = F32(out, 1, 2), *indices = TENSOR(positions, kDLInt, 64, 1, 2);
    const sheaf_top_k_options *options = OPTIONS(top_k, .k = 1, .axis = 0, .smallest = 1);
    sheaf_shape                shapes[2];
    size_t                     bytes;
    PASSES(sheaf_top_k_infer(src, &shapes[0], &shapes[1], options));
    CHECK(describes(&shapes[0], values) && describes(&shapes[1], indices));
    PASSES(sheaf_top_k_workspace(src, values, indices, options, NULL, &bytes));
    PASSES(sheaf_top_k(src, values, indices, options, NULL));
    HOLDS(out, float, 1, 2);
    HOLDS(positions, int64_t, 0, 0);
    PASSES(sheaf_top_k(src, NULL, S32(positions, 3, 1), NULL, NULL));
    HOLDS(positions, int32_t, 1, 1, 1);
}

static void tables(void)
{
    const DLTensor *codes = TENSOR(LIST(uint8_t, 0x98, 0x7a), kDLUInt, 8, 2, 1), *last = S32(LIST(int32_t, 1), 1);
    RUN(gather_dequantize, OPTIONS(gather_dequantize, .format = SHEAF_FORMAT_U4, .block_size = 1, .zero_point = 8),
        F32(out, 1, 2), codes, F32(table, 2, 2), NULL, last);
    HOLDS(out, float, 6, -4);
    RUN(gather_dequantize, OPTIONS(gather_dequantize, .format = SHEAF_FORMAT_U4), F32(out, 1, 2), codes,
        F32(table, 2, 1), codes, last);
    HOLDS(out, float, 0, -6);

    int64_t         picks[4];
    const DLTensor *src = F32(table, 3, 2), *dst = F32(out, 2, 2), *winners = TENSOR(picks, kDLInt, 64, 2, 2);
    const DLTensor *indices = S32(LIST(int32_t, 0, 2, 1), 3), *offsets = S32(LIST(int32_t, 0, 2, 3), 3);
    PASSES(sheaf_gather_reduce(src, NULL, NULL, indices, offsets, F32(table, 3), dst, NULL, NULL, NULL));
    HOLDS(out, float, 11, 14, 9, 12);
    PASSES(
        sheaf_gather_reduce(src, NULL, NULL, S32(LIST(int32_t, 0, 1, 2, 2), 2, 2), NULL, NULL, dst, NULL, NULL, NULL));
    HOLDS(out, float, 4, 6, 10, 12);

    const DLTensor                    *ids = S32(LIST(int32_t, 1, 0, 1), 3);
    const sheaf_gather_reduce_options *options =
        OPTIONS(gather_reduce, .reduction = SHEAF_REDUCTION_MAX, .by_ids = 1, .segment_count = 2);
    sheaf_shape shapes[2];
    size_t      bytes;
    PASSES(sheaf_gather_reduce_infer(src, NULL, NULL, NULL, ids, NULL, &shapes[0], &shapes[1], options));
    CHECK(describes(&shapes[0], dst) && describes(&shapes[1], winners));
    PASSES(sheaf_gather_reduce_workspace(src, NULL, NULL, NULL, ids, NULL, dst, winners, options, NULL, &bytes));
    PASSES(sheaf_gather_reduce(src, NULL, NULL, NULL, ids, NULL, dst, winners, options, NULL));
    HOLDS(out, float, 3, 4, 5, 6);
    HOLDS(picks, int64_t, 1, 1, 2, 2);
    FAILS(sheaf_gather_reduce(src, NULL, NULL, NULL, ids, NULL, dst, NULL, OPTIONS(gather_reduce, .segment_count = 2),
                              NULL),
          SHEAF_INVALID_ARGUMENT, "by_ids");
}

static void bad_tensors(void)
{
    const DLTensor *src = F32(table, 3, 2), *indices = S32(LIST(int32_t, 1), 1), *dst = F32(out, 1, 2);
    FAILS(sheaf_gather(NULL, indices, dst, NULL, NULL), SHEAF_INVALID_ARGUMENT, "src is null");
    FAILS(sheaf_gather(src, NULL, dst, NULL, NULL), SHEAF_INVALID_ARGUMENT, "indices is null");
    FAILS(sheaf_gather(src, indices, NULL, NULL, NULL), SHEAF_INVALID_ARGUMENT, "dst is null");
    FAILS(sheaf_gather_infer(src, indices, NULL, NULL), SHEAF_INVALID_ARGUMENT, "dst is null");
    FAILS(sheaf_gather_workspace(src, indices, dst, NULL, NULL, NULL), SHEAF_INVALID_ARGUMENT, "bytes is null");
    FAILS(sheaf_scatter_nd(NULL, NULL, NULL, NULL, NULL, NULL), SHEAF_INVALID_ARGUMENT, "null");
    FAILS(sheaf_scatter_nd_infer(NULL, NULL, NULL, NULL, NULL), SHEAF_INVALID_ARGUMENT, "null");
    FAILS(sheaf_top_k(src, NULL, NULL, NULL, NULL), SHEAF_INVALID_ARGUMENT, "null");
    FAILS(sheaf_gather_dequantize(src, NULL, NULL, NULL, dst, NULL, NULL), SHEAF_INVALID_ARGUMENT, "null");
    FAILS(sheaf_gather_reduce(NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL), SHEAF_INVALID_ARGUMENT,
          "null");
    FAILS(sheaf_gather(F32(NULL, 3, 2), indices, dst, NULL, NULL), SHEAF_INVALID_MEMORY, "no memory for src");
    FAILS(sheaf_gather(src, indices, F32(table, 1, 2), NULL, NULL), SHEAF_INVALID_MEMORY, "overlaps");
    FAILS(sheaf_gather(src, F32(table, 1), dst, NULL, NULL), SHEAF_INVALID_TYPE, "integer type");
    FAILS(sheaf_gather(TENSOR(table, kDLComplex, 64, 3), indices, dst, NULL, NULL), SHEAF_INVALID_TYPE, "code 5");
    FAILS(sheaf_gather(F32(table, 1, 1, 1, 1, 1, 1, 1, 1, 1), indices, dst, NULL, NULL), SHEAF_INVALID_ARGUMENT,
          "rank is 9");

    DLTensor bad = *src;
    bad.strides  = LIST(int64_t, -2, 1);
    FAILS(sheaf_gather(&bad, indices, dst, NULL, NULL), SHEAF_INVALID_ARGUMENT, "in src, axis 0 has the stride -2");
    bad.shape = NULL;
    FAILS(sheaf_gather(&bad, indices, dst, NULL, NULL), SHEAF_INVALID_ARGUMENT, "shape is null");
    bad.device.device_type = kDLCUDA;
    FAILS(sheaf_gather(src, indices, &bad, NULL, NULL), SHEAF_UNSUPPORTED, "in dst, the memory is on device type 2");
}

static void options_of_other_releases(void)
{
    const DLTensor *src = F32(table, 3, 2), *indices = S32(LIST(int32_t, -1), 1), *dst = F32(out, 3, 1);
    struct
    {
        size_t  size;
        int64_t axis;
    } older = {sizeof older, 1};
    PASSES(sheaf_gather(src, indices, dst, (void *)&older, NULL));
    HOLDS(out, float, 2, 4, 6);

    struct
    {
        sheaf_gather_options known;
        int64_t              added;
    } newer = {{.size = sizeof newer, .axis = 1}, 0};
    PASSES(sheaf_gather(src, indices, dst, &newer.known, NULL));
    newer.added = 1;
    FAILS(sheaf_gather(src, indices, dst, &newer.known, NULL), SHEAF_UNSUPPORTED, "this release");
    newer.known.size = 0;
    FAILS(sheaf_gather(src, indices, dst, &newer.known, NULL), SHEAF_INVALID_ARGUMENT, "size of options is 0");
    newer.known.size = SIZE_MAX - 7;
    FAILS(sheaf_gather(src, indices, dst, &newer.known, NULL), SHEAF_INVALID_ARGUMENT, "sizeof");

    /* Cut to the width of C++'s types, these would be valid. */
    FAILS(sheaf_gather(src, indices, dst, OPTIONS(gather, .axis = 0x100000001), NULL), SHEAF_INVALID_ARGUMENT,
          "axis is 4294967297");
    FAILS(sheaf_gather(src, indices, dst, OPTIONS(gather, .axis = 1, .out_of_range = 256), NULL),
          SHEAF_INVALID_ARGUMENT, "out_of_range is 256");
}

static void run_backwards(void *calls, size_t tasks, sheaf_task task, void *state)
{
    ++*(int *)calls;
    while (tasks-- > 0)
        task(state, tasks);
}

static void contexts(void)
{
    enum
    {
        rows  = 4096,
        width = 256
    };
    static float   updates[rows][width], means[rows][width];
    static int32_t ids[rows];
    for (int n = 0; n < rows * width; ++n)
        updates[n / width][n % width] = (float)(ids[n / width] = n / width % 2) + 1;
    const DLTensor *stream = F32(updates, rows, width), *indices = S32(ids, rows), *cells = F32(means, rows, width);
    const sheaf_scatter_slices_options *mean =
        OPTIONS(scatter_slices, .reduction = SHEAF_REDUCTION_MEAN, .exclude_self = 1);

    int            calls = 0;
    sheaf_context *lent  = CONTEXT(.parallel_for = run_backwards, .host = &calls, .workers = 3);
    PASSES(sheaf_scatter_slices_workspace(cells, stream, indices, cells, mean, lent, &lent->workspace_bytes));
    lent->workspace = malloc(lent->workspace_bytes);
    PASSES(sheaf_scatter_slices(cells, stream, indices, cells, mean, lent));
    CHECK(means[0][0] == 1 && means[1][width - 1] == 2);
    lent->workspace_bytes = 1;
    FAILS(sheaf_scatter_slices(cells, stream, indices, cells, mean, lent), SHEAF_INVALID_MEMORY, "workspace");
    free(lent->workspace);
    lent->workspace = NULL;

    PASSES(sheaf_set_num_threads(3));
    const sheaf_context *both[] = {lent, CONTEXT(.use_pool = 1)};
    for (int n = 0; n < 2; ++n)
    {
        memset(updates, 0, sizeof updates);
        calls = 0;
        PASSES(sheaf_gather(cells, indices, stream, NULL, both[n]));
        CHECK(updates[0][0] == 1 && updates[rows - 1][width - 1] == 2 && (calls > 0) == (n == 0));
    }
    lent->use_pool = 1;
    FAILS(sheaf_gather(cells, indices, stream, NULL, lent), SHEAF_INVALID_ARGUMENT, "only one");
    FAILS(sheaf_gather(cells, indices, stream, NULL, &(sheaf_context){0}), SHEAF_INVALID_ARGUMENT, "size of context");
    FAILS(sheaf_set_num_threads(-1), SHEAF_INVALID_ARGUMENT, "count is -1");
}

static void *fail_on_another_thread(void *unused)
{
    CHECK(strcmp(sheaf_last_error(), "") == 0);
    FAILS(sheaf_set_num_threads(-2), SHEAF_INVALID_ARGUMENT, "count is -2");
    return unused;
}

int main(int argc, char **argv)
{
    for (long repeats = argc > 1 ? atol(argv[1]) : 1; repeats > 0 && failures == 0; --repeats)
    {
        gathers();
        scatters();
        top_k();
        tables();
        bad_tensors();
        options_of_other_releases();
    }
    contexts();

    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, fail_on_another_thread, NULL) == 0 && pthread_join(thread, NULL) == 0);
    CHECK(strstr(sheaf_last_error(), "count is -1") != NULL);

    char version[32];
    sprintf(version, "%d.%d.%d", SHEAF_VERSION_MAJOR, SHEAF_VERSION_MINOR, SHEAF_VERSION_PATCH);
    CHECK(strcmp(sheaf_version(), version) == 0);
    if (failures == 0)
        puts("passed");
    return 0;
}
