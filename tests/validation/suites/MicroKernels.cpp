#include "src/cpu/KernelTable.h"
#include "tests/validation/backends/Cpu.h"
#include "tests/validation/framework/Suite.h"

namespace validation { namespace {

// When this fails for a new kernel, add a shape that reaches it to the operator's dataset.
BACKEND_TEST(on_cpu, "micro-kernels", "the datasets reach every micro-kernel of every instruction set")
{
    run_remaining_datasets(backend);
    std::string missed;
    size_t      entries = 0;
    for (const cpu::Isa isa : tested_isas())
        for (const char *kernel : cpu::kernel_names(isa))
        {
            ++entries;
            if (!was_reached(isa, kernel))
                missed += std::string(" ") + cpu::name_of(isa) + '/' + kernel;
        }
    CHECK(entries > 0);
    CHECK_MESSAGE(missed.empty(), "never reached:", doctest::String(missed.c_str()));
}

}} // namespace validation
