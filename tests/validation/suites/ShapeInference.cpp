#include "arm_compute/core/ShapeInference.h"

#include "tests/validation/backends/FunctionBackend.h"
#include "tests/validation/datasets/Dataset.h"
#include "tests/validation/fixtures/Call.h"

namespace validation { namespace {

constexpr int64_t unknown = PartialShape::unknown;

/// The inputs of a call, and after infer() its outputs.
struct Node
{
    std::string infer(const Options &options)
    {
        switch (options.op)
        {
        case Operator::Gather: return infer_gather(src, indices, dst, gather_info(options)).error_description();
        case Operator::GatherElements:
            return infer_gather_elements(src, indices, dst, gather_elements_info(options)).error_description();
        case Operator::GatherND: return infer_gather_nd(src, indices, dst, gather_nd_info(options)).error_description();
        case Operator::ScatterSlices:
            return infer_scatter_slices(src, updates, indices, dst, scatter_slices_info(options)).error_description();
        case Operator::ScatterElements:
            return infer_scatter_elements(src, updates, indices, dst, scatter_elements_info(options))
                .error_description();
        case Operator::ScatterND:
            return infer_scatter_nd(src, updates, indices, dst, scatter_nd_info(options)).error_description();
        default: return infer_top_k(src, dst, indices, top_k_info(options)).error_description();
        }
    }

