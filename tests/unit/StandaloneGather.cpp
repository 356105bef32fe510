// What the standalone header refuses, and its edges. The Gather suite compares its results with the reference.
#include "arm_compute/standalone/Gather.h"

#include <array>
#include <doctest/doctest.h>
#include <limits>
#include <set>
#include <string>

namespace {
using namespace arm_compute::standalone;
using Six = std::array<int16_t, 6>;

constexpr Six     table     = {10, 11, 12, 20, 21, 22};
constexpr Six     untouched = {-1, -1, -1, -1, -1, -1};
constexpr int64_t huge      = int64_t{1} << 40;

GatherStatus refusal(const Shape &src, const Shape &indices, const Shape &dst_shape, const GatherOptions &options = {})
{
    const int32_t      picks[] = {0, 1, 3};
    Six                dst     = untouched;
    const GatherStatus status  = gather(table.data(), src, picks, indices, dst.data(), dst_shape, options);
    CHECK(dst == untouched);
    return status;
}

template <typename Index>
int16_t pick(Index index, OutOfRange policy, bool negative_indices = true)
{
    int16_t dst = -1;
    CHECK(gather(table.data(), {6}, &index, {}, &dst, {}, {0, 0, policy, negative_indices}) == GatherStatus::Ok);
    return dst;
}

constexpr Shape result_shape()
{
    Shape shape;
    return gather_shape({2, 5, 7, 3}, {2, 4, 6}, shape, {-2, -2}) == GatherStatus::Ok ? shape : Shape();
}
static_assert(result_shape().rank == 5 && result_shape().extents[1] == 5 && result_shape().extents[3] == 6);
} // namespace

TEST_SUITE_BEGIN("unit/standalone");

TEST_CASE("the standalone gather names each refusal, and leaves dst alone")
{
    CHECK(refusal({2, -3}, {1}, {1, -3}) == GatherStatus::BadShape);
    CHECK(refusal({1, 1, 1, 1, 1, 1, 1, 1, 1}, {}, {1, 1, 1, 1, 1, 1, 1, 1}) == GatherStatus::BadShape);
    CHECK(refusal({1, 1, 1, 1, 1}, {1, 1, 1, 1, 1}, {1}) == GatherStatus::BadShape);
    CHECK(refusal({}, {1}, {1}) == GatherStatus::BadAxis);
    CHECK(refusal({2, 3}, {1}, {2, 1}, {2}) == GatherStatus::BadAxis);
    CHECK(refusal({2, 3}, {1}, {2, 1}, {std::numeric_limits<int>::min()}) == GatherStatus::BadAxis);
    CHECK(refusal({2, 3}, {2, 1}, {2, 1}, {0, 1}) == GatherStatus::BadBatchDims);
    CHECK(refusal({2, 3}, {}, {2}, {1, 1}) == GatherStatus::BadBatchDims);
    CHECK(refusal({2, 3}, {2}, {2}, {1, -2}) == GatherStatus::BadBatchDims);
    CHECK(refusal({2, 3}, {1, 2}, {2, 2}, {1, 1}) == GatherStatus::BatchMismatch);
    CHECK(refusal({2, 3}, {2}, {3, 2}) == GatherStatus::WrongOutputShape);
    CHECK(refusal({2, 3}, {2}, {2, 3, 1}) == GatherStatus::WrongOutputShape);
    CHECK(refusal({huge, huge}, {1}, {1, huge}) == GatherStatus::SizeOverflow);
    CHECK(refusal({1, huge}, {huge}, {huge, huge}) == GatherStatus::SizeOverflow);
    CHECK(refusal({int64_t{1} << 62}, {1}, {1}) == GatherStatus::SizeOverflow);
    CHECK(refusal({2, 3}, {3}, {2, 3}, {1}) == GatherStatus::IndexOutOfRange);
    CHECK(refusal({0, 3}, {3}, {0, 3}, {1}) == GatherStatus::IndexOutOfRange);
    CHECK(refusal({0}, {1}, {1}, {0, 0, OutOfRange::Clamp}) == GatherStatus::IndexOutOfRange);
    CHECK(refusal({0}, {1}, {1}, {0, 0, OutOfRange::Wrap}) == GatherStatus::IndexOutOfRange);
}

TEST_CASE("the standalone gather needs memory unless a tensor is empty, and refuses an overlap")
{
    int32_t  data[] = {1, 0, 7, 8};
    int32_t *null   = nullptr;
    CHECK(gather(null, {2}, data, {1}, data + 2, {1}) == GatherStatus::NullPointer);
    CHECK(gather(data, {2}, null, {1}, data + 2, {1}) == GatherStatus::NullPointer);
    CHECK(gather(data, {2}, data, {1}, null, {1}) == GatherStatus::NullPointer);
    CHECK(gather(data, {2}, null, {0}, null, {0}) == GatherStatus::Ok);

    CHECK(gather(data, {3}, data, {2}, data + 2, {2}) == GatherStatus::Overlap);
    CHECK(gather(data + 3, {1}, data + 1, {2}, data, {2}) == GatherStatus::Overlap);
    CHECK(gather(data, {2}, data, {2}, data + 2, {2}) == GatherStatus::Ok);
    CHECK(std::array{data[2], data[3]} == std::array{0, 1});

    CHECK(gather(null, {0}, data, {1}, data + 3, {1}, {0, 0, OutOfRange::Ignore}) == GatherStatus::Ok);
    CHECK(data[3] == 0);
}

TEST_CASE("the standalone gather resolves the extremes of each index type")
{
    constexpr int64_t  least = std::numeric_limits<int64_t>::min();
    constexpr uint64_t most  = std::numeric_limits<uint64_t>::max();
    CHECK(pick<int8_t>(-1, OutOfRange::Error) == 22);
    CHECK(pick<int8_t>(-1, OutOfRange::Clamp, false) == 10);
    CHECK(pick<uint8_t>(255, OutOfRange::Ignore) == 0);
    CHECK(pick(least, OutOfRange::Clamp) == 10);
    CHECK(pick(least, OutOfRange::Wrap) == 21);
    CHECK(pick(most, OutOfRange::Clamp) == 22);
    CHECK(pick(most, OutOfRange::Wrap) == 20);
}

TEST_CASE("each status of the standalone gather has its own description")
{
    std::set<std::string> descriptions;
    const int             count = static_cast<int>(GatherStatus::IndexOutOfRange) + 1;
    for (int status = 0; status < count; ++status)
        descriptions.insert(describe(static_cast<GatherStatus>(status)));
    CHECK(descriptions.size() == count);
}

TEST_SUITE_END();
