// Which cell of src each element of a gather's dst, or of a scatter's updates, is paired with.
#include "tests/validation/reference/Reference.h"

namespace validation {
namespace {

__extension__ using Integer = __int128;

/// The position that an index stands for, or nowhere.
size_t position_of(Integer index, Integer extent, const Options &options)
{
    if (index < 0 && options.negatives)
        index += extent;
    if (index >= 0 && index < extent)
        return static_cast<size_t>(index);
    if (options.policy == OutOfRange::Clamp && extent != 0)
        return static_cast<size_t>(index < 0 ? 0 : extent - 1);
    if (options.policy == OutOfRange::Wrap && extent != 0)
        return static_cast<size_t>((index % extent + extent) % extent);
    return nowhere;
}

using Ordinals = std::vector<size_t>;

Ordinals positions_of(const Case &test, const Array &indices)
{
    Ordinals positions(indices.count());
    for (size_t ordinal = 0; ordinal < indices.count(); ++ordinal)
    {
        const uint64_t bits  = indices.format().widen(indices[ordinal]);
        const Integer  index = indices.format().is_signed ? Integer{static_cast<int64_t>(bits)} : Integer{bits};
        positions[ordinal]   = position_of(index, test.src[test.addressed_dimension(ordinal)], test);
    }
    return positions;
}

/// Pairs the next `length` elements with those of the `number`-th slice of src.
void add_slice(size_t *&cell, size_t number, size_t length)
{
    for (size_t s = 0; s < length; ++s)
        *cell++ = number == nowhere ? nowhere : number * length + s;
}

/// [b.., o.., i.., s..] is paired with src[b.., o.., indices[b.., i..], s..].
void pair_by_axis(const Case &test, const Ordinals &positions, size_t *cell)
{
    const size_t batches = test.src.part(0, test.batch_dims).product();
    const size_t outer   = test.src.part(test.batch_dims, test.axis).product();
    const size_t picks   = test.indices.from(test.batch_dims).product();
    const size_t slice   = test.src.from(test.axis + 1).product();
    for (size_t b = 0; b < batches; ++b)
        for (size_t o = 0; o < outer; ++o)
            for (size_t i = 0; i < picks; ++i)
            {
                const size_t at = positions[b * picks + i];
                add_slice(cell, at == nowhere ? nowhere : (b * outer + o) * test.src[test.axis] + at, slice);
            }
}

/// [p] is paired with src[p with p[axis] = indices[p]].
void pair_by_element(const Case &test, const Ordinals &positions, size_t *cell)
{
    Shape p = Shape::filled(test.indices.rank(), 0);
    for (const size_t at : positions)
    {
        const size_t own = p[test.axis];
        p[test.axis]     = at;
        *cell++          = at == nowhere ? nowhere : test.src.ordinal_of(p);
        p[test.axis]     = own;
        test.indices.advance(p);
    }
}

/// [b.., i.., s..] is paired with src[b.., indices[b.., i.., :], s..].
void pair_by_tuple(const Case &test, const Ordinals &positions, size_t *cell)
{
    const size_t length  = test.indices.back();
    const size_t batches = test.src.part(0, test.batch_dims).product();
    const size_t tuples  = test.indices.part(test.batch_dims, test.indices.rank() - 1).product();
    const size_t slice   = test.src.from(test.batch_dims + length).product();
    for (size_t b = 0; b < batches; ++b)
        for (size_t i = 0; i < tuples; ++i)
        {
            size_t number = b;
            for (size_t c = 0; c < length && number != nowhere; ++c)
            {
                const size_t at = positions[(b * tuples + i) * length + c];
                number          = at == nowhere ? nowhere : number * test.src[test.batch_dims + c] + at;
            }
            add_slice(cell, number, slice);
        }
}

} // namespace

Outputs reference(const Case &test, const Inputs &inputs)
{
    if (test.op == Operator::TopK)
        return reference_top_k(test, inputs.src);

    Outputs        outputs;
    const Ordinals positions = positions_of(test, inputs.indices);
    for (size_t ordinal = 0; ordinal < positions.size() && test.policy != OutOfRange::Ignore; ++ordinal)
        if (positions[ordinal] == nowhere)
        {
            outputs.first_bad = ordinal;
            return outputs;
        }

    Ordinals   cells(test.stream_shape().product());
    const auto pair = test.has_slices() ? pair_by_axis : test.has_tuples() ? pair_by_tuple : pair_by_element;
    pair(test, positions, cells.data());
    if (test.is_scatter())
        return reference_scatter(test, inputs, cells);

    outputs.dst = Array(test.dst_shape(), test.type);
    for (size_t ordinal = 0; ordinal < cells.size(); ++ordinal)
        outputs.dst.set(ordinal, cells[ordinal] == nowhere ? 0 : inputs.src[cells[ordinal]]);
    return outputs;
}

} // namespace validation
