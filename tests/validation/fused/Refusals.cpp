// Each rule of GatherDequantize and GatherReduce, with its message.
#include "arm_compute/core/ShapeInference.h"
#include "tests/validation/fixtures/Call.h"
#include "tests/validation/framework/Suite.h"
#include "tests/validation/fused/Functions.h"

namespace validation { namespace {

constexpr auto U8 = DataType::U8, S32 = DataType::S32, F16 = DataType::F16, F32 = DataType::F32;

/// A call that a test describes by hand, which may well be wrong.
class FusedCall
{
public:
    /// A GatherDequantize of three rows from five.
    FusedCall(Backend &backend, TableFormat format, size_t row_bytes) : _backend(backend)
    {
        _test.format      = format;
        _test.output_type = DataType::UNKNOWN;
        with(the_table, {5, row_bytes}, U8).with(the_indices, {3}, S32).unset(the_dst);
    }

    /// A GatherReduce of six picks into three segments.
    FusedCall(Backend &backend, SegmentForm grouping) : FusedCall(backend, TableFormat::Plain, 0)
    {
        _test.reduces       = true;
        _test.function      = ScatterFunction::Add;
        _test.grouping      = grouping;
        _test.segment_count = 3;
        with(the_table, {5, 4}, F32).with(the_indices, grouping == SegmentForm::Rows ? Shape{3, 2} : Shape{6}, S32);
        if (grouping != SegmentForm::Rows)
            with(the_segments, {grouping == SegmentForm::Ids ? 6U : 4U}, S32);
    }

    FusedCall &with(FusedSlot slot, const Shape &shape, DataType type) { return with(slot, tensor_info(shape, type)); }
    FusedCall &unset(FusedSlot slot) { return with(slot, TensorInfo()); }
    FusedCall &without(FusedSlot slot) { return with(slot, nullptr); }
    FusedCall &sharing(FusedSlot slot, FusedSlot other) { return with(slot, _tensors[other]); }

    template <typename T, typename Owner>
    FusedCall &with(T Owner::*option, std::common_type_t<T> value)
    {
        _test.*option = value;
        return *this;
    }

    /// Checks that validate() and configure() both give this message, after the operator's name.
    void is_refused(const std::string &reason, const char *file = __builtin_FILE(), int line = __builtin_LINE())
    {
        const std::string message = (_test.reduces ? "GatherReduce: " : "GatherDequantize: ") + reason;
        check_message(fused_functions_of(_backend).validate(_test, _tensors).error_description(), message.c_str(), file,
                      line);
        CHECK_THROWS_WITH(fused_functions_of(_backend).configure(_test, _tensors), message.c_str());
    }

    /// Configures and allocates on the first call. Returns the error of a run on these values.
    std::string run(std::initializer_list<int64_t> indices, std::initializer_list<int64_t> segments)
    {
        if (_function == nullptr)
        {
            _function = fused_functions_of(_backend).configure(_test, _tensors);
            for (const auto &storage : _storage)
                if (storage != nullptr)
                    storage->provide(Placement::Allocated, true);
        }
        for (const auto &[slot, values] : {std::pair(the_indices, indices), std::pair(the_segments, segments)})
        {
            if (values.size() == 0)
                continue;
            std::memcpy(_storage[slot]->map(), Array({values.size()}, S32, values).address(0), 4 * values.size());
            _storage[slot]->unmap();
        }
        return error_of_run(_backend, *_function);
    }

private:
    FusedCall &with(FusedSlot slot, const TensorInfo &info)
    {
        _storage[slot] = _backend.make_storage(info);
        return with(slot, &_storage[slot]->tensor());
    }
    FusedCall &with(FusedSlot slot, ITensor *tensor)
    {
        _tensors[slot] = tensor;
        return *this;
    }

