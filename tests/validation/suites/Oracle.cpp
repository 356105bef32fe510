// The suite is only as good as its reference and its fixtures, so these are tested too.
#include "tests/unit/Process.h"
#include "tests/validation/fixtures/Fixture.h"
#include "tests/validation/framework/Suite.h"

#include <cmath>
#include <csignal>
#include <unistd.h>

namespace validation { namespace {

constexpr DataType s32 = DataType::S32;

using Integers = std::initializer_list<int64_t>;

Outputs answer(const Case &test, Integers src, Integers indices = {}, Integers updates = {})
{
    return reference(test, {Array(test.src, test.type, src), Array(test.indices, test.index_type, indices),
                            Array(test.is_scatter() ? test.stream_shape() : Shape{0}, test.type, updates)});
}

bool gives(const Case &test, const Outputs &outputs, Integers dst)
{
    return outputs.dst == Array(test.dst_shape(), test.type, dst);
}

TEST_SUITE_BEGIN("unit/oracle");

TEST_CASE("the reference gathers as the formulas say")
{
    Case test = gather({2, 3}, {2, 2}, 1, 1);
    CHECK(gives(test, answer(test, {1, 2, 3, 4, 5, 6}, {2, 0, -2, 1}), {3, 1, 5, 5}));
    test = gather_elements({2, 3}, {1, 2}, 0);
    CHECK(gives(test, answer(test, {1, 2, 3, 4, 5, 6}, {1, 0}), {4, 2}));
    test = gather_nd({2, 3}, {2, 2});
    CHECK(gives(test, answer(test, {1, 2, 3, 4, 5, 6}, {1, 0, 0, -1}), {4, 3}));

    test = gather({3}, {4}, 0);
    CHECK(answer(test, {1, 2, 3}, {-3, -4, 4, -1}).first_bad == 1);
    test.policy = OutOfRange::Ignore;
    CHECK(gives(test, answer(test, {1, 2, 3}, {-3, -4, 4, -1}), {1, 0, 0, 3}));
    test.policy = OutOfRange::Wrap;
    CHECK(gives(test, answer(test, {1, 2, 3}, {-3, -4, 4, -1}), {1, 3, 2, 3}));
    test.policy    = OutOfRange::Clamp;
    test.negatives = false;
    CHECK(gives(test, answer(test, {1, 2, 3}, {-3, -4, 4, -1}), {1, 1, 3, 1}));
}

TEST_CASE("the reference scatters in order, and rounds at each step")
{
    Case       test    = scatter_elements({2}, {2}, 0);
    const auto scatter = [&](ScatterFunction function, DataType type, Integers src, Integers updates, Integers dst)
    {
        test.function = function;
        test.type     = type;
        return gives(test, answer(test, src, {0, 0}, updates), dst);
    };
    CHECK(scatter(ScatterFunction::Update, s32, {1, 2}, {3, 4}, {4, 2}));
    CHECK(scatter(ScatterFunction::Sub, DataType::U8, {1, 2}, {3, 4}, {250, 2}));
    CHECK(scatter(ScatterFunction::Min, DataType::S8, {1, 2}, {-3, 4}, {-3, 2}));
    CHECK(scatter(ScatterFunction::Add, DataType::F16, {2048, 2}, {1, 1}, {2048, 2}));
    CHECK(scatter(ScatterFunction::Add, DataType::BFLOAT16, {1, 2}, {1, 256}, {258, 2}));
    CHECK(scatter(ScatterFunction::Mean, DataType::F16, {60000, 2}, {60000, 60000}, {60000, 2}));
    CHECK(scatter(ScatterFunction::Mean, DataType::S8, {-100, 2}, {-100, -101}, {-101, 2}));
    test.include_self = false;
    CHECK(scatter(ScatterFunction::Mul, s32, {5, 2}, {3, 4}, {12, 2}));
}

TEST_CASE("the reference ranks NaN highest, and gives ties to the lower index")
{
    Case test = top_k({5}, 4, 0);
    test.type = DataType::F16;
    Array src({5}, test.type, {0, 0, 9, 0, 9});
    src.set(0, 0x8000);
    src.set(3, 0xFE00);
    CHECK(reference_top_k(test, src).indices == Array({4}, s32, {3, 2, 4, 0}));
    test.largest = false;
    CHECK(reference_top_k(test, src).indices == Array({4}, s32, {0, 1, 2, 4}));
}

TEST_CASE("the reference's 16-bit floats round to nearest, with ties to even")
{
    const Format half(DataType::F16);
    CHECK((half.decode(0x3C00) == 1 && half.decode(0xFBFF) == -65504 && half.decode(1) == std::ldexp(1, -24)));
    CHECK((half.encode(65519) == 0x7BFF && half.encode(65520) == 0x7C00 && half.is_nan(half.encode(NAN))));
    CHECK(Format(DataType::BFLOAT16).decode(0x4049) == 3.140625);
    for (const Format &format : {half, Format(DataType::BFLOAT16)})
    {
        size_t wrong = 0;
        for (uint64_t bits = 0; bits + 1 < format.highest(); ++bits)
        {
            const double middle = (format.decode(bits) + format.decode(bits + 1)) / 2;
            wrong += format.encode(format.decode(bits)) != bits || format.encode(middle) != bits + bits % 2;
        }
        CHECK(wrong == 0);
    }
}

TEST_CASE("a fixture notices a wrong element and a written canary")
{
    Case test       = gather({4, 3}, {2}, 0);
    test.dst_layout = Layout::Padded;
    Random        random(1);
    const Inputs  inputs   = make_inputs(test, random);
    const Outputs expected = reference(test, inputs);
    Fixture       fixture(test, cpu_backend(), 1);
    fixture.provide(Placement::GuardAfter);
    fixture.load(inputs);
    ITensor &dst = fixture.dst->tensor();

    fixture.function().run();
    *dst.ptr_to_element({2, 1}) ^= 1U;
    CHECK(fixture.compare(expected).find("dst[1, 2] is 0x") == 0);

    fixture.function().run();
    dst.ptr_to_element({0, 1})[-1] = 0;
    CHECK_THROWS_WITH(fixture.compare(expected), "a byte between the elements of an output was written");
}

TEST_CASE("allocations are counted, aligned ones and those of other threads too" *
          doctest::skip(!unit::can_fail_allocations))
{
    constexpr std::align_val_t line{64};

    const auto   plain   = [](int /*thread*/) { operator delete(operator new(1)); };
    const auto   aligned = [](int /*thread*/) { operator delete(operator new(1, line), line); };
    const auto   count = [](void (*work)(int)) { return unit::allocations_during([&] { unit::on_threads(1, work); }); };
    const size_t idle  = count([](int /*thread*/) {});
    CHECK(count(plain) == idle + 1);
    CHECK(count(aligned) == idle + 1);
}

TEST_CASE("a guarded input faults when it is written, or read past its end" * doctest::skip(!unit::can_fork))
{
    const auto faults = [](Placement placement, int offset, bool writes)
    {
        const auto storage = cpu_backend().make_storage(tensor_info({10}, DataType::U8));
        storage->provide(placement, false);
        volatile uint8_t *byte = storage->tensor().buffer() + offset;
        return unit::holds_in_child(
            [&]
            {
                std::signal(SIGSEGV, [](int /*signal*/) { _exit(0); });
                const uint8_t value = *byte;
                if (writes)
                    *byte = value;
                return false;
            });
    };
    CHECK_FALSE(faults(Placement::GuardAfter, 9, false));
    CHECK(faults(Placement::GuardAfter, 9, true));
    CHECK(faults(Placement::GuardAfter, 10, false));
    CHECK(faults(Placement::GuardBefore, -1, false));
}

TEST_SUITE_END();

}} // namespace validation
