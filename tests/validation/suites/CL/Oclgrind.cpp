// Few cases that reach every kernel: for Oclgrind, which is thousands of times slower than a device, and for a first
// look at a new driver.
#include "src/gpu/cl/Programs.h"
#include "tests/validation/fused/Draw.h"
#include "tests/validation/fused/FusedFixture.h"
#include "tests/validation/suites/CL/Support.h"

#include <set>

namespace validation { namespace {

std::set<std::string> kernels_in_the_sources()
{
    std::string text;
    for (size_t family = 0; family < static_cast<size_t>(gpu::Family::Count); ++family)
        for (const char *source : gpu::sources_of(static_cast<gpu::Family>(family)))
            text += source;

    const std::string     mark = "\nKERNEL ";
    std::set<std::string> names;
    for (size_t at = text.find(mark); at != std::string::npos; at = text.find(mark, at))
    {
        at += mark.size();
        names.insert(text.substr(at, text.find('(', at) - at));
    }
    return names;
}

/// Rows that end in the middle of a quad, each kind of table, each form of segments, and a bad index.
std::vector<FusedCase> small_fused_cases(Random &random)
{
    std::vector<FusedCase> cases;
    for (const Stored table :
         {Stored{TableFormat::Plain, DataType::F16}, {TableFormat::Q5_K}, {TableFormat::Rowwise4}, {TableFormat::S8}})
    {
        cases.push_back(varied(dequantize(table, 3, 13, {2, 2}), random, SIZE_MAX));
        for (const SegmentForm grouping : {SegmentForm::Rows, SegmentForm::Offsets, SegmentForm::Ids})
        {
            const bool is_sum = grouping == SegmentForm::Rows;
            FusedCase  test   = reduce(table, 3, 13, 9, 3, is_sum ? ScatterFunction::Mean : ScatterFunction::Min);
            test.grouping     = grouping;
            test.indices      = is_sum ? Shape{3, 3} : test.indices;
            test.has_weights  = true;
            test.has_winners  = !is_sum;
            cases.push_back(test);
        }
    }
    cases.back().range = Range::OneBad;
    return cases;
}

BACKEND_TEST(on_opencl, "drivers", "the kernels of the usual programs")
{
    for (const Case &test : cases_for_every_kernel())
        if (test.index_layout == Layout::Dense)
            check_case(test, backend);
    Random random = random_for_test();
    for (const FusedCase &test : small_fused_cases(random))
        if (test.format == TableFormat::Rowwise4)
            check_fused_case(test, backend, random);
}

// When this fails for a new kernel, add a shape that reaches it to cases_for_every_kernel().
BACKEND_TEST(on_opencl, "oclgrind", "small cases reach every kernel of the usual and the general programs")
{
    const cl::Device      device = CLScheduler::get().queue().getInfo<CL_QUEUE_DEVICE>();
    std::set<std::string> launched;
    Spy                   spy;
    spy.on_launch = [&](cl_kernel handle)
    {
        const cl::Kernel  kernel(handle, true);
        const std::string options = kernel.getInfo<CL_KERNEL_PROGRAM>().getBuildInfo<CL_PROGRAM_BUILD_OPTIONS>(device);
        const bool        is_general = options.find("GENERAL=1") != std::string::npos;
        launched.insert((is_general ? "general/" : "usual/") + kernel.getInfo<CL_KERNEL_FUNCTION_NAME>());
    };

    // Oclgrind would give a new buffer the address of a released one, along with its record of what is initialised.
    std::vector<cl::Buffer> kept;
    spy.on_new_buffer = [&](cl_mem buffer) { kept.emplace_back(buffer, true); };
    for (const Case &test : cases_for_every_kernel())
        check_case(test, backend);

    Random random = random_for_test();
    for (FusedCase test : small_fused_cases(random))
        for (const Layout layout : {Layout::Dense, Layout::Unaligned})
        {
            test.index_layout = layout;
            check_fused_case(test, backend, random);
        }

    // Every element type, and operands that end in the middle of a piece or of their buffer.
    Dataset more(random_for_test(), false);
    more.add({gather({6, 9}, {11}, 0), scatter_nd({6, 7}, {5, 1}), scatter_nd({6, 7}, {40, 1}), top_k({2, 100}, 9, 1)});
    more.each(&Case::type, plain_types).any(&Case::function, functions).any_start().any_indices().any_layouts(2);
    // Short rows that work-items share, and more than one batch for each work-item.
    more.add(gather({9, 8}, {8201}, 0)).with(&Case::range, Range::Negative);
    more.add(gather({9}, {33001}, 0));
    for (const Case &test : more.all())
        check_case(test, backend);

    std::string                 missed;
    const std::set<std::string> names = kernels_in_the_sources();
    for (const std::string &name : names)
        for (const char *build : {"usual/", "general/"})
            missed += launched.count(build + name) == 0 ? ' ' + (build + name) : "";
    CHECK_MESSAGE(missed.empty(), "never launched:", doctest::String(missed.c_str()));
    CHECK(launched.size() == 2 * names.size());
}

}} // namespace validation
