// Which strategy a call takes, and what it asks of the device.
#include "tests/validation/datasets/Models.h"
#include "tests/validation/suites/CL/Support.h"

#include <cstring>

namespace validation { namespace {

using Function = ScatterFunction;

/// A function and its tensors, all zeros.
class Configured
{
public:
    Configured(const Case &test, Backend &backend) : _function(backend.make_function(test))
    {
        src.allocator()->init(tensor_info(test.src, test.type));
        indices.allocator()->init(tensor_info(test.indices, test.index_type));
        dst.allocator()->init(tensor_info(test.dst_shape(), test.type));
        updates.allocator()->init(tensor_info(test.is_scatter() ? test.stream_shape() : Shape{1}, test.type));
        backend.configure(*_function, test, {test.in_place() ? &dst : &src, &indices, &updates, &dst});
    }

    /// Returns the launches of a run.
    size_t run(const Spy &spy)
    {
        for (CLTensor *tensor : {&src, &indices, &updates, &dst})
            tensor->allocator()->allocate();
        const size_t before = spy.calls(Entry::Launch);
        _function->run();
        CLScheduler::get().sync();
        return spy.calls(Entry::Launch) - before;
    }

    ICLFunction &function() const { return static_cast<ICLFunction &>(*_function); }

    CLTensor src, indices, updates, dst;

private:
    std::unique_ptr<IFunction> _function;
};

BACKEND_TEST(on_opencl, "launches", "each model workload keeps its strategy and its launches")
{
    Spy spy;
    spy.device_properties[CL_DEVICE_MAX_COMPUTE_UNITS] = 4; // As on an RK3588's Mali-G610.
    const OwnContext context;
    for (const Model &model : models())
    {
        INFO(std::string(model.name));
        size_t workspace  = 0;
        spy.on_new_buffer = [&](cl_mem buffer) { workspace += cl::Buffer(buffer, true).getInfo<CL_MEM_SIZE>(); };
        Configured call(model.test, backend);
        CHECK(workspace < size_t{16} << 20U);
        CHECK(call.function().strategy().empty());
        CHECK(call.run(spy) == model.launches);
        CHECK(call.function().strategy() == model.on_opencl);
    }
}

BACKEND_TEST(on_opencl, "launches", "a scatter of up to 4096 indices takes at most 4")
{
    Dataset cases(random_for_test(), false);
    cases.add({scatter_nd({1000, 64}, {64, 1}), scatter_nd({90000, 2}, {4096, 1}), scatter_nd({9, 9, 9}, {2048, 3}),
               scatter_elements({100}, {2048}, 0), scatter_elements({50, 32}, {64, 32}, 0),
               scatter_elements({9, 4}, {8, 4}, 0)});
    cases.each(&Case::function, functions).each(&Case::start, {Start::Copy, Start::InPlace, Start::Zeros});
    cases.any(&Case::type, {DataType::F32, DataType::S32, DataType::F16}).any(&Case::include_self, both);
    const Spy spy;
    for (const Case &test : cases.all())
        check_no_fault(Configured(test.legalised(), backend).run(spy) <= 4 ? "" : "too many launches", test);
}

BACKEND_TEST(on_opencl, "launches", "integer sums of any width, and float Max and Min, do not sort")
{
    const Case many = scatter_elements({2000}, {5000}, 0);
    const Spy  spy;
    for (const Case &test : {with(many, Function::Add, DataType::U8), with(many, Function::Sub, DataType::S16),
                             with(many, Function::Add, DataType::S64), with(many, Function::Max, DataType::F16),
                             with(many, Function::Min)})
    {
        Configured call(test, backend);
        call.run(spy);
        CHECK(call.function().strategy() == (data_size_from_type(test.type) < 4 ? "widen+atomics" : "atomics"));
    }
}

BACKEND_TEST(on_opencl, "launches", "the device chooses anew in each run whether rows repeat")
{
    Random random = random_for_test();
    for (const size_t width : {8, 32})
    {
        Case test   = with(scatter_elements({50, width}, {600, width}, 0), Function::Add);
        test.values = Values::Moderate;
        test.policy = OutOfRange::Clamp;
        Fixture fixture(test, backend, random.bits());
        fixture.provide(Placement::Allocated);
        for (const Picks picks : {Picks::RepeatedRows, Picks::AlmostRepeatedRows, Picks::RepeatedRows})
        {
            test.picks          = picks;
            const Inputs inputs = make_inputs(test, random);
            fixture.load(inputs);
            check_no_fault(fixture.run_and_compare(inputs, reference(test, inputs)), test);
            CHECK(static_cast<ICLFunction &>(fixture.function()).strategy() ==
                  std::string(picks == Picks::RepeatedRows ? "repeated_rows"
                              : width == 8                 ? "sort"
                                                           : "partition_per_group"));
        }
    }
}

BACKEND_TEST(on_opencl, "launches", "wide sums of one cell are carried from launch to launch, and rounded once")
{
    // F16 cannot count past 2048. The sum is 300000 / 16, of which the nearest F16 is 18752.
    constexpr uint16_t sixteenth = 0x2C00, sum = 0x7494;
    constexpr size_t   count = 300000;

    CLTensor cell, indices, updates;
    cell.allocator()->init(tensor_info({1}, DataType::F16));
    indices.allocator()->init(strided({count}, DataType::S32, {0}));
    updates.allocator()->init(strided({count}, DataType::F16, {0}));
    CLScatterElements scatter;
    scatter.configure(&cell, &updates, &indices, &cell, ScatterElementsInfo().function(Function::Add).wide_sums(true));
    for (CLTensor *tensor : {&cell, &indices, &updates})
        tensor->allocator()->allocate();
    updates.map();
    std::memcpy(updates.buffer(), &sixteenth, sizeof sixteenth);
    updates.unmap();

    Spy    spy;
    size_t windows = 0;
    spy.on_launch  = [&](cl_kernel kernel)
    { windows += cl::Kernel(kernel, true).getInfo<CL_KERNEL_FUNCTION_NAME>() == "sum_runs" ? 1 : 0; };
    check_message(error_of_run(backend, scatter), "");
    CHECK(windows == 5);
    cell.map();
    CHECK(std::memcmp(cell.buffer(), &sum, sizeof sum) == 0);
    cell.unmap();
}

BACKEND_TEST(on_opencl, "launches", "a gather of more steps than a launch may take is enqueued in parts")
{
    constexpr size_t rows = 8200, width = 4096;
    Configured       call(with(gather({rows, 1}, {width}, 1), DataType::U8), backend);
    const Spy        spy;
    CHECK(call.run(spy) == 3);
    call.src.map();
    for (size_t row = 0; row < rows; ++row)
        call.src.buffer()[row] = 1 + row % 251;
    call.src.unmap();
    call.function().run();
    call.dst.map();
    size_t right = 0;
    for (size_t row = 0; row < rows; ++row)
        right += std::count(call.dst.buffer() + row * width, call.dst.buffer() + (row + 1) * width, 1 + row % 251);
    call.dst.unmap();
    CHECK(right == rows * width);
}

}} // namespace validation
