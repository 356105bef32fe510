#define DOCTEST_CONFIG_IMPLEMENT
#include "tests/validation/framework/Suite.h"

#include <charconv>
#include <cstdio>
#include <getopt.h>

namespace {

using namespace validation;

constexpr const char *usage = R"(Usage: sheaf_validation [OPTION]...

  --target=NAME      test only cpu, opencl (or cl) or standalone; cpu includes the unit tests; may be repeated
  --require-opencl   fail if there is no OpenCL device, instead of skipping its tests
  --full             more shapes and 4 rounds, instead of the quick choice
  --seed=N           draw the datasets and their data from this seed (default 1)
  --rounds=N         repeat each dataset with N consecutive seeds
  --list-cases       print the datasets' cases instead of running them
  --case=TEXT        run or list only the cases whose line contains TEXT

doctest's options work too: -ltc lists the tests, -ts='cpu/scatter' chooses suites, and -tc chooses tests.
--dt-help lists them all.
)";

struct Arguments
{
    std::string targets;
    bool        require_opencl = false;

    bool wants(const char *target) const { return targets.empty() || targets.find(target) != std::string::npos; }
};

uint64_t number_of(const char *option, const std::string &text)
{
    uint64_t    number = 0;
    const char *end    = text.c_str() + text.size();
    if (const auto read = std::from_chars(text.c_str(), end, number); read.ec != std::errc() || read.ptr != end)
        throw std::runtime_error(option + (" is '" + text + "', but must be a whole number below 2^64"));
    return number;
}

Arguments parse(int argc, char **argv)
{
    constexpr option options[] = {{"target", required_argument, nullptr, 't'}, {"require-opencl", 0, nullptr, 'o'},
                                  {"seed", required_argument, nullptr, 's'},   {"full", 0, nullptr, 'f'},
                                  {"rounds", required_argument, nullptr, 'r'}, {"list-cases", 0, nullptr, 'l'},
                                  {"case", required_argument, nullptr, 'c'},   {}};

    Arguments arguments;
    size_t    rounds = 0;
    opterr           = 0; // The other options are doctest's.
    for (int letter = 0; (letter = getopt_long(argc, argv, "-", options, nullptr)) != -1;)
    {
        std::string value = optarg != nullptr ? optarg : "";
        if (letter == 't' && value == "cl")
            value = "opencl";
        if (letter == 't' && value != "cpu" && value != "opencl" && value != "standalone")
            throw std::runtime_error("--target is '" + value + "', but must be cpu, opencl or standalone");
        switch (letter)
        {
        case 't': arguments.targets += value + ' '; break;
        case 'o': arguments.require_opencl = true; break;
        case 'f': settings.full = true; break;
        case 'l': settings.list_cases = true; break;
        case 'c': settings.case_filter = value; break;
        case 's': settings.seed = number_of("--seed", value); break;
        case 'r': rounds = number_of("--rounds", value); break;
        default: break;
        }
    }
    settings.rounds = rounds != 0 ? rounds : settings.full ? 4 : 1;
    return arguments;
}

Backend *find_opencl(bool is_required)
{
    std::string why_not = "this build has opencl=0";
#ifdef SHEAF_OPENCL
    if (Backend *backend = opencl_backend(why_not))
        return backend;
#endif
    if (is_required)
        throw std::runtime_error("--require-opencl was given, but " + why_not);
    std::printf("[sheaf] The OpenCL tests are skipped: %s\n", why_not.c_str());
    return nullptr;
}

/// doctest calls a run of no tests a success, which would hide a mistyped filter.
struct EmptyRunListener : doctest::IReporter
{
    static inline bool ran_nothing = false;

    explicit EmptyRunListener(const doctest::ContextOptions &) {}

    void test_run_end(const doctest::TestRunStats &run) override { ran_nothing = run.numTestCasesPassingFilters == 0; }

    void report_query(const doctest::QueryData &) override {}
    void test_run_start() override {}
    void test_case_start(const doctest::TestCaseData &) override {}
    void test_case_reenter(const doctest::TestCaseData &) override {}
    void test_case_end(const doctest::CurrentTestCaseStats &) override {}
    void test_case_exception(const doctest::TestCaseException &) override {}
    void test_case_skipped(const doctest::TestCaseData &) override {}
    void subcase_start(const doctest::SubcaseSignature &) override {}
    void subcase_end() override {}
    void log_assert(const doctest::AssertData &) override {}
    void log_message(const doctest::MessageData &) override {}
};

int run(int argc, char **argv)
{
    const Arguments  arguments = parse(argc, argv);
    doctest::Context context(argc, argv);
    const auto       exclude = [&](const char *suites) { context.addFilter("test-suite-exclude", suites); };

    if (arguments.wants("cpu"))
        instantiate_shared_tests(on_cpu, "cpu", &cpu_backend());
    else
        exclude("cpu/*");
    if (!arguments.wants("cpu") || settings.list_cases || !settings.case_filter.empty())
        exclude("unit/*");
    if (arguments.wants("standalone"))
        instantiate_shared_tests(on_standalone, "standalone", &standalone_backend());
    else
        exclude("standalone/*");
    Backend *opencl = arguments.wants("opencl") ? find_opencl(arguments.require_opencl) : nullptr;
    if (arguments.wants("opencl"))
        instantiate_shared_tests(on_opencl, "opencl", opencl);
    if (opencl == nullptr)
        exclude("opencl/*");
    doctest::registerReporter<EmptyRunListener>("empty runs", 0, false);
    const int  status         = context.run();
    const bool skipped_opencl = arguments.targets == "opencl " && opencl == nullptr;
    print_skipped_cases();
    if (EmptyRunListener::ran_nothing && !skipped_opencl)
        throw std::runtime_error("no test matches these filters; -lts and -ltc list the suites and the tests");
    if (!settings.case_filter.empty() && !was_any_case_chosen())
        throw std::runtime_error("no case contains the text of --case; the cases depend on --seed and --full");
    return status;
}

} // namespace

int main(int argc, char **argv)
{
    if (argc == 2 && (argv[1] == std::string("--help") || argv[1] == std::string("-h")))
        return std::fputs(usage, stdout) < 0 ? 1 : 0;
    try
    {
        return run(argc, argv);
    }
    catch (const std::exception &error)
    {
        std::fprintf(stderr, "sheaf_validation: %s\n", error.what());
        return 1;
    }
}
