#include "src/cpu/KernelTable.h"
#include "tests/validation/backends/Cpu.h"
#include "tests/validation/framework/Suite.h"

#include <set>

namespace validation { namespace {

// When this fails for a new kernel, add a shape that reaches it to the operator's dataset.
BACKEND_TEST(on_cpu, "micro-kernels", "the datasets reach every micro-kernel of every instruction set")
{
    run_remaining_datasets(backend);
    std::string           missed;
    std::set<std::string> entries;
    for (const cpu::Isa isa : tested_isas())
        for (const char *kernel : cpu::kernel_names(isa))
        {
            const std::string entry = std::string(cpu::name_of(isa)) + '/' + kernel;
            CHECK_MESSAGE(entries.insert(entry).second, "one may hide the other: ", doctest::String(entry.c_str()));
            if (!was_reached(isa, kernel))
                missed += ' ' + entry;
        }
    CHECK(!entries.empty());
    CHECK_MESSAGE(missed.empty(), "never reached:", doctest::String(missed.c_str()));
}

}} // namespace validation
