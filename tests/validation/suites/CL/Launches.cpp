// Which strategy a call takes, and what it asks of the device.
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

Case with(Case test, Function function, DataType type = DataType::F32)
{
    test.function = function;
    test.type     = type;
    return test;
}

Case with(const Case &test, DataType type)
{
    return with(test, Function::Update, type);
}

BACKEND_TEST(on_opencl, "launches", "each model workload keeps its strategy and its launches")
{
    struct Workload
    {
        const char *name;
        Case        test;
        const char *strategy;
        size_t      launches;
    };
    const List<Workload> workloads = {
        {"bert_embedding", gather({30522, 768}, {8, 128}, 0), "gather_rows", 2},
        {"dlrm_rows", gather({2000000, 16}, {8192, 26}, 0), "gather_rows", 2},
        {"swin_position_bias", gather({529, 4}, {144, 144}, 0), "gather_16", 2},
        {"channel_shuffle_s8", with(gather({1, 28, 28, 116}, {116}, 3), DataType::S8), "gather_1", 2},
        {"image_lut_u8", with(gather({256}, {480, 640}, 0), DataType::U8), "gather_1", 2},
        {"column_select", gather({512, 1024}, {256}, 1), "gather_4", 2},
        {"detector_rows_batched", gather({8, 8400, 84}, {8, 300}, 1, 1), "gather_rows", 2},
        {"pointnet_grouping", gather({8, 1024, 3}, {8, 512, 32}, 1, 1), "gather_unaligned", 2},
        {"deberta_attention", gather_elements({12, 256, 512}, {12, 256, 256}, 2), "gather_4", 2},
        {"detector_rows_expanded", gather_elements({8, 8400, 84}, {8, 300, 84}, 1), "gather_4", 2},
        {"column_shuffle", gather_elements({4096, 1024}, {4096, 1024}, 0), "gather_4", 2},
        {"feature_points", gather_nd({2, 128, 128, 16}, {40000, 3}), "gather_rows", 2},
        {"gnn_sum", with(scatter_elements({19717, 64}, {88648, 64}, 0), Function::Add), "repeated_rows", 12},
        {"max_unpool", scatter_elements({64, 12544}, {64, 3136}, 1), "claims", 5},
        {"histogram", with(scatter_elements({256}, {1 << 20}, 0), Function::Add, DataType::S32), "small_tables", 3},
        {"pillar_max", with(scatter_elements({12000, 64}, {60000, 64}, 0), Function::Max), "atomics", 3},
        {"pillar_canvas", scatter_nd({214272, 64}, {12000, 1}), "claims", 5},
        {"moe_combine", with(scatter_nd({512, 1024}, {2048, 1}), Function::Add), "sort_in_group", 4},
        {"llm_sampling", top_k({1, 128256}, 50, 1), "strided_groups+select", 5},
        {"detector_top_k", top_k({1, 672000}, 300, 1), "strided_groups+select", 6},
        {"moe_router", top_k({4096, 64}, 8, 1), "keep_few", 1},
        {"nearest_points", top_k({1024, 1024}, 20, 1), "select", 2},
    };
    Spy spy;
    spy.device_properties[CL_DEVICE_MAX_COMPUTE_UNITS] = 4; // As on an RK3588's Mali-G610.
    const OwnContext context;
    for (const Workload &workload : workloads)
    {
        INFO(std::string(workload.name));
        size_t workspace  = 0;
        spy.on_new_buffer = [&](cl_mem buffer) { workspace += cl::Buffer(buffer, true).getInfo<CL_MEM_SIZE>(); };
        Case test         = workload.test;
        test.index_type   = DataType::S64;
        Configured call(test, backend);
        CHECK(workspace < size_t{16} << 20U);
        CHECK(call.function().strategy().empty());
        CHECK(call.run(spy) == workload.launches);
        CHECK(call.function().strategy() == workload.strategy);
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
