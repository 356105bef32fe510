#include "tests/validation/backends/Schedulers.h"
#include "tests/validation/datasets/Dataset.h"
#include "tests/validation/fixtures/Fixture.h"
#include "tests/validation/fused/Draw.h"
#include "tests/validation/fused/FusedFixture.h"

#include <atomic>
#include <cfenv>
#include <thread>

namespace validation { namespace {

// A stray access meets a guard page, and a stray write in the padding a canary.
BACKEND_TEST(on_cpu, "fused", "indices, offsets and ids that change during a run reach nothing outside the tensors")
{
    Random               random = random_for_test();
    const SchedulerScope pool   = SchedulerScope::pool(3);
    // Narrow rows without winners are combined in place.
    const std::pair<SegmentForm, size_t> forms[] = {
        {SegmentForm::Offsets, 70}, {SegmentForm::Ids, 70}, {SegmentForm::Ids, 7}};
    for (const auto &[grouping, width] : forms)
    {
        for (const FusedSlot slot : {the_indices, the_segments})
        {
            FusedCase test    = reduce(plain_f32, 40, width, 3000, 600, ScatterFunction::Max);
            test.grouping     = grouping;
            test.segment_type = DataType::S32;
            test.has_weights  = true;
            test.has_winners  = width == 70;
            const FusedData data(test, random);
            FusedFixture    fixture(test, data, backend, random.among({Placement::GuardAfter, Placement::GuardBefore}),
                                    random);

            auto *const       elements = reinterpret_cast<volatile int32_t *>(fixture.operand(slot).storage().map());
            std::atomic<bool> is_done{false};
            std::thread       writer(
                      [&, own = Random(random.bits())]() mutable
                      {
                    while (!is_done)
                    {
                        volatile int32_t &element = elements[own.below(data.arrays[slot].count())];
                        const int32_t     usual   = element;
                        element = own.among({0, 39, 40, 599, 600, 3000, 3001, -1, 1 << 17, INT32_MIN});
                        for (int wait = 0; wait < 100 && !is_done; ++wait)
                        {
                        }
                        element = usual;
                    }
                      });
            for (size_t trial = 0; trial < trials(20); ++trial)
                error_of_run(backend, fixture.function());
            is_done = true;
            writer.join();
            CHECK(fixture.run_and_compare().empty());
        }
    }
}

BACKEND_TEST(on_cpu, "fused", "a thread that rounds upward gets the same bits")
{
    Random random = random_for_test();
    for (const FusedCase &test :
         {dequantize({TableFormat::Rowwise8}, 9, 40, {20}), reduce(plain_f32, 9, 40, 50, 3, ScatterFunction::Mean)})
    {
        const FusedData data(test, random);
        FusedFixture    fixture(test, data, backend, Placement::Allocated, random);
        std::fesetround(FE_UPWARD);
        const std::string fault = fixture.run_and_compare();
        std::fesetround(FE_TONEAREST);
        CHECK(fault.empty());
    }
}

}} // namespace validation
