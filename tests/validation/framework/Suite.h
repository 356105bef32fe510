#pragma once

#include "tests/validation/backends/Backend.h"
#include "tests/validation/framework/Random.h"

#include <doctest/doctest.h>

namespace validation {

/// What the command line chose.
struct Settings
{
    bool        full       = false;
    uint64_t    seed       = 1;
    size_t      rounds     = 1; ///< How many times each dataset is drawn.
    bool        list_cases = false;
    std::string case_filter; ///< Only cases whose text contains this run.
};
extern Settings settings;

/// How often to try a property that quick mode tries `quick` times.
inline size_t trials(size_t quick)
{
    return quick * settings.rounds * (settings.full ? 5 : 1);
}

/// The back ends that a test is for. They combine with |.
enum Target : unsigned
{
    on_cpu        = 1,
    on_opencl     = 2,
    on_standalone = 4,
    on_library    = on_cpu | on_opencl,
    on_all        = on_library | on_standalone,

    only_in_full_mode = 8,  ///< Quick mode reports the test as skipped.
    reaches_kernels   = 16, ///< It counts as a dataset for run_remaining_datasets().
};

class Dataset;

/// A test that is written once, and becomes the doctest case "`name`" in the suite "TARGET/`group`" of each target.
/// It has either a body or a dataset.
struct SharedTest
{
    const char *file;
    unsigned    line;
    unsigned    targets;
    const char *group;
    const char *name;
    void (*body)(Backend &backend);
    void (*fill)(Dataset &cases);
};

bool add_shared_test(const SharedTest &test) noexcept;

/// Hands the shared tests to doctest. Without a back end, they are reported as skipped.
void instantiate_shared_tests(Target target, const char *target_name, Backend *backend);

/// Runs the datasets of a back end that have not run yet.
void run_remaining_datasets(Backend &backend);

/// Whether any case so far has passed Settings::case_filter.
bool was_any_case_chosen();

/// Whether the device lacks something for a case. If so, the case counts as skipped.
bool skips(const Backend &backend, const Case &test);

/// Prints how many cases were skipped, and for want of what.
void print_skipped_cases();

/// A stream of numbers that depends on the run's seed and the current test's name.
Random random_for_test();

/// Fails the test with this text, unless it is empty.
void check_no_fault(const std::string &fault, const Case &test);

/// Compares one case with the reference, in each of the back end's variants.
void check_case(const Case &test, Backend &backend);

} // namespace validation

// clang-format off
#define SHEAF_SHARED_TEST(function, parameter, targets, group, name, body, fill)                                       \
    static void function(parameter);                                                                                   \
    [[maybe_unused]] static const bool DOCTEST_CAT(function, _added) =                                                 \
        validation::add_shared_test({__FILE__, __LINE__, targets, group, name, body, fill});                           \
    static void function(parameter)

/// Starts a test whose body sees `backend`.
#define BACKEND_TEST(targets, group, name)                                                                             \
    SHEAF_SHARED_TEST(DOCTEST_CAT(test_, __LINE__), validation::Backend &backend, targets, group, name,                \
                      DOCTEST_CAT(test_, __LINE__), nullptr)

/// Starts a function that adds to `cases`. Each case is then compared with the reference.
#define DATASET(targets, group, name)                                                                                  \
    SHEAF_SHARED_TEST(DOCTEST_CAT(fill_, __LINE__), validation::Dataset &cases, targets, group, name, nullptr,         \
                      DOCTEST_CAT(fill_, __LINE__))
// clang-format on