    PartialInfo src     = {};
    PartialInfo indices = {};
    PartialInfo updates = {};
    PartialInfo dst     = {};
};

PartialInfo known(const ITensor *tensor)
{
    return tensor == nullptr ? PartialInfo() : PartialInfo{tensor->info()->tensor_shape(), tensor->info()->data_type()};
}

PartialInfo partly_hidden(const PartialInfo &info, Random &random)
{
    std::vector<int64_t> extents = info.shape.extents();
    for (int64_t &extent : extents)
        extent = random.one_in(3) ? unknown : extent;
    return {random.one_in(5) || !info.shape.has_rank() ? PartialShape() : PartialShape::from_extents(extents),
            random.one_in(5) ? DataType::UNKNOWN : info.data_type};
}

/// Whether all that `partial` says is true of `whole`.
bool agrees(const PartialInfo &partial, const PartialInfo &whole)
{
    bool same = !partial.shape.has_rank() || partial.shape.rank() == whole.shape.rank();
    for (size_t dim = 0; same && dim < partial.shape.rank(); ++dim)
        same = partial.shape[dim] == unknown || partial.shape[dim] == whole.shape[dim];
    return same && (partial.data_type == DataType::UNKNOWN || partial.data_type == whole.data_type);
}

BACKEND_TEST(on_cpu, "inference", "inference agrees with validate(), and never contradicts it when facts are hidden")
{
    Random random = random_for_test();
    for (size_t trial = 0; trial < trials(2000); ++trial)
    {
        Mutant mutant  = random_mutant(random.among(operators), random);
        Case  &test    = mutant.test;
        test.row_major = !random.one_in(4);
        Call call(backend, test);
        if (test.is_scatter())
            call.with(updates_slot, mutant.updates, mutant.updates_type);
        INFO(doctest::String(text_of(test).c_str()), ", updates ", doctest::String(text_of(mutant.updates).c_str()));

        const Node        inputs{known(call.tensor(src_slot)), known(call.tensor(index_slot)),
                          known(call.tensor(updates_slot))};
        Node              whole   = inputs;
        const std::string refusal = whole.infer(test);
        check_message(refusal, call.configure().c_str());
        if (!refusal.empty())
        {
            CHECK_FALSE(whole.dst.shape.has_rank());
            continue;
        }
        CHECK(
            (agrees(known(call.tensor(dst_slot)), whole.dst) && agrees(known(call.tensor(index_slot)), whole.indices)));

        for (int hiding = 0; hiding < 4; ++hiding)
        {
            Node node{partly_hidden(inputs.src, random), partly_hidden(inputs.indices, random),
                      partly_hidden(inputs.updates, random)};
            check_message(node.infer(test), "");
            CHECK((agrees(node.dst, whole.dst) && agrees(node.indices, whole.indices)));
        }
    }
}

/// Row-major. No extents stand for an unknown rank.
PartialInfo partial(List<int64_t> extents, DataType type = DataType::UNKNOWN)
{
    return {extents.size() == 0 ? PartialShape() : PartialShape::from_row_major(extents), type};
}

/// Checks the inferred shape as text, such as "2 ? 3", or else the refusal.
void check_inferred(Operator op, int axis, int batch_dims, List<List<int64_t>> inputs, const char *expected,
                    int line = __builtin_LINE())
{
    Options options;
    options.op         = op;
    options.axis       = axis;
    options.batch_dims = batch_dims;
    options.k          = 5;
    const auto input   = [&](size_t slot)
    { return slot < inputs.size() ? partial(inputs.begin()[slot]) : PartialInfo(); };
    Node        node{input(src_slot), input(index_slot), input(updates_slot)};
    std::string text = node.infer(options);
    for (const int64_t extent : node.dst.shape.to_row_major())
        (text += text.empty() ? "" : " ") += extent == unknown ? "?" : std::to_string(extent);
    check_message(text.empty() && !node.dst.shape.has_rank() ? "unknown" : text, expected, __FILE__, line);
}

TEST_CASE("inference keeps what is known" * doctest::test_suite("cpu/inference"))
{
    check_inferred(Operator::Gather, 1, 0, {{2, unknown, 3}, {unknown, 4}}, "2 ? 4 3");
    check_inferred(Operator::Gather, 1, 1, {{unknown, 9, 3}, {2, 5}}, "2 5 3");
    check_inferred(Operator::Gather, 0, 0, {{9, 3}, {}}, "unknown");
    check_inferred(Operator::GatherElements, 0, 0, {{}, {7, unknown}}, "7 ?");
    check_inferred(Operator::GatherElements, 0, 0, {{7, 3}, {}}, "? ?");
    check_inferred(Operator::GatherND, 0, 1, {{2, unknown, 6}, {unknown, 4, 1}}, "2 4 6");
    check_inferred(Operator::GatherND, 0, 0, {{2, 6}, {4, unknown}}, "unknown");
    check_inferred(Operator::ScatterElements, 0, 0, {{}, {}, {4, 2}}, "? ?");
    check_inferred(Operator::ScatterND, 0, 0, {{9, unknown}, {4, unknown}, {4, 6}}, "9 6");
    check_inferred(Operator::ScatterND, 0, 0, {{}, {4, 2}, {4, 6}}, "? ? 6");
    check_inferred(Operator::TopK, -1, 0, {{unknown, unknown}}, "? 5");
    check_inferred(Operator::TopK, 0, 0, {{}}, "unknown");

    Node typed{partial({}), partial({}), partial({}, DataType::F16)};
    check_message(typed.infer(scatter_nd({}, {})), "");
    CHECK(typed.dst.data_type == DataType::F16);
}

TEST_CASE("TopK is inferred without its k" * doctest::test_suite("cpu/inference"))
{
    PartialInfo values;
    PartialInfo indices;
    const auto  info = TopKInfo(99).axis(1).row_major();
    CHECK(bool(infer_top_k_without_k(partial({2, 9}), values, indices, info)));
    CHECK(values.shape == partial({2, unknown}).shape);
    CHECK(indices.shape == values.shape);
    CHECK(bool(infer_top_k_without_k(partial({2, 0}), values, indices, info)));
    CHECK(values.shape == partial({2, 0}).shape);
    CHECK(!infer_top_k_without_k(partial({2}), values, indices, info));
}

TEST_CASE("inference refuses what is certainly wrong" * doctest::test_suite("cpu/inference"))
{
    check_inferred(Operator::Gather, 8, 0, {{}, {}}, "Gather: axis is 8, but the highest rank is 8");
    check_inferred(Operator::GatherElements, -9, 0, {{}, {}}, "GatherElements: axis is -9, but the highest rank is 8");
    check_inferred(Operator::TopK, 9, 0, {{}}, "TopK: axis is 9, but the highest rank is 8");
    check_inferred(Operator::Gather, 2, 0, {{unknown, unknown}, {}},
                   "Gather: axis is 2, but src has rank 2, so it must be from -2 to 1");
    check_inferred(Operator::Gather, 0, 0, {{1, 1, 1, 1, 1, 1, 1, 1, 1}, {}},
                   "Gather: the rank of src is 9, but the highest is 8");
    check_inferred(Operator::Gather, 0, 0, {{3, -2}, {}},
                   "Gather: the shape of src is [3, -2], but no extent may be negative");
    check_inferred(Operator::GatherElements, 0, 0, {{unknown, 2}, {unknown, 3}},
                   "GatherElements: indices have extent 3 in dimension 1, but src has only 2");
    check_inferred(
        Operator::GatherND, 0, 0, {{}, {unknown, 9}},
        "GatherND: indices hold tuples of length 9, but src has no more than 8 dimensions for them to address");
    check_inferred(Operator::ScatterElements, 0, 0, {{}, {2, unknown}, {3, 4}},
                   "ScatterElements: updates have shape [3, 4], but need [2, ?]");
    check_inferred(Operator::ScatterND, 0, 0, {{5}, {4, unknown}, {4, 2, 2}},
                   "ScatterND: updates have shape [4, 2, 2], which cannot go with indices of shape [4, ?]");
    check_inferred(Operator::TopK, 1, 0, {{unknown, 4}}, "TopK: k is 5, but src has only 4 elements along axis 1");
}

}} // namespace validation
