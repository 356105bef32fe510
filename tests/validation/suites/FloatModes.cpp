// Applications that are built with -ffast-math run with denormals flushed to zero, and others round another way.
// Neither may change a result.
#include "tests/validation/datasets/Dataset.h"
#include "tests/validation/fixtures/Fixture.h"

#include <cfenv>
#include <cfloat>

#if defined(__x86_64__) || defined(__aarch64__)
namespace validation { namespace {

void flush_denormals()
{
#if defined(__x86_64__)
    __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | 0x8040U);
#else
    asm volatile("msr fpcr, %0" : : "r"(uint64_t{1} << 24U));
#endif
}

BACKEND_TEST(on_cpu, "float modes",
             "a thread that flushes denormals and rounds upward gets the same bits, and keeps its mode")
{
    Dataset cases(random_for_test(), settings.full);
    cases.add({top_k({2, 300}, 1, 1), top_k({2, 700}, 30, 1), top_k({19, 40}, 4, 1), top_k({5000}, 3, 0)});
    cases.each(&Case::type, {DataType::F32, DataType::F64}).any(&Case::largest, both);
    cases.with(&Case::values, Values::Tiny);
    cases.add({scatter_elements({20}, {70}, 0), scatter_nd({4, 37}, {9, 1})}).each(&Case::function, functions);
    cases.each(&Case::type, {DataType::F16, DataType::BFLOAT16, DataType::F32, DataType::F64});
    cases.each(&Case::values, {Values::Tiny, Values::Moderate});

    std::fenv_t usual;
    std::fegetenv(&usual);
    for (const Case &test : cases.all())
    {
        const Inputs  inputs   = make_inputs(test, cases.random);
        const Outputs expected = reference(test, inputs);
        for (size_t number = 0; const auto variant = backend.variant(test, number, cases.random.bits()); ++number)
        {
            Fixture fixture(test, backend, cases.random.bits());
            fixture.provide(variant->placement);
            fixture.load(inputs);
            flush_denormals();
            std::fesetround(FE_UPWARD);
            check_no_fault(fixture.run_and_compare(inputs, expected), test);
            const volatile float denormal = FLT_TRUE_MIN;
            const volatile float doubled  = denormal * 2;
            const volatile float least    = FLT_MIN;
            const volatile float rounded  = 1 + least;
            std::fesetenv(&usual);
            CHECK((doubled == 0 && rounded > 1));
        }
    }
}

}} // namespace validation
#endif
