#include "tests/validation/framework/Case.h"

#include "arm_compute/core/utils/DataTypeUtils.h"

namespace validation {
namespace {

Case make(Operator op, const Shape &src, const Shape &indices, int axis, int batch_dims)
{
    Case test;
    test.op         = op;
    test.src        = src;
    test.indices    = indices;
    test.axis       = axis;
    test.batch_dims = batch_dims;
    return test;
}

Layout writable(Layout layout)
{
    return layout >= Layout::SameInRow ? Layout::Dense : layout;
}

template <typename Enum>
const char *word(Enum value, std::initializer_list<const char *> words)
{
    return words.begin()[static_cast<size_t>(value)];
}

/// Words that are joined with spaces.
struct Line
{
    void add(const char *name, const char *value = "") { ((text += ' ') += name) += value; }
    void add(const char *name, int64_t number) { add(name, std::to_string(number).c_str()); }

    void add(const char *name, Layout layout)
    {
        if (layout != Layout::Dense)
            add(name, word(layout, {"", "padded", "strided", "transposed", "unaligned", "sub-tensor", "spread", "vast",
                                    "same-in-row", "same-rows", "same-batches"}));
    }

    void add_if(bool condition, const char *name)
    {
        if (condition)
            add(name);
    }

    std::string text;
};

} // namespace

Case gather(const Shape &src, const Shape &indices, int axis, int batch_dims)
{
    return make(Operator::Gather, src, indices, axis, batch_dims);
}

Case gather_elements(const Shape &src, const Shape &indices, int axis)
{
    return make(Operator::GatherElements, src, indices, axis, 0);
}

Case gather_nd(const Shape &src, const Shape &indices, int batch_dims)
{
    return make(Operator::GatherND, src, indices, 0, batch_dims);
}

Case scatter_slices(const Shape &src, const Shape &indices, int axis, int batch_dims)
{
    return make(Operator::ScatterSlices, src, indices, axis, batch_dims);
}

Case scatter_elements(const Shape &src, const Shape &indices, int axis)
{
    return make(Operator::ScatterElements, src, indices, axis, 0);
}

Case scatter_nd(const Shape &src, const Shape &indices)
{
    return make(Operator::ScatterND, src, indices, 0, 0);
}

Case top_k(const Shape &src, size_t k, int axis)
{
    Case test = make(Operator::TopK, src, src.with(axis, k), axis, 0);
    test.k    = static_cast<int64_t>(k);
    return test;
}

Shape Case::stream_shape() const
{
    if (has_slices())
        return src.part(0, axis) + indices.from(batch_dims) + src.from(axis + 1);
    if (has_tuples())
        return indices.part(0, indices.rank() - 1) + src.from(batch_dims + indices.back());
    return indices;
}

Case Case::legalised() const
{
    Case test       = *this;
    test.dst_layout = writable(dst_layout);
    if (op == Operator::TopK)
    {
        test.index_layout = writable(index_layout);
        test.index_type   = data_size_from_type(index_type) == 8 ? DataType::S64 : DataType::S32;
    }
    if (!is_scatter())
        test.start = Start::Copy;
    if (test.in_place())
        test.src_layout = test.dst_layout;
    if (function == ScatterFunction::Sub)
        test.include_self = true;
    if (is_data_type_quantized(type) && function != ScatterFunction::Max && function != ScatterFunction::Min)
        test.function = ScatterFunction::Update;
    if (acl_adaptor)
    {
        test.policy       = OutOfRange::Ignore;
        test.negatives    = false;
        test.include_self = true;
        test.wide_sums    = false;
    }
    return test;
}

bool repeats(Layout layout, size_t dim, size_t rank)
{
    return (layout == Layout::SameInRow && dim + 1 == rank) || (layout == Layout::SameRows && dim + 1 < rank) ||
           (layout == Layout::SameBatches && dim == 0);
}

const char *name_of(Operator op)
{
    return word(op, {"Gather", "GatherElements", "GatherND", "ScatterSlices", "ScatterElements", "ScatterND", "TopK"});
}

std::string text_of(const Shape &shape)
{
    std::string text = "[";
    for (size_t dim = 0; dim < shape.rank(); ++dim)
        (text += dim == 0 ? "" : ", ") += std::to_string(shape[dim]);
    return text += ']';
}

std::string text_of(const Case &test)
{
    Line line{name_of(test.op)};
    line.add(string_from_data_type(test.type).c_str(), text_of(test.src).c_str());
    line.add(string_from_data_type(test.index_type).c_str(), text_of(test.indices).c_str());
    if (!test.has_tuples())
        line.add("axis=", test.axis);
    if (test.batch_dims != 0)
        line.add("batch_dims=", test.batch_dims);
    if (test.is_scatter())
    {
        line.add(word(test.function, {"update", "add", "sub", "max", "min", "mul", "mean"}));
        line.add(word(test.start, {"copy", "in-place", "zeros", "zeros-in-place", "zeros-without-src"}));
        line.add_if(!test.include_self, "exclude-self");
        line.add_if(test.wide_sums, "wide-sums");
        line.add("updates=", test.updates_layout);
    }
    if (test.op == Operator::TopK)
    {
        line.add("k=", test.k);
        line.add_if(!test.largest, "smallest");
        line.add_if(!test.wants_values, "no-values");
    }
    else
    {
        line.add(word(test.policy, {"error", "ignore", "clamp", "wrap"}));
        line.add_if(!test.negatives, "no-negative");
        line.add("picks=", word(test.picks, {"uniform", "ends", "same", "few", "sorted", "runs", "distinct",
                                             "repeated-rows", "almost-repeated-rows"}));
        line.add("range=", word(test.range, {"valid", "negative", "one-bad", "wild"}));
    }
    line.add("values=",
             word(test.values, {"bits", "moderate", "special", "outliers", "tiny", "ties", "close", "ascending",
                                "descending", "equal", "mostly-lowest", "mostly-zero", "periodic"}));
    line.add("src=", test.src_layout);
    line.add("indices=", test.index_layout);
    line.add("dst=", test.dst_layout);
    line.add_if(test.acl_adaptor, "acl");
    line.add_if(test.threaded, "threaded");
    return line.text;
}

} // namespace validation
