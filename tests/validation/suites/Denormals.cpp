// Applications that are built with -ffast-math run with denormals flushed to zero. That must not change a ranking.
#include "tests/validation/datasets/Dataset.h"

#include <cfenv>
#include <cfloat>

namespace validation { namespace {

#if defined(__x86_64__) || defined(__aarch64__)
void flush_denormals()
{
#if defined(__x86_64__)
    __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | 0x8040U);
#else
    asm volatile("msr fpcr, %0" : : "r"(uint64_t{1} << 24U));
#endif
}

BACKEND_TEST(on_cpu, "top_k", "denormals keep their order on a thread that flushes them")
{
    std::fenv_t usual;
    std::fegetenv(&usual);
    flush_denormals();
    const volatile float denormal = FLT_TRUE_MIN;
    CHECK(denormal * 2 == 0);

    Dataset cases(random_for_test(), settings.full);
    cases.add({top_k({2, 300}, 1, 1), top_k({2, 700}, 30, 1), top_k({19, 40}, 4, 1), top_k({5000}, 3, 0)});
    cases.each(&Case::type, {DataType::F32, DataType::F64}).with(&Case::values, Values::Tiny).any(&Case::largest, both);
    for (const Case &test : cases.all())
        check_case(test, backend);
    std::fesetenv(&usual);
}
#endif

}} // namespace validation
