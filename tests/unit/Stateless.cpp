// What is particular to calls without state. The validation suites compare their results with the reference.
#include "arm_compute/op/Operators.h"
#include "tests/unit/Process.h"
#include "tests/unit/Support.h"

#include <algorithm>
#include <atomic>
#include <numeric>
#include <pthread.h>

namespace unit { namespace {
using op::view;
using Extents = std::vector<int64_t>;

Extents first(const int64_t *numbers, int count)
{
    return {numbers, numbers + count};
}

/// Numbers below `limit`, in no order.
template <typename T>
std::vector<T> scrambled(size_t count, size_t limit)
{
    std::vector<T> numbers(count);
    for (size_t at = 0; at < count; ++at)
        numbers[at] = static_cast<T>(at * 7919 % limit);
    return numbers;
}

void check_refusal(const Status &status, ErrorKind kind, const char *message)
{
    CHECK(status.kind() == kind);
    CHECK(doctest::String(status.error_description().c_str()) == Contains(message));
}

const op::ScatterElements mean(ScatterElementsInfo(0).function(ScatterFunction::Mean));

size_t mean_workspace(int64_t rows, int64_t columns, int64_t updates, int64_t updated_columns, unsigned int workers)
{
    const op::TensorView dst   = view<float>(nullptr, {rows, columns});
    size_t               bytes = 0;
    REQUIRE(mean.workspace_bytes(dst, view<float>(nullptr, {updates, updated_columns}),
                                 view<int64_t>(nullptr, {updates, updated_columns}), dst, workers, bytes));
    return bytes;
}

TEST_SUITE_BEGIN("unit/stateless");

TEST_CASE("infer() describes dense outputs, and keeps their pointers")
{
    float          memory = 0;
    op::TensorView dst{&memory}, indices;
    REQUIRE(op::Gather(1).infer(view<float>(nullptr, {2, 9, 3}), view<int8_t>(nullptr, {1, 5}), dst));
    CHECK((dst.data == &memory && dst.type == DataType::F32));
    CHECK(first(dst.shape, dst.rank) == Extents{2, 1, 5, 3});
    CHECK(first(dst.strides, dst.rank) == Extents{60, 60, 12, 4});

    REQUIRE(op::TopK(4, 0).infer(view<double>(nullptr, {9, 2}), dst, indices));
    CHECK((dst.type == DataType::F64 && indices.type == DataType::S32));
    CHECK(first(indices.shape, indices.rank) == Extents{4, 2});
}

TEST_CASE("a refusal has a kind, speaks in row-major order, and leaves dst alone")
{
    const float      table[6] = {1, 2, 3, 4, 5, 6};
    const int32_t    picks[2] = {1, 2};
    float            out[6]   = {};
    const auto       src = view(table, {2, 3}), index = view(picks, {1}), dst = view(out, {1, 3});
    const op::Gather gather(0);

    check_refusal(gather.run(src, index, view(out, {1, 2})), ErrorKind::InvalidArgument, "[1, 3]");
    check_refusal(gather.run(src, view(table, {1}), dst), ErrorKind::InvalidType, "indices");
    check_refusal(gather.run(view(table, {-2, 3}), index, dst), ErrorKind::InvalidArgument, "src");
    check_refusal(gather.run(view(table, {1, 1, 1, 1, 1, 1, 1, 2, 3}), index, dst), ErrorKind::InvalidArgument, "rank");
    check_refusal(gather.run(view<float>(nullptr, {2, 3}), index, dst), ErrorKind::InvalidMemory, "src");
    check_refusal(gather.run(src, index, view(table + 3, {1, 3})), ErrorKind::InvalidMemory, "dst is read-only");
    check_refusal(gather.run(view(out, {2, 3}), index, dst), ErrorKind::InvalidMemory, "overlap");
    op::TensorView backwards = src;
    backwards.strides[0]     = -12;
    CHECK_FALSE(gather.run(backwards, index, dst));
    CHECK_FALSE(gather.run({}, index, dst));
    CHECK(std::count(out, out + 6, 0.0F) == 6);

    check_refusal(gather.run(src, view(picks, {2}), view(out, {2, 3})), ErrorKind::InvalidIndex, "[1]");
}

TEST_CASE("calls on new shapes allocate nothing")
{
    const auto           picks = scrambled<int32_t>(60000, 50);
    const auto           data  = scrambled<float>(60000, 1000);
    std::vector<float>   out(60000);
    std::vector<int32_t> best(60000);
    bool                 all_ran = true;
    const auto           calls   = [&]
    {
        for (int n = 1; n < 1200; n += n)
        {
            const auto table = view(data.data(), {50, n}), cells = view(out.data(), {50, n});
            const auto row = view(data.data(), {1, n}), each = view(picks.data(), {1, n});
            all_ran = all_ran && op::Gather(0).run(table, view(picks.data(), {50}), cells) &&
                      op::GatherElements(0).run(table, view(picks.data(), {50, n}), cells) &&
                      op::GatherND().run(table, view(picks.data(), {50, 1}), cells) &&
                      op::ScatterSlices(0).run(cells, row, view(picks.data(), {1}), cells) &&
                      op::ScatterElements(0).run(table, row, each, cells) &&
                      op::ScatterND().run(table, table, view(picks.data(), {50, 1}), cells) &&
                      op::TopK(7, 0).run(table, {}, view(best.data(), {7, n}));
        }
    };
    CHECK(allocations_during(calls) == 0);
    CHECK(all_ran);
}

TEST_CASE("TopK along a dense last axis needs no workspace for k up to 100")
{
    const auto           scores = scrambled<double>(300000, 1000003);
    std::vector<int64_t> best(1600);
    for (const int length : {100, 300, 4000, 18000, 300000})
    {
        const int rows = std::min(300000 / length, 16);
        for (const int k : {1, 8, 100})
            CHECK(op::TopK(k, -1).run(view(scores.data(), {rows, length}), {}, view(best.data(), {rows, k})));
    }
}

TEST_CASE("Mean's workspace is at most twice dst, or follows the updates when they are few")
{
    for (const unsigned int workers : {1, 8})
    {
        const size_t alignment = size_t{128} * workers, twice_dst = (sizeof(float) << 25U) + alignment;
        CHECK(mean_workspace(4096, 4096, 4096, 4096, workers) <= twice_dst);
        CHECK(mean_workspace(1 << 24, 1, 1 << 24, 1, workers) <= twice_dst);
        CHECK(mean_workspace(1 << 24, 1, 2000, 1, workers) <= size_t{2000} * 40 * workers);
        CHECK(mean_workspace(8000, 46368, 8000, 1, workers) <= size_t{8000} * 40 * workers);
    }
}

// Builds with assertions are for debuggers and sanitizers, whose frames are larger.
#ifdef NDEBUG
TEST_CASE("no call needs more stack than Call.h says")
{
    constexpr size_t            promised = size_t{80} << 10U;
    constexpr uint8_t           paint    = 0xA5;
    static const auto           picks    = scrambled<int32_t>(40000, 200);
    static const auto           data     = scrambled<float>(40000, 1000);
    static std::vector<float>   out(40000);
    static std::vector<int32_t> best(40000);
    static std::vector<char>    workspace(1 << 20);
    static const uint8_t       *top = nullptr;

    const auto calls = [](void * /*argument*/) -> void *
    {
        top = static_cast<const uint8_t *>(__builtin_frame_address(0));
        op::Context context;
        context.workspace       = workspace.data();
        context.workspace_bytes = workspace.size();
        const auto table = view(data.data(), {200, 200}), cells = view(out.data(), {200, 200});
        const auto each = view(picks.data(), {200, 200});
        const bool ran  = op::GatherElements(0).run(table, each, cells, context) &&
                         op::Gather(1).run(table, view(picks.data(), {200}), cells, context) &&
                         op::ScatterElements(0).run(table, table, each, cells, context) &&
                         mean.run(table, table, each, cells, context) &&
                         mean.run(table, view(data.data(), {2, 9}), view(picks.data(), {2, 9}), cells, context) &&
                         op::TopK(8, 1).run(table, {}, view(best.data(), {200, 8}), context) &&
                         op::TopK(200, 0).run(table, cells, view(best.data(), {200, 200}), context);
        return ran ? &workspace : nullptr;
    };
    std::vector<uint8_t> stack(size_t{4} << 20U, paint);
    pthread_attr_t       attributes;
    pthread_t            thread{};
    void                *ran = nullptr;
    pthread_attr_init(&attributes);
    REQUIRE(pthread_attr_setstack(&attributes, stack.data(), stack.size()) == 0);
    REQUIRE(pthread_create(&thread, &attributes, calls, nullptr) == 0);
    pthread_join(thread, &ran);
    pthread_attr_destroy(&attributes);
    REQUIRE(ran != nullptr);
    const auto used = top - &*std::find_if(stack.begin(), stack.end(), [](uint8_t byte) { return byte != paint; });
    CHECK(static_cast<size_t>(used) <= promised);
}
#endif

TEST_SUITE_END();
TEST_SUITE_BEGIN("unit/threads");

TEST_CASE("eight threads share one operator, each with shapes of its own")
{
    const op::Gather        gather(0);
    const op::ScatterSlices add(ScatterSlicesInfo(0).function(ScatterFunction::Add));
    const op::TopK          top_k(1, 0);
    std::vector<float>      table(4000);
    std::iota(table.begin(), table.end(), 0.0F);
    std::atomic<int> right{0};
    on_threads(8,
               [&](int thread)
               {
                   for (int count = 1; count <= 50; ++count)
                   {
                       const int            width = 1 + thread * 4;
                       std::vector<int32_t> picks(count), best(width);
                       std::iota(picks.begin(), picks.end(), thread);
                       std::vector<float> rows(picks.size() * width), sums(size_t{100} * width);
                       const auto         index = view(picks.data(), {count});
                       const auto picked = view(rows.data(), {count, width}), cells = view(sums.data(), {100, width});
                       const bool ran = gather.run(view(table.data(), {100, width}), index, picked) &&
                                        add.run(cells, picked, index, cells) &&
                                        top_k.run(cells, {}, view(best.data(), {1, width}));
                       right += ran && best.back() == picks.back() ? 1 : 0;
                   }
               });
    CHECK(right == 8 * 50);
}

TEST_SUITE_END();
}} // namespace unit
