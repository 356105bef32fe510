// The calls that Samsung ONE and Arm NN make of ACL to describe tensors and to run a gather, in their order.
#include "arm_compute/runtime/NEON/functions/NEGather.h"
#include "arm_compute/runtime/SubTensor.h"
#include "arm_compute/runtime/Tensor.h"
#include "tests/validation/fixtures/Call.h"
#include "tests/validation/framework/Suite.h"

namespace validation { namespace {

using namespace arm_compute;

/// ONE sets the count first, and then the extents from the outermost in, letting outer ones drop out.
TensorInfo described_by_one(const Shape &extents)
{
    TensorShape shape{};
    shape.set_num_dimensions(extents.rank());
    for (size_t axis = 0; axis < extents.rank(); ++axis)
        shape.set(extents.rank() - 1 - axis, extents[axis], true);
    TensorInfo info(shape, 1, DataType::S32, QuantizationInfo(0.F, 0));
    info.set_data_layout(DataLayout::NHWC);
    return info;
}

/// ONE writes through the reference that tensor_shape() returns, so the info does not hear of it.
void drop_outer_ones(const ITensor *tensor, size_t rank, bool drop)
{
    const_cast<TensorShape &>(tensor->info()->tensor_shape()).set(rank - 1, tensor->info()->dimension(rank - 1), drop);
}

BACKEND_TEST(on_library, "acl", "ONE counts outer ones only while it configures a gather")
{
    struct Lookup
    {
        Shape src, indices, dst;
        int   acl_axis;
        Array picks, wanted;
    };
    const auto numbers = [](std::initializer_list<int64_t> values)
    { return Array({values.size()}, DataType::S32, values); };
    for (const Lookup &lookup : {Lookup{{3, 2}, {1, 2}, {1, 2, 2}, 1, numbers({2, 0}), numbers({5, 6, 1, 2})},
                                 {{1, 3, 2}, {1}, {1, 1, 2}, 1, numbers({1}), numbers({3, 4})},
                                 {{1, 6}, {1, 1}, {1, 1, 6}, 1, numbers({0}), numbers({1, 2, 3, 4, 5, 6})}})
    {
        Case test        = gather(lookup.src, lookup.indices, lookup.acl_axis);
        test.acl_adaptor = true;
        Call call(backend, test);
        call.with(src_slot, described_by_one(lookup.src)).with(index_slot, described_by_one(lookup.indices));
        call.with(dst_slot, described_by_one(lookup.dst));
        const auto set_dropping = [&](bool drop)
        {
            drop_outer_ones(call.tensor(src_slot), lookup.src.rank(), drop);
            drop_outer_ones(call.tensor(index_slot), lookup.indices.rank(), drop);
        };

        set_dropping(false);
        check_message(call.configure(), "");
        set_dropping(true);

        call.allocate().write(src_slot, numbers({1, 2, 3, 4, 5, 6}));
        call.write(index_slot, lookup.picks);
        check_message(call.run(), "");
        CHECK(call.holds(dst_slot, lookup.wanted));
    }
}

/// Arm NN keeps every outer one, and gives a scalar one dimension.
TensorInfo described_by_arm_nn(const Shape &extents, DataType type, bool is_constant = false)
{
    TensorShape shape;
    for (size_t axis = 0; axis < extents.rank(); ++axis)
        shape.set(extents.rank() - 1 - axis, extents[axis], false);
    if (shape.num_dimensions() == 0)
        shape.set_num_dimensions(1);
    TensorInfo info(shape, 1, type, type == DataType::QASYMM8 ? QuantizationInfo(0.5F, 3) : QuantizationInfo());
    info.set_data_layout(DataLayout::NHWC);
    info.set_are_values_constant(is_constant);
    return info;
}

TEST_CASE("Arm NN validates, configures, then imports and copies rows" * doctest::test_suite("cpu/acl"))
{
    const TensorInfo table  = described_by_arm_nn({1, 3, 2}, DataType::QASYMM8, /*is_constant=*/true);
    const TensorInfo scalar = described_by_arm_nn({}, DataType::S32);
    const TensorInfo row    = described_by_arm_nn({1, 1, 2}, DataType::QASYMM8);
    CHECK(NEGather::validate(&table, &scalar, &row, 1).error_code() == ErrorCode::OK);
    CHECK(NEGather::validate(&table, &row, &row, 1).error_code() == ErrorCode::RUNTIME_ERROR);

    // The result is one input of a concatenation, and so a part of its output.
    Tensor src, indices, joined;
    src.allocator()->init(table);
    indices.allocator()->init(scalar);
    joined.allocator()->init(described_by_arm_nn({1, 2, 2}, DataType::QASYMM8));
    Coordinates origin;
    origin.set_num_dimensions(3);
    origin.set(1, 1);
    SubTensor dst(&joined, row.tensor_shape(), origin);
    NEGather  layer;
    layer.configure(&src, &indices, &dst, 1);
    CHECK((src.is_used() && src.info()->are_values_constant() && !dst.info()->is_dynamic()));
    CHECK(dst.info()->data_layout() == DataLayout::NHWC);
    CHECK(src.info()->strides_in_bytes().num_dimensions() == 3);

    src.allocator()->allocate();
    joined.allocator()->allocate();
    for (int y = 0; y < 3; ++y)
        std::fill_n(src.buffer() + src.info()->offset_element_in_bytes(Coordinates(0, y, 0, 0, 0)), 2, 10 + y);
    for (int32_t pick : {2, 0})
    {
        CHECK(bool(indices.allocator()->import_memory(&pick)));
        layer.run();
        CHECK(std::vector<int>(joined.buffer(), joined.buffer() + 4) == std::vector{0, 0, 10 + pick, 10 + pick});
    }
    src.mark_as_unused();
    CHECK(!src.is_used());
}

}} // namespace validation
