/* The best two scores of each row, from C99. Build it with `cc from_c.c $(pkg-config --cflags --libs sheaf-c)`. */

#include <sheaf.h>
#include <stdio.h>
#include <stdlib.h>

static void check(int status)
{
    if (status != SHEAF_OK)
    {
        fprintf(stderr, "%s\n", sheaf_last_error());
        exit(EXIT_FAILURE);
    }
}

int main(void)
{
    float          scores[2][4] = {{1, 9, 4, 7}, {8, 2, 3, 5}};
    int64_t        shape[]      = {2, 4};
    const DLTensor src          = {scores, {kDLCPU, 0}, 2, {kDLFloat, 32, 1}, shape, NULL, 0};

    const sheaf_top_k_options options = {.size = sizeof options, .k = 2, .axis = -1};
    sheaf_shape               found;
    check(sheaf_top_k_infer(&src, NULL, &found, &options));

    int64_t            *best    = malloc(found.bytes);
    const DLTensor      indices = {best, {kDLCPU, 0}, found.ndim, found.dtype, found.shape, NULL, 0};
    const sheaf_context pool    = {.size = sizeof pool, .use_pool = 1};
    check(sheaf_top_k(&src, NULL, &indices, &options, &pool));

    printf("%d %d, %d %d\n", (int)best[0], (int)best[1], (int)best[2], (int)best[3]); /* 1 3, 0 3 */
    free(best);
    return 0;
}
