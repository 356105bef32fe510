#include "tests/validation/suites/CL/Support.h"

#include "src/gpu/cl/Device.h"

namespace validation {

IntTensor::IntTensor(Ints values)
{
    allocator()->init(tensor_info({values.size()}, DataType::S32));
    const cl::Buffer own(CLScheduler::get().context(), CL_MEM_COPY_HOST_PTR, info()->total_size(), values.data());
    allocator()->import_memory(own).throw_if_error();
}

void IntTensor::write(const Ints &values)
{
    CLScheduler::get().queue().enqueueWriteBuffer(cl_buffer(), CL_TRUE, 0, info()->total_size(), values.data());
}

Ints IntTensor::read() const
{
    Ints values(info()->dimension(0));
    CLScheduler::get().queue().enqueueReadBuffer(cl_buffer(), CL_TRUE, 0, info()->total_size(), values.data());
    return values;
}

SmallGather::SmallGather(const Ints &positions) : indices(positions)
{
    function.configure(&src, &indices, &dst, GatherInfo());
}

std::vector<Case> cases_for_every_kernel()
{
    using Function     = ScatterFunction;
    const size_t group = CLKernelLibrary::get().get_compile_context().device()->limits().group_size;
    const size_t many  = 4101; // Blocks that one work-group does not sort.

    Dataset cases(random_for_test(), false);
    for (const size_t block : {1, 2, 3, 4, 8, 16, 22, 48})
        cases.add(gather({9, block}, {37}, 0));
    cases.add({gather_elements({5, 19}, {4, 19}, 0), gather_nd({4, 5, 4}, {23, 2})});
    cases.with(&Case::type, DataType::U8).each(&Case::range, {Range::Negative, Range::Wild});
    cases.any(&Case::policy, policies);

    // Partitions per work-item, and the sort in one work-group.
    cases.add({scatter_nd({6, 23}, {7, 1}), scatter_elements({40}, {90}, 0), scatter_nd({20, 5}, {50, 1})});
    cases.each(&Case::function, {Function::Update, Function::Add, Function::Max, Function::Mean});
    cases.each(&Case::type, {DataType::S32, DataType::F16}).any_start();
    cases.add({scatter_elements({40}, {9}, 0), scatter_elements({40}, {90}, 0)});
    cases.each(&Case::function, {Function::Update, Function::Add});
    cases.each(&Case::start, {Start::InPlace, Start::Zeros}).each(&Case::range, {Range::Valid, Range::OneBad});

    // Small tables, atomics, claims and the sort in several work-groups.
    cases.add({scatter_elements({5}, {many}, 0), scatter_elements({1100}, {many}, 0)});
    cases.with(&Case::function, Function::Min).each(&Case::type, {DataType::S32, DataType::F16});
    cases.add(scatter_elements({50}, {many}, 0)).with(&Case::function, Function::Sub).with(&Case::type, DataType::S64);
    cases.add(scatter_elements({50}, {many}, 0)).each(&Case::function, {Function::Update, Function::Mean});
    cases.with(&Case::values, Values::Moderate).with(&Case::range, Range::Wild).with(&Case::policy, OutOfRange::Ignore);

    // Rows that repeat, and a partition per work-group for those that do not.
    cases.add(scatter_elements({7, 32}, {many / 32 + 1, 32}, 0)).with(&Case::function, Function::Add);
    cases.with(&Case::values, Values::Moderate).each(&Case::picks, {Picks::RepeatedRows, Picks::AlmostRepeatedRows});

    // Registers, merges, strided groups, and the selection in one work-group and in several.
    cases.add({top_k({5, 20}, 3, 1), top_k({20, 5}, 3, 0), top_k({2, 200}, 8, 1), top_k({2, 70}, 70, 1),
               top_k({2, 110}, 12, 1)});
    cases.each(&Case::type, {DataType::F32, DataType::S64}).any(&Case::values, {Values::Special, Values::Ties});
    cases.add(top_k({2, 3100}, 9, 1))
        .each(&Case::values, {Values::Bits, Values::Equal})
        .with(&Case::type, DataType::F16);
    cases.add(top_k({513 * group}, 6 * group, 0)).with(&Case::type, DataType::F16);

    // Unaligned indices need the general programs, and leave the choice of kernels as it is.
    std::vector<Case> all;
    for (Case test : cases.all())
        for (const Layout layout : {Layout::Dense, Layout::Unaligned})
        {
            test.index_layout = layout;
            all.push_back(test.legalised());
        }
    return all;
}

} // namespace validation
