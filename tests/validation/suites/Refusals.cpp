// Each rule of validate(), with its message. Shapes are row-major unless a test turns that off.
#include "arm_compute/core/SubTensorInfo.h"
#include "tests/validation/fixtures/Call.h"
#include "tests/validation/framework/Suite.h"

namespace validation { namespace {

/// validate() gives the message, configure() throws it, and neither changes an output.
void refused(Call &call, const char *message, int line = __builtin_LINE())
{
    const auto     revision = [&](Slot slot) { return call.tensor(slot) ? call.tensor(slot)->info()->revision() : 0; };
    const uint64_t before   = revision(dst_slot) + revision(index_slot);
    check_message(call.validate(), message, __FILE__, line);
    check_message(call.configure(), message, __FILE__, line);
    CHECK(revision(dst_slot) + revision(index_slot) == before);
}

void refused(Call &&call, const char *message, int line = __builtin_LINE())
{
    refused(call, message, line);
}

Case some_gather()
{
    return gather({4, 5}, {3}, 0);
}

Case some_scatter()
{
    return scatter_elements({4, 5}, {2, 5}, 0);
}

Case some_top_k()
{
    return top_k({4, 5}, 2, 1);
}

TensorInfo quantized(const Shape &shape, const QuantizationInfo &quantization)
{
    return tensor_info(shape, DataType::QASYMM8).set_quantization_info(quantization);
}

BACKEND_TEST(on_library, "refusals", "operands that are missing or not set")
{
    refused(Call(backend, some_gather()).with(src_slot, nullptr),
            "Gather: the argument src is null, but must be a tensor");
    refused(Call(backend, some_gather()).with(index_slot, nullptr),
            "Gather: the argument indices is null, but must be a tensor");
    refused(Call(backend, some_gather()).with(dst_slot, nullptr),
            "Gather: the argument dst is null, but must be a tensor");
    refused(Call(backend, some_scatter()).with(src_slot, nullptr),
            "ScatterElements: the argument src is null, but must be a tensor");
    refused(Call(backend, some_scatter()).with(updates_slot, nullptr),
            "ScatterElements: the argument updates is null, but must be a tensor");
    refused(Call(backend, some_scatter())
                .with(src_slot, nullptr)
                .with(dst_slot, nullptr)
                .with(&Options::start, Start::Zeros),
            "ScatterElements: the argument dst is null, but must be a tensor");
    refused(Call(backend, some_top_k()).with(src_slot, nullptr),
            "TopK: the argument src is null, but must be a tensor");
    refused(Call(backend, some_top_k()).with(index_slot, nullptr),
            "TopK: the argument indices is null, but must be a tensor");

    refused(Call(backend, some_gather()).with(src_slot, TensorInfo()),
            "Gather: the info of src is not set, but an input needs a shape and a type");
    refused(Call(backend, some_gather()).with(index_slot, {3}, DataType::UNKNOWN),
            "Gather: the info of indices is not set, but an input needs a shape and a type");
    refused(Call(backend, some_scatter()).with(src_slot, nullptr).with(&Options::start, Start::Zeros),
            "ScatterElements: the info of dst is not set, but without src it must give the shape and the type");

    Call one_output(backend, some_top_k());
    one_output.with(src_slot, {4, 5}, DataType::S32).with(dst_slot, one_output.tensor(index_slot));
    refused(one_output, "TopK: values and indices are one tensor, but must be two");
}

BACKEND_TEST(on_library, "refusals", "types")
{
    refused(Call(backend, some_gather()).with(index_slot, {3}, DataType::F32),
            "Gather: indices have type F32, but need an integer type");
    refused(Call(backend, some_scatter()).with(index_slot, {2, 5}, DataType::QASYMM8),
            "ScatterElements: indices have type QASYMM8, but need an integer type");
    refused(Call(backend, some_gather()).with(src_slot, TensorInfo(TensorShape(5, 4), 3, DataType::U8)),
            "Gather: the number of channels of src is 3, but must be 1");
    refused(Call(backend, some_gather()).with(dst_slot, TensorInfo(TensorShape(5, 3), 2, DataType::F32)),
            "Gather: the number of channels of dst is 2, but must be 1");
    refused(Call(backend, some_gather()).with(dst_slot, {3, 5}, DataType::S32),
            "Gather: the type of dst is S32, but must be F32");
    refused(Call(backend, some_scatter()).with(updates_slot, {2, 5}, DataType::F16),
            "ScatterElements: updates have type F16, but need the type of src, F32");
    refused(Call(backend, some_top_k()).with(dst_slot, {4, 2}, DataType::F64),
            "TopK: the type of values is F64, but must be F32");
    refused(Call(backend, some_top_k()).with(&Options::index_type, DataType::U32),
            "TopK: indices have type U32, but need S32 or S64");
    refused(Call(backend, some_top_k())
                .with(&Options::index_type, DataType::UNKNOWN)
                .with(index_slot, {4, 2}, DataType::S16),
            "TopK: indices have type S16, but need S32 or S64");
    refused(Call(backend, some_top_k()).with(index_slot, {4, 2}, DataType::S64),
            "TopK: the type of indices is S64, but must be S32");
    refused(Call(backend, top_k({2147483649}, 1, 0)),
            "TopK: indices have type S32, but need S64 to address the 2147483649 elements along axis 0");
}

BACKEND_TEST(on_library, "refusals", "an output that is not set, but has memory")
{
    refused(Call(backend, some_gather()).allocate(),
            "Gather: the info of dst is not set, but it already has memory: allocate it after configure()");
}

BACKEND_TEST(on_library, "refusals", "sub-tensors that do not fit their parents")
{
    const TensorInfo    indices = tensor_info({3}, DataType::S32);
    TensorInfo          parent  = tensor_info({4, 5}, DataType::F32);
    SubTensorInfo       whole(&parent, parent.tensor_shape(), Coordinates());
    const SubTensorInfo src(&whole, TensorShape(5, 2), Coordinates());
    const SubTensorInfo dst(&parent, TensorShape(), Coordinates(0, 2));
    const auto          message = [&]
    { return backend.validate(some_gather(), {&src, &indices, nullptr, &dst}).error_description(); };
    check_message(message(),
                  "Gather: in the sub-tensor dst, extent 3 from 2 in dimension 1 does not fit the parent's 4");
    parent.set_tensor_shape(TensorShape(5, 3));
    check_message(message(),
                  "Gather: in the sub-tensor src, extent 4 from 0 in dimension 1 does not fit the parent's 3");
}

BACKEND_TEST(on_library, "refusals", "quantization")
{
    refused(Call(backend, some_gather())
                .with(src_slot, quantized({4, 5}, {0x1p-24F, 0}))
                .with(dst_slot, quantized({3, 5}, {0x1p-25F, 0})),
            "Gather: the quantization of dst has scale 2.98023224e-08 and offset 0, but must be that of src, scale "
            "5.96046448e-08 and offset 0");
    refused(Call(backend, some_gather())
                .with(src_slot, quantized({4, 5}, {1, 0}))
                .with(dst_slot, quantized({3, 5}, std::vector<float>{1, 2})),
            "Gather: the quantization of dst has 2 scales, but must be per tensor, not per channel");
    refused(Call(backend, some_gather()).with(src_slot, {4, 5}, DataType::QSYMM8_PER_CHANNEL),
            "Gather: the type of src is QSYMM8_PER_CHANNEL, but quantization must be per tensor, not per channel");
    refused(Call(backend, some_top_k()).with(src_slot, quantized({4, 5}, std::vector<float>{1, 2})),
            "TopK: the quantization of src has 2 scales, but must be per tensor, not per channel");
    refused(Call(backend, some_gather())
                .with(src_slot, quantized({4, 5}, {0.5F, 3}))
                .with(dst_slot, quantized({3, 5}, {0.25F, 3})),
            "Gather: the quantization of dst has scale 0.25 and offset 3, but must be that of src, scale 0.5 "
            "and offset 3");

    Case test = some_scatter();
    test.type = DataType::QASYMM8;
    refused(Call(backend, test).with(updates_slot, quantized({2, 5}, {0.5F, 4})),
            "ScatterElements: the quantization of updates has scale 0.5 and offset 4, but must be that of src, "
            "scale 0.5 and offset 3");
    refused(Call(backend, test).with(&Options::function, ScatterFunction::Add),
            "ScatterElements: function is Add, but the quantized type QASYMM8 takes only Update, Max and Min");
    refused(Call(backend, test).with(&Options::function, ScatterFunction::Mean),
            "ScatterElements: function is Mean, but the quantized type QASYMM8 takes only Update, Max and Min");
}

BACKEND_TEST(on_library, "refusals", "options")
{
    refused(Call(backend, some_gather()).with(&Options::policy, static_cast<OutOfRange>(4)), // NOLINT
            "Gather: out_of_range is 4, which is not a value of OutOfRange");
    refused(Call(backend, some_scatter()).with(&Options::function, static_cast<ScatterFunction>(7)), // NOLINT
            "ScatterElements: function is 7, which is not a value of ScatterFunction");
    refused(Call(backend, some_scatter())
                .with(&Options::function, ScatterFunction::Sub)
                .with(&Options::include_self, false),
            "ScatterElements: function is Sub, which needs include_self: without it there is nothing to subtract from");
    refused(Call(backend, some_top_k()).with(&Options::k, -1), "TopK: k is -1, but must not be negative");
    refused(Call(backend, some_top_k()).with(&Options::k, 6), "TopK: k is 6, but src has only 5 elements along axis 1");
}

BACKEND_TEST(on_library, "refusals", "axes and batches")
{
    refused(Call(backend, gather({}, {3}, 0)), "Gather: axis is 0, but src has rank 0 and needs at least rank 1");
    refused(Call(backend, gather({4, 5}, {3}, 2)), "Gather: axis is 2, but src has rank 2, so it must be from -2 to 1");
    refused(Call(backend, gather_elements({4, 5}, {4, 5}, -3)),
            "GatherElements: axis is -3, but src has rank 2, so it must be from -2 to 1");
    refused(Call(backend, some_scatter()).with(&Options::axis, INT32_MIN),
            "ScatterElements: axis is -2147483648, but src has rank 2, so it must be from -2 to 1");
    refused(Call(backend, some_top_k()).with(&Options::axis, 2),
            "TopK: axis is 2, but src has rank 2, so it must be from -2 to 1");

    refused(Call(backend, gather({4, 5, 6}, {4}, 2, 2)),
            "Gather: batch_dims is 2, but indices have rank 1, so it must be from -1 to 1");
    refused(Call(backend, gather({4, 5, 6}, {4}, 2, -2)),
            "Gather: batch_dims is -2, but indices have rank 1, so it must be from -1 to 1");
    refused(Call(backend, gather({4, 5}, {4, 3}, 0, 1)),
            "Gather: batch_dims is 1, but batch dimensions lie outside the axis, and src has only 0 outside axis 0");
    refused(Call(backend, gather({4, 5}, {1, 3}, 1, 1)),
            "Gather: indices have extent 1 in batch dimension 0, but src has 4");
    refused(Call(backend, gather_nd({4, 5}, {4, 1}, -1)), "GatherND: batch_dims is -1, but must not be negative");
    refused(Call(backend, gather_nd({4, 5}, {4, 1}, 2)),
            "GatherND: batch_dims is 2, but must be less than the rank of indices, 2");
    refused(Call(backend, gather_nd({4}, {4, 3, 1}, 2)), "GatherND: batch_dims is 2, but src has only rank 1");
    refused(Call(backend, gather_nd({4, 5, 6}, {4, 3, 1}, 2)),
            "GatherND: indices have extent 3 in batch dimension 1, but src has 5");
}

BACKEND_TEST(on_library, "refusals", "shapes")
{
    refused(Call(backend, gather(Shape::filled(5, 2), Shape::filled(5, 1), 0)),
            "Gather: src of rank 5 and indices of rank 5 need an output, or updates, of a rank above the highest, 8");
    refused(Call(backend, gather_elements({1, 5}, {5}, 0)),
            "GatherElements: indices have rank 1, but need the rank of src, 2");
    refused(Call(backend, gather_elements({2, 5}, {3, 5}, 1)),
            "GatherElements: indices have extent 3 in dimension 0, but src has only 2");
    refused(Call(backend, gather_elements({2, 5}, {3, 5}, 0)).with(&Options::row_major, false),
            "GatherElements: indices have extent 3 in dimension 1, but src has only 2");
    refused(Call(backend, scatter_elements({4, 5}, {2, 6}, 0)),
            "ScatterElements: indices have extent 6 in dimension 1, but src has only 5");
    refused(Call(backend, gather_nd({4, 5}, {})), "GatherND: indices have rank 0, but need a dimension for the tuples");
    refused(Call(backend, gather_nd({4, 5}, {4, 2}, 1)),
            "GatherND: indices hold tuples of length 2, but src has no more than 1 dimensions for them to address");
    refused(Call(backend, scatter_nd({4, 5}, {3, 3})),
            "ScatterND: indices hold tuples of length 3, but src has no more than 2 dimensions for them to address");
    refused(Call(backend, some_scatter()).with(updates_slot, {3, 5}),
            "ScatterElements: updates have shape [3, 5], but need [2, 5]");
    refused(Call(backend, scatter_nd({4, 5}, {3, 1})).with(updates_slot, {1, 3, 5}),
            "ScatterND: updates have shape [1, 3, 5], but need [3, 5]");

    refused(Call(backend, some_gather()).with(dst_slot, {5, 3}),
            "Gather: the shape of dst is [5, 3], but must be [3, 5]");
    refused(Call(backend, some_gather()).with(dst_slot, {1, 3, 5}),
            "Gather: the shape of dst is [1, 3, 5], but must be [3, 5]");
    refused(Call(backend, some_gather()).with(dst_slot, {0, 5}),
            "Gather: the shape of dst is [0, 5], but must be [3, 5]");
    refused(
        Call(backend, some_scatter()).with(dst_slot, {2, 5}).with(&Options::row_major, false).with(&Options::axis, 1),
        "ScatterElements: the shape of dst is (5, 2), but must be (5, 4)");
    refused(Call(backend, some_top_k()).with(dst_slot, {4, 3}),
            "TopK: the shape of values is [4, 3], but must be [4, 2]");
    refused(Call(backend, some_top_k()).with(index_slot, {8}, DataType::S32),
            "TopK: the shape of indices is [8], but must be [4, 2]");
}

BACKEND_TEST(on_library, "refusals", "sizes that overflow")
{
    constexpr size_t big = size_t{1} << 31U;
    refused(Call(backend, gather({big, big}, {3}, 0)),
            "Gather: the shape of src is [2147483648, 2147483648], whose size in bytes overflows 63 bits");
    refused(Call(backend, gather({0, big, big}, {3}, 1)),
            "Gather: the shape of src is [0, 2147483648, 2147483648], whose size in bytes overflows 63 bits");
    refused(Call(backend, gather({2, big}, {big}, 0)),
            "Gather: the shape of dst is [2147483648, 2147483648], whose size in bytes overflows 63 bits");
    refused(Call(backend, gather({SIZE_MAX}, {3}, 0)),
            "Gather: an extent of src is 18446744073709551615, which overflows 63 bits");
    refused(Call(backend, some_gather()).with(src_slot, strided({4, 5}, DataType::F32, {SIZE_MAX / 3, 4})),
            "Gather: the shape of src is [4, 5], whose size in bytes overflows 63 bits");
    refused(Call(backend, some_gather()).with(src_slot, strided({4, 5}, DataType::F32, {20, 4}, SIZE_MAX - 8)),
            "Gather: the shape of src is [4, 5], whose size in bytes overflows 63 bits");
}

BACKEND_TEST(on_library, "refusals", "outputs whose elements overlap")
{
    refused(Call(backend, some_gather()).with(dst_slot, strided({3, 5}, DataType::F32, {0, 4})),
            "Gather: the stride of dst in dimension 0 is 0 bytes, but an output needs at least 4, so that its elements "
            "do not overlap");
    refused(Call(backend, some_scatter()).with(dst_slot, strided({4, 5}, DataType::F32, {19, 4})),
            "ScatterElements: the stride of dst in dimension 0 is 19 bytes, but an output needs at least 20, so that "
            "its elements do not overlap");
    refused(Call(backend, some_top_k()).with(index_slot, strided({4, 2}, DataType::S32, {8, 2})),
            "TopK: the stride of indices in dimension 1 is 2 bytes, but an output needs at least 4, so that its "
            "elements do not overlap");
}

BACKEND_TEST(on_library, "refusals", "ACL's adaptors")
{
    const auto acl = [](Case test)
    {
        test.acl_adaptor = true;
        return test;
    };
    refused(Call(backend, acl(gather({1, 5}, {3}, 1))),
            "Gather: axis is 1, but src has rank 1, so it must be from -1 to 0");
    refused(Call(backend, acl(gather({4, 5}, {3}, 1))).with(dst_slot, {5, 3}),
            "Gather: the shape of dst is (3, 5), but must be (5, 3)");
    refused(Call(backend, acl(scatter_nd({4, 5}, {3, 1}))), "Scatter: updates have shape (1, 3), but need (5, 3)");
}

}} // namespace validation
