// Add, Sub, Max and Min of 32-bit integers, whose result does not depend on the order. Pieces are single elements.

#define COMBINE_ATOMICALLY(space, cell, update, function, is_signed)                                                   \
    switch (function)                                                                                                  \
    {                                                                                                                  \
    case FUNCTION_ADD: atomic_add(cell, update); break;                                                                \
    case FUNCTION_SUB: atomic_sub(cell, update); break;                                                                \
    case FUNCTION_MAX: is_signed ? atomic_max((space int *)(cell), (int)(update)) : atomic_max(cell, update); break;   \
    default: is_signed ? atomic_min((space int *)(cell), (int)(update)) : atomic_min(cell, update); break;             \
    }

KERNEL combine_atomically(__constant IndexJob *job, SharedState state, Output table, Input indices, Input stream)
{
    if (!is_open(job->gate, state))
    {
        return;
    }
    FOR_EACH_STEP(at, &job->sweep, get_global_id(0))
    {
        const Offset target = locate(&job->indexing, indices + at.index, state);
        if (target != NOWHERE)
        {
            __global uint *cell   = (__global uint *)(table + (at.table + target));
            const uint     update = LOAD(uint, 4, stream + at.stream);
            COMBINE_ATOMICALLY(__global, cell, update, job->function, job->is_signed)
        }
    }
}

/// A histogram has many updates per cell, and all cores would queue for a few cache lines. So each work-group gathers
/// its share in a table of its own. It leaves alone the cells that this does not change, padding among them.
KERNEL combine_in_small_tables(__constant IndexJob *job, SharedState state, Output table, Input indices, Input stream)
{
    __local uint own[SMALL_TABLE];
    const uint   identity = identity_of(job->function, 32, job->is_signed, 0);
    const Offset origin   = job->sweep.origin.table;
    const Offset items    = is_open(job->gate, state) ? job->sweep.items : 0;
    for (uint cell = get_local_id(0); cell < job->cells; cell += GROUP)
    {
        own[cell] = identity;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (Offset item = get_global_id(0); item < items; item += get_global_size(0))
    {
        FOR_EACH_STEP(at, &job->sweep, item)
        {
            const Offset target = locate(&job->indexing, indices + at.index, state);
            if (target != NOWHERE)
            {
                __local uint *cell   = &own[(at.table + target - origin) / sizeof(uint)];
                const uint    update = LOAD(uint, 4, stream + at.stream);
                COMBINE_ATOMICALLY(__local, cell, update, job->function, job->is_signed)
            }
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    const uint merging = job->function == FUNCTION_SUB ? FUNCTION_ADD : job->function;
    for (uint cell = get_local_id(0); cell < job->cells; cell += GROUP)
    {
        if (own[cell] != identity)
        {
            COMBINE_ATOMICALLY(__global, (__global uint *)(table + origin) + cell, own[cell], merging, job->is_signed)
        }
    }
}
