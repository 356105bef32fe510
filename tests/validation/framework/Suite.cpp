#include "tests/validation/framework/Suite.h"

#include "tests/validation/datasets/Dataset.h"
#include "tests/validation/fixtures/Fixture.h"
#include "tests/validation/framework/Crash.h"

#include <cstdio>
#include <list>
#include <map>

namespace validation {
namespace {

/// One fault in a kernel fails thousands of cases. The first few say all there is to say.
constexpr size_t most_failures_shown = 5;

struct Instance
{
    const SharedTest &test;
    std::string       suite;
    Backend          *backend;
    bool              has_run;
};

std::list<SharedTest> &shared_tests()
{
    static std::list<SharedTest> tests;
    return tests;
}

std::list<Instance> instances;
size_t              cases_chosen = 0;

std::map<std::string, size_t> skipped_for_want_of;

bool passes(const Case &test, Backend &backend, uint64_t seed)
{
    const std::string text = text_of(test);
    if (text.find(settings.case_filter) == std::string::npos)
        return true;
    ++cases_chosen;
    if (settings.list_cases)
        return std::puts(text.c_str()) >= 0;

    const std::string command =
        (settings.full ? "--full --rounds=1 --seed=" : "--seed=") + std::to_string(seed) + " --case='" + text + '\'';
    const CrashNote   note(command);
    const std::string fault = fault_of(test, backend, Random(seed, text.c_str()).bits());
    CHECK_MESSAGE(fault.empty(), doctest::String(fault.c_str()), "\n          ", doctest::String(command.c_str()));
    return fault.empty();
}

void run_dataset(Instance &instance)
{
    const std::string title = instance.suite + ": " + instance.test.name;
    const CrashNote   note(title);
    size_t            failures = 0;
    for (uint64_t seed = settings.seed; seed - settings.seed < settings.rounds; ++seed)
    {
        Dataset dataset(Random(seed, instance.test.name), settings.full);
        instance.test.fill(dataset);
        const std::vector<Case> &cases = dataset.all();
        for (size_t ordinal = 0; ordinal < cases.size() && failures < most_failures_shown; ++ordinal)
        {
            Case test = cases[ordinal];
            if (instance.backend->admit(test, ordinal, cases.size()))
                failures += passes(test.legalised(), *instance.backend, seed) ? 0 : 1;
        }
    }
}

void run(Instance &instance)
{
    instance.test.body != nullptr ? instance.test.body(*instance.backend) : run_dataset(instance);
    instance.has_run = true;
}

/// doctest's test functions take no argument, so this one finds its instance by the address of its suite's name.
void run_current_instance()
{
    for (Instance &instance : instances)
        if (instance.suite.c_str() == doctest::getContextOptions()->currentTest->m_test_suite)
            run(instance);
}

} // namespace

Settings settings;

bool add_shared_test(const SharedTest &test) noexcept
{
    shared_tests().push_back(test);
    return true;
}

void instantiate_shared_tests(Target target, const char *target_name, Backend *backend)
{
    const bool only_datasets = settings.list_cases || !settings.case_filter.empty();
    for (const SharedTest &test : shared_tests())
    {
        if ((test.targets & target) == 0)
            continue;
        instances.push_back({test, std::string(target_name) + '/' + test.group, backend, false});
        doctest::detail::TestSuite suite;
        suite.m_test_suite = instances.back().suite.c_str();
        suite.m_skip       = backend == nullptr || (only_datasets && test.fill == nullptr) ||
                       ((test.targets & only_in_full_mode) != 0 && !settings.full);
        doctest::detail::TestCase test_case(run_current_instance, test.file, test.line, suite, "",
                                            static_cast<int>(target));
        test_case.m_name      = test.name;
        test_case.m_full_name = test.name;
        doctest::detail::regTest(test_case);
    }
}

void run_remaining_datasets(Backend &backend)
{
    for (Instance &instance : instances)
        if (instance.backend == &backend && !instance.has_run &&
            (instance.test.fill != nullptr || (instance.test.targets & reaches_kernels) != 0))
            run(instance);
}

bool was_any_case_chosen()
{
    return cases_chosen != 0;
}

bool skips(const Backend &backend, const Case &test)
{
    const char *lack = backend.lack_for(test);
    if (lack != nullptr)
        ++skipped_for_want_of[lack];
    return lack != nullptr;
}

void print_skipped_cases()
{
    for (const auto &[lack, count] : skipped_for_want_of)
        std::printf("[sheaf] %zu cases were skipped, because the device has no %s\n", count, lack.c_str());
}

Random random_for_test()
{
    return {settings.seed, doctest::getContextOptions()->currentTest->m_name};
}

void check_no_fault(const std::string &fault, const Case &test)
{
    CHECK_MESSAGE(fault.empty(), doctest::String(fault.c_str()), "\n          --seed=", settings.seed, ", in ",
                  doctest::String(text_of(test).c_str()));
}

void check_case(const Case &test, Backend &backend)
{
    passes(test.legalised(), backend, settings.seed);
}

} // namespace validation
