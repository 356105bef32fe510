// The rules that the adaptors take from ACL. The datasets cover their results on shapes without outer ones.
#include "arm_compute/core/utils/misc/ShapeCalculator.h"
#include "arm_compute/runtime/NEON/functions/NEGather.h"
#include "tests/validation/fixtures/Call.h"
#include "tests/validation/framework/Suite.h"

namespace validation { namespace {

constexpr DataType s32 = DataType::S32;

Case adapted(Case test)
{
    test.acl_adaptor = true;
    test.type        = s32;
    return test;
}

BACKEND_TEST(on_library, "acl", "Gather drops outer ones, and gives zeros for a negative or large index")
{
    // Axis -1 is the outermost of the two dimensions that are left.
    Call call(backend, adapted(gather({1, 3, 2}, {1, 4}, -1)));
    check_message(call.configure(), "");
    CHECK(call.tensor(dst_slot)->info()->tensor_shape() == TensorShape(2, 4));
    call.allocate().write(src_slot, Array({6}, s32, {1, 2, 3, 4, 5, 6}));
    call.write(index_slot, Array({4}, s32, {2, -1, 3, 0}));
    check_message(call.run(), "");
    CHECK(call.holds(dst_slot, Array({8}, s32, {5, 6, 0, 0, 0, 0, 1, 2})));

    check_message(call.with(dst_slot, {1, 1, 4, 2}, s32).validate(), "");
}

BACKEND_TEST(on_library, "acl", "Scatter takes a single tuple, and skips one with a negative or large component")
{
    Call call(backend, adapted(scatter_nd({1, 2, 3}, {1, 2})));
    check_message(call.with(updates_slot, {1}, s32).with(&Options::function, ScatterFunction::Sub).configure(), "");
    call.allocate().write(updates_slot, Array({1}, s32, {7}));
    call.write(index_slot, Array({2}, s32, {1, 0}));
    check_message(call.run(), "");
    CHECK(call.holds(dst_slot, Array({6}, s32, {0, 0, 0, -7, 0, 0})));
    for (const int64_t column : {-1, 3})
    {
        call.write(index_slot, Array({2}, s32, {0, column}));
        check_message(call.run(), "");
        CHECK(call.holds(dst_slot, Array({6}, s32)));
    }
}

BACKEND_TEST(on_library, "acl", "an output may count its outer ones, whatever the inputs do")
{
    const auto keeping_ones = [](TensorShape shape) { return TensorInfo(shape.set(2, 1, false), 1, s32); };

    Call gathers(backend, adapted(gather({3, 2}, {4}, 1)));
    check_message(gathers.with(dst_slot, keeping_ones({2, 4})).configure(), "");
    Call scatters(backend, adapted(scatter_nd({2, 3}, {4, 2})));
    check_message(scatters.with(updates_slot, {4}, s32).with(dst_slot, keeping_ones({3, 2})).configure(), "");
}

template <typename Options, typename = void>
constexpr bool is_taken = false;
template <typename Options>
constexpr bool
    is_taken<Options, decltype(void(NEGather::validate(nullptr, nullptr, nullptr, std::declval<Options>())))> = true;

static_assert(is_taken<GatherInfo> && is_taken<int> && is_taken<size_t>);
static_assert(!is_taken<decltype(GatherInfo().negative_indices())>, "a getter's result must not pass for an axis");

TEST_CASE("compute_gather_shape() follows ACL's ranks" * doctest::test_suite("cpu/acl"))
{
    using misc::shape_calculator::compute_gather_shape;
    CHECK(compute_gather_shape({2, 6}, {4, 9}, 1) == TensorShape(2, 4, 9));
    CHECK(compute_gather_shape({5, 3, 4}, {2, 1}, 1) == TensorShape(5, 2, 4));
    CHECK_THROWS_WITH(compute_gather_shape({5, 1}, {2}, 1),
                      "Gather: axis is 1, but src has rank 1, so it must be from -1 to 0");
}

}} // namespace validation