    Backend                   &_backend;
    FusedCase                  _test;
    std::unique_ptr<Storage>   _storage[fused_slots];
    FusedTensors               _tensors{};
    std::unique_ptr<IFunction> _function;
};

BACKEND_TEST(on_library, "fused", "a table that does not fit its format is refused")
{
    const auto q4_0 = [&] { return FusedCall(backend, TableFormat::Q4_0, 36); };
    FusedCall(backend, TableFormat::Q4_0, 40)
        .is_refused(
            "a row of table has 40 bytes, but format q4_0 needs a multiple of 18, the size of a block of 32 values");
    FusedCall(backend, TableFormat::Rowwise8, 7)
        .is_refused("a row of table has 7 bytes, but format rowwise8 needs 8 for its scale and bias alone");
    FusedCall(backend, TableFormat::Plain, 8)
        .is_refused("the type of table is U8, but without a format it must be F32, F16 or BFLOAT16");
    FusedCall(backend, static_cast<TableFormat>(17), 8).is_refused("format is 17, which is not a value of TableFormat");
    q4_0().with(the_table, {5, 36}, F32).is_refused("the type of table is F32, but format q4_0 needs U8");
    q4_0().with(the_table, {5, 2, 18}, U8).is_refused("the rank of table is 3, but must be 2");
    q4_0().without(the_table).is_refused("the argument table is null, but must be a tensor");
    q4_0().with(the_scales, {5, 2}, F32).is_refused("format q4_0 takes no scales: only u8, s8, u4 and s4 do");
    q4_0().with(&FusedCase::block_size, 32).is_refused("format q4_0 takes no block_size: only u8, s8, u4 and s4 do");
    q4_0().with(the_indices, {3}, F32).is_refused("indices have type F32, but need an integer type");
    q4_0().with(the_indices, Shape::filled(8, 1), S32).is_refused("the rank of dst is 9, but the highest is 8");
    q4_0().with(the_dst, {3, 36}, F32).is_refused("the shape of dst is [3, 36], but must be [3, 64]");
    q4_0().with(the_dst, {3, 64}, S32).is_refused("the type of dst is S32, but must be F32, F16 or BFLOAT16");
    q4_0()
        .with(the_dst, {3, 64}, F32)
        .with(&FusedCase::output_type, F16)
        .is_refused("the type of dst is F32, but must be F16");
}

BACKEND_TEST(on_library, "fused", "scales and zero points that do not fit the table are refused")
{
    const auto u4 = [&]
    {
        return std::move(
            FusedCall(backend, TableFormat::U4, 20).with(&FusedCase::block_size, 16).with(the_scales, {5, 3}, F16));
    };
    u4().without(the_scales).is_refused("the argument scales is null, but format u4 needs a tensor of scales");
    u4().with(the_scales, {5, 2}, F16)
        .is_refused("the shape of scales is [5, 2], but must be [5, 3]: each row has one scale for each block");
    u4().with(&FusedCase::block_size, 0)
        .is_refused("the shape of scales is [5, 3], but must be [5, 1]: without a block_size, each row has one scale");
    u4().with(the_scales, {5, 3}, DataType::F64).is_refused("the type of scales is F64, but must be F32 or F16");
    u4().with(&FusedCase::block_size, -1).is_refused("block_size is -1, but must not be negative");
    u4().with(&FusedCase::zero_point, 16).is_refused("zero_point is 16, but the codes of format u4 are in [0, 15]");
    u4().with(&FusedCase::format, TableFormat::S4)
        .with(&FusedCase::zero_point, 8)
        .is_refused("zero_point is 8, but the codes of format s4 are in [-8, 7]");
    u4().with(the_zero_points, {5, 3}, U8)
        .is_refused(
            "the shape of zero_points is [5, 3], but must be [5, 2]: each scale has one, packed like the codes");
    u4().with(the_zero_points, {5, 2}, S32).is_refused("the type of zero_points is S32, but format u4 needs U8");
    u4().with(the_zero_points, {5, 2}, U8)
        .with(&FusedCase::zero_point, 8)
        .is_refused("zero_point is 8, but there is a tensor of zero_points too");
}

BACKEND_TEST(on_library, "fused", "segments, weights and winners that do not fit the picks are refused")
{
    const auto     by   = [&](SegmentForm grouping) { return FusedCall(backend, grouping); };
    constexpr auto rows = SegmentForm::Rows, offsets = SegmentForm::Offsets, ids = SegmentForm::Ids;
    by(rows).with(&Case::function, ScatterFunction::Mul).is_refused("function must be Add, Mean, Max or Min");
    by(rows).unset(the_winners).is_refused("winners are asked for, but only Max and Min have them");
    by(rows)
        .with(&Case::function, ScatterFunction::Max)
        .with(the_winners, {3, 4}, S32)
        .is_refused("the type of winners is S32, but must be S64");
    by(rows)
        .with(&Case::function, ScatterFunction::Max)
        .sharing(the_winners, the_dst)
        .is_refused("dst and winners are one tensor, but must be two");
    by(rows)
        .with(the_indices, {6}, S32)
        .is_refused("the rank of indices is 1, but must be 2 unless the segments are given by offsets or ids");
    by(rows).without(the_indices).is_refused("without indices, the segments must be given by offsets or ids");
    by(rows)
        .with(the_segments, {4}, S32)
        .is_refused("there is a tensor of segments, but the info says neither by_offsets() nor by_ids()");
    by(rows)
        .with(the_weights, {6}, F32)
        .is_refused("the shape of weights is [6], but must be [3, 2]: each pick has one");
    by(rows).with(the_weights, {3, 2}, F16).is_refused("the type of weights is F16, but must be F32");
    by(offsets)
        .without(the_segments)
        .is_refused("the argument segments is null, but must be a tensor of offsets or ids");
    by(offsets)
        .with(the_indices, {3, 2}, S32)
        .is_refused("the rank of indices is 2, but must be 1 when the segments are given by offsets or ids");
    by(offsets)
        .with(the_segments, {0}, S32)
        .is_refused("offsets are empty, but must be one more than there are segments");
    by(offsets).with(the_segments, {4}, F32).is_refused("offsets have type F32, but need an integer type");
    by(ids).without(the_indices).is_refused("the shape of segment ids is [6], but must be [5]: each pick has one");
    by(ids)
        .with(&FusedCase::segment_count, SIZE_MAX)
        .is_refused("the count of segments is -1, but must not be negative");
    by(ids)
        .with(the_indices, {1U << 31U}, U8)
        .with(the_segments, {1U << 31U}, U8)
        .is_refused("there are 2147483648 picks, but with winners or segment ids the most is 2147483647");
}

BACKEND_TEST(on_library, "fused", "run() names the first bad offset, id or index under any policy, and stays usable")
{
    const auto offsets = [](const std::string &fault)
    { return "GatherReduce: offset " + fault + ", but offsets must rise from 0 to the number of picks, 6"; };
    const std::initializer_list<int64_t> good = {0, 1, 2, 3, 4, -1}, bad = {0, 1, 5, 3, 9, 0};
    for (const size_t width : {0, 4})
    {
        for (const OutOfRange policy : {OutOfRange::Error, OutOfRange::Wrap})
        {
            FusedCall call(backend, SegmentForm::Offsets);
            call.with(&Case::policy, policy).with(the_table, {5, width}, F32);
            CHECK(call.run(good, {1, 2, 4, 6}) == offsets("1 at position 0 of segments is the first"));
            CHECK(call.run(good, {0, 4, 3, 6}) ==
                  offsets("3 at position 2 of segments is less than the one before it"));
            CHECK(call.run(bad, {0, -2, 3, 6}) ==
                  offsets("-2 at position 1 of segments is less than the one before it"));
            CHECK(call.run(good, {0, 7, 3, 6}) == offsets("7 at position 1 of segments is too large"));
            CHECK(call.run(good, {0, 2, 4, 5}) == offsets("5 at position 3 of segments is the last"));
            CHECK(call.run(good, {0, 2, 2, 6}).empty());

            FusedCall by_ids(backend, SegmentForm::Ids);
            by_ids.with(&Case::policy, policy).with(the_table, {5, width}, F32);
            CHECK(by_ids.run(bad, {0, 2, 1, -1, 3, 0}) == "GatherReduce: id -1 at position 3 of segments is out of "
                                                          "range: there are 3 segments, so the valid range is [0, 2]");
            CHECK(by_ids.run(bad, {2, 2, 2, 1, 0, 0}) ==
                  (policy == OutOfRange::Wrap ? ""
                                              : "GatherReduce: index 5 at position [2] of indices is out of range: "
                                                "dimension 0 of table has extent 5, so the valid range is [-5, 4]"));
            CHECK(by_ids.run(good, {2, 2, 2, 1, 0, 0}).empty());
        }
    }
    CHECK(FusedCall(backend, SegmentForm::Offsets).with(the_segments, {1}, S32).run(good, {0}) ==
          offsets("0 at position 0 of segments is the last"));
}

TEST_CASE("the fused operators' shapes are inferred from inputs that are partly known" * doctest::test_suite("fused"))
{
    const auto        shape = PartialShape::from_row_major;
    const PartialInfo anything, codes{shape({-1, 20}), U8}, scales{shape({5, -1}), F16}, ids{shape({-1, 7}), S32};
    PartialInfo       dst, winners;
    const auto        u4 = GatherDequantizeInfo(TableFormat::U4).block_size(16).row_major();
    REQUIRE(infer_gather_dequantize({&codes, &scales}, ids, dst, u4));
    CHECK((dst.shape == shape({-1, 7, 40}) && dst.data_type == F32));
    REQUIRE(infer_gather_dequantize({&anything, &anything}, anything, dst, u4));
    CHECK((!dst.shape.has_rank() && dst.data_type == F32));
    CHECK(infer_gather_dequantize({&codes, &ids}, ids, dst, u4).error_description() ==
          "GatherDequantize: the type of scales is S32, but must be F32 or F16");

    const PartialInfo halves{shape({-1, 8}), F16}, offsets{shape({4})}, weights{shape({9, -1})};
    REQUIRE(
        infer_gather_reduce(&halves, &ids, nullptr, &weights, dst, &winners, GatherReduceInfo(ScatterFunction::Min)));
    CHECK((dst.shape == shape({9, 8}) && dst.data_type == F16 && winners.shape == dst.shape &&
           winners.data_type == DataType::S64));
    REQUIRE(infer_gather_reduce(&anything, nullptr, &offsets, nullptr, dst, nullptr, GatherReduceInfo().by_offsets()));
    CHECK((dst.shape == shape({3, -1}) && dst.data_type == DataType::UNKNOWN));
    CHECK(!infer_gather_reduce(&halves, &ids, &offsets, nullptr, dst, nullptr, GatherReduceInfo().by_offsets()));
}

}} // namespace validation
