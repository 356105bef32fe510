#include "tests/validation/datasets/Dataset.h"

namespace validation {
namespace {

Shape disturbed(const Shape &shape, Random &random)
{
    const size_t dim = random.below(shape.rank());
    if (shape.rank() < MAX_DIMS && (shape.rank() == 0 || random.one_in(4)))
        return shape.part(0, dim) + Shape{random.between(1, 2)} + shape.from(dim);
    if (random.one_in(4))
        return shape.part(0, dim) + shape.from(dim + 1);
    return shape.with(dim, random.among<size_t>({0, 1, shape[dim] + 1}));
}

size_t small_extent(size_t rank, Random &random)
{
    return random.one_in(60) ? 0 : random.between(1, rank > 4 ? 3 : rank > 2 ? 6 : 20);
}

/// Each power of two is as likely as the next, and is often hit exactly or missed by one.
size_t large_extent(size_t /*rank*/, Random &random)
{
    const size_t power = size_t{2} << random.below(12);
    return random.one_in(2) ? random.between(power - 1, power + 1) : random.between(power, 2 * power);
}

Case shapes_of_rank(Operator op, size_t rank, size_t (*extent)(size_t rank, Random &), Random &random)
{
    const auto extents = [&](size_t count)
    {
        Shape shape = Shape::filled(count, 0);
        for (size_t dim = 0; dim < count; ++dim)
            shape[dim] = extent(rank, random);
        return shape;
    };
    const Shape  src  = extents(rank);
    const size_t axis = random.below(rank);

    if (op == Operator::TopK)
        return top_k(src, random.between(0, src[axis] > 20 && random.one_in(2) ? 20 : src[axis]), axis);
    if (op == Operator::Gather || op == Operator::ScatterSlices)
    {
        const size_t batch = random.one_in(2) ? random.between(0, axis) : 0;
        const size_t picks = random.below(rank > 6 ? MAX_DIMS + 2 - rank : 3);
        return (op == Operator::Gather ? gather : scatter_slices)(src, src.part(0, batch) + extents(picks), axis,
                                                                  batch);
    }
    if (op == Operator::GatherElements || op == Operator::ScatterElements)
    {
        Shape indices = src.with(axis, extents(1)[0]);
        for (size_t dim = 0; dim < rank; ++dim)
            if (indices[dim] > 1 && random.one_in(4))
                indices[dim] = random.between(1, indices[dim]);
        return (op == Operator::GatherElements ? gather_elements : scatter_elements)(src, indices, axis);
    }
    const size_t batch  = op == Operator::GatherND && random.one_in(2) ? random.below(rank) : 0;
    const size_t length = random.between(rank < 7 && random.one_in(10) ? 0 : 1, rank - batch);
    const Shape  indices =
        src.part(0, batch) + extents(random.below(rank > 6 ? MAX_DIMS + 1 - rank : 3)) + Shape{length};
    return op == Operator::GatherND ? gather_nd(src, indices, batch) : scatter_nd(src, indices);
}

} // namespace

Case random_shapes(Operator op, Random &random)
{
    return shapes_of_rank(op, random.between(1, random.one_in(4) ? MAX_DIMS : 4), small_extent, random);
}

Case random_large_shapes(Operator op, size_t most_elements, Random &random)
{
    const size_t rank = random.among({1, 2, 2, 2, 3, 3});
    for (;;)
    {
        const Case test = shapes_of_rank(op, rank, large_extent, random);
        if (test.src.product() <= most_elements && test.indices.product() <= most_elements &&
            test.stream_shape().product() <= most_elements)
            return test;
    }
}

Mutant random_mutant(Operator op, Random &random)
{
    Case test = random_shapes(op, random);
    test.type = random.among({DataType::F32, DataType::S32, DataType::QASYMM8});
    Mutant mutant{test, test.is_scatter() ? test.stream_shape() : Shape(), test.type};
    for (size_t changes = random.below(5); changes > 0; --changes)
    {
        const int step = random.among({-2, -1, 1, 2});
        switch (random.below(9))
        {
        case 0: mutant.test.src = disturbed(test.src, random); break;
        case 1:
        case 2: mutant.test.indices = disturbed(test.indices, random); break;
        case 3: mutant.updates = disturbed(mutant.updates, random); break;
        case 4: mutant.test.axis += step; break;
        case 5:
            mutant.test.batch_dims += step;
            mutant.test.k += step;
            break;
        case 6: mutant.test.index_type = random.among(plain_types); break;
        case 7: mutant.updates_type = random.among({DataType::F32, DataType::S32}); break;
        default:
            mutant.test.function     = random.among(functions);
            mutant.test.include_self = random.one_in(2);
            break;
        }
    }
    return mutant;
}

} // namespace validation
