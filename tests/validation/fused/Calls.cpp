// The fused operators' calls without state.
#include "arm_compute/op/Tables.h"
#include "src/cpu/KernelTable.h"
#include "src/cpu/fused/Lists.h"
#include "tests/unit/Process.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <numeric>
#include <vector>

namespace validation { namespace {
using namespace arm_compute;
using op::view;

/// Runs the tasks on the caller's thread, last first, and counts them.
op::Context backwards(size_t &tasks_run, unsigned int workers)
{
    const auto parallel_for = [](void *count, size_t tasks, op::Context::Task task, void *state)
    {
        for (*static_cast<size_t *>(count) += tasks; tasks-- > 0;)
            task(state, tasks);
    };
    return {parallel_for, &tasks_run, workers};
}

TEST_SUITE("fused")
{
    TEST_CASE("GatherDequantize infers its result, and runs without a workspace or the heap")
    {
        const uint8_t codes[]  = {0x21, 0x43, 0xF0, 0x08};
        const float   scales[] = {1, 2};
        const int64_t ids[]    = {1, 0};

        const op::GatherDequantize lookup(GatherDequantizeInfo(TableFormat::U4).zero_point(8));
        const op::TableView        table(view(codes, {2, 2}), view(scales, {2, 1}));
        std::vector<float>         rows(8);
        op::TensorView             dst{rows.data()};
        size_t                     bytes = 1;
        REQUIRE(lookup.infer(table, view(ids, {2}), dst));
        CHECK((dst.type == DataType::F32 && dst.rank == 2 && dst.shape[0] == 2 && dst.shape[1] == 4));
        CHECK((lookup.workspace_bytes(table, view(ids, {2}), dst, 4, bytes) && bytes == 0));
        CHECK(unit::allocations_during([&] { lookup.run(table, view(ids, {2}), dst).throw_if_error(); }) == 0);
        CHECK(rows == std::vector<float>{-16, 14, 0, -16, -7, -6, -5, -4});
        CHECK(lookup.run(table.data, view(ids, {2}), dst).kind() == ErrorKind::InvalidArgument);
    }

    TEST_CASE("GatherReduce needs a workspace only for ids, and then 8 bytes a pick with winners, and 4 a segment")
    {
        constexpr size_t   picks = 100'000, segments = 1000;
        std::vector<float> values(picks), best(segments);
        std::vector<int>   ids(picks), offsets(segments + 1);
        std::iota(values.begin(), values.end(), 0.0F);
        for (size_t pick = 0; pick < picks; ++pick)
            offsets[pick / 100 + 1] = static_cast<int>(pick + 1), ids[pick] = static_cast<int>(pick % segments);
        const op::TensorView table = view(values.data(), {picks, 1}), dst = view(best.data(), {segments, 1});
        const auto           max = GatherReduceInfo(ScatterFunction::Max);

        size_t                 bytes = 1;
        const op::GatherReduce by_rows(max), by_offsets(GatherReduceInfo(max).by_offsets()),
            by_ids(GatherReduceInfo(max).by_ids(segments));
        CHECK((by_rows.workspace_bytes(table, view(ids.data(), {segments, 100}), {}, {}, dst, {}, 8, bytes) &&
               bytes == 0));
        CHECK((by_offsets.workspace_bytes(table, {}, view(offsets.data(), {segments + 1}), {}, dst, {}, 8, bytes) &&
               bytes == 0));
        REQUIRE(by_offsets.run(table, {}, view(offsets.data(), {segments + 1}), {}, dst));
        CHECK(best[7] == 799);

        std::vector<int64_t> numbers(segments);
        op::TensorView       result = dst, winners{numbers.data()};
        const op::TensorView owners = view(ids.data(), {picks});
        REQUIRE(by_ids.infer(table, {}, owners, {}, result, &winners));
        REQUIRE(by_ids.workspace_bytes(table, {}, owners, {}, result, winners, 1000, bytes));
        CHECK(bytes <= 12 * picks + 4 * segments + 256); // Further workers have their own counters.
        REQUIRE(by_ids.workspace_bytes(table, {}, owners, {}, result, winners, 8, bytes));
        CHECK(bytes <= 8 * picks + 8 * (4 * segments) + 256);
        REQUIRE(by_ids.workspace_bytes(table, {}, owners, {}, result, winners, 1, bytes));
        CHECK(bytes <= 8 * picks + 4 * segments + 256);
        CHECK(by_ids.run(table, {}, owners, {}, result, winners).kind() == ErrorKind::InvalidMemory);

        std::vector<uint8_t> dirty(bytes + 1, 0xFF);
        op::Context          context;
        context.workspace       = &dirty[1];
        context.workspace_bytes = bytes;
        CHECK(unit::allocations_during(
                  [&] { by_ids.run(table, {}, owners, {}, result, winners, context).throw_if_error(); }) == 0);
        CHECK((best[7] == 99'007 && numbers[7] == 99'007));
    }

    TEST_CASE("ids are sorted in as many parts as there is workspace for, also if each part is in order")
    {
        constexpr size_t   picks = 20'000, segments = 500, width = 70;
        std::vector<int>   ids(picks);
        std::vector<float> values(picks * width);
        for (size_t pick = 0; pick < picks; ++pick)
        {
            ids[pick]            = static_cast<int>(pick % (picks / 4) / 10);
            values[pick * width] = static_cast<float>(pick);
        }
        const op::GatherReduce sum(GatherReduceInfo().by_ids(segments));
        const op::TensorView   table = view(values.data(), {picks, width}), owners = view(ids.data(), {picks});

        for (const unsigned int planned_workers : {1, 2, 4})
        {
            size_t               tasks   = 0;
            op::Context          context = backwards(tasks, 4);
            std::vector<float>   sums(segments * width);
            const op::TensorView dst = view(sums.data(), {segments, width});
            REQUIRE(sum.workspace_bytes(table, {}, owners, {}, dst, {}, planned_workers, context.workspace_bytes));
            std::vector<uint8_t> dirty(context.workspace_bytes, 0x7F);
            context.workspace = dirty.data();
            REQUIRE(sum.run(table, {}, owners, {}, dst, {}, context));

            // Segment s has picks 10 s to 10 s + 9 of each quarter.
            size_t wrong = 0;
            for (size_t s = 0; s < segments; ++s)
                wrong += sums[s * width] != static_cast<float>(4 * (100 * s + 45) + 15 * picks) ? 1 : 0;
            CHECK(wrong == 0);

            // Each part is counted, and then moved. The sums take 8 tasks a worker.
            CHECK(tasks == (planned_workers == 1 ? 0 : 2 * planned_workers) + 32);
        }
    }

    TEST_CASE("ids that fall only where a window of them ends are still sorted")
    {
        constexpr size_t   segments = cpu::window_picks, picks = 2 * segments;
        std::vector<int>   ids(picks);
        std::vector<float> values(picks), sums(segments);
        std::iota(values.begin(), values.end(), 0.0F);
        for (size_t pick = 0; pick < picks; ++pick)
            ids[pick] = static_cast<int>(pick % segments);
        const op::GatherReduce sum(GatherReduceInfo().by_ids(segments));
        REQUIRE(sum.run(view(values.data(), {picks, 1}), {}, view(ids.data(), {picks}), {},
                        view(sums.data(), {segments, 1})));
        CHECK((sums.front() == segments && sums.back() == 3 * segments - 2));
    }

    TEST_CASE("a segment that is longer than a batch keeps its sum when short ones follow")
    {
        constexpr size_t         longest = 500, segments = 201, picks = longest + segments - 1, width = 4;
        const std::vector<float> ones(picks * width, 1);
        std::vector<float>       sums(segments * width);
        std::vector<int>         offsets(segments + 1);
        std::iota(offsets.begin() + 1, offsets.end(), longest);
        const op::GatherReduce sum(GatherReduceInfo().by_offsets());
        REQUIRE(sum.run(view(ones.data(), {picks, width}), {}, view(offsets.data(), {segments + 1}), {},
                        view(sums.data(), {segments, width})));
        CHECK((sums[0] == longest && sums[width] == 1 && sums.back() == 1));
    }

    TEST_CASE("ids that change at any point of the sort reach no memory outside the workspace")
    {
        constexpr size_t        picks = 3000, segments = 10, width = 70;
        static std::vector<int> ids;
        static int              kernels_until_change;
        const auto              change = [](cpu::Isa /*isa*/, const char              */*name*/)
        {
            if (kernels_until_change-- == 0)
                std::fill(ids.begin(), ids.end(), segments - 1);
        };

        ids.resize(picks);
        kernels_until_change = 0;
        const std::vector<float> values(picks * width, 1), weights(picks, 1);
        std::vector<float>       sums(segments * width);
        const op::GatherReduce   sum(GatherReduceInfo().by_ids(segments));
        const op::TensorView     table = view(values.data(), {picks, width}), owners = view(ids.data(), {picks}),
                             factors = view(weights.data(), {picks}), dst = view(sums.data(), {segments, width});
        op::Context context;
        REQUIRE(sum.workspace_bytes(table, {}, owners, factors, dst, {}, 1, context.workspace_bytes));
        for (int moment = 0; kernels_until_change <= 0; ++moment)
        {
            std::vector<uint8_t> dirty(3 * context.workspace_bytes, 0x7F);
            context.workspace = dirty.data();
            for (size_t pick = 0; pick < picks; ++pick)
                ids[pick] = static_cast<int>(pick % segments);
            kernels_until_change = moment;
            cpu::kernel_observer = change;
            const Status status  = sum.run(table, {}, owners, factors, dst, {}, context);
            cpu::kernel_observer = nullptr;
            CHECK((status || status.kind() == ErrorKind::InvalidIndex));
            CHECK(
                std::all_of(&dirty[context.workspace_bytes], &dirty.back(), [](uint8_t byte) { return byte == 0x7F; }));
        }
        CHECK(sums == std::vector<float>(sums.size(), 300));
    }

    TEST_CASE("offsets that fall are found wherever threads cut the work")
    {
        constexpr size_t         segments = 64, picks = 64 * segments, width = 256;
        const std::vector<float> values(width, 1);
        const std::vector<int>   zeros(picks);
        std::vector<float>       sums(segments * width);
        std::vector<int>         offsets(segments + 1);
        const op::GatherReduce   sum(GatherReduceInfo().by_offsets());
        size_t                   tasks = 0;
        for (size_t low = 2; low < segments; ++low)
        {
            for (size_t i = 0; i <= segments; ++i)
                offsets[i] = i == low ? 0 : static_cast<int>(64 * i);
            const Status status = sum.run(view(values.data(), {1, width}), view(zeros.data(), {picks}),
                                          view(offsets.data(), {segments + 1}), {},
                                          view(sums.data(), {segments, width}), {}, backwards(tasks, 5));
            CHECK(status.error_description().find("offset 0 at position " + std::to_string(low) + ' ') !=
                  std::string::npos);
        }
        CHECK(tasks >= 5);
    }
}

}} // namespace validation
