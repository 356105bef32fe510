// An application's own context, queues and buffers, and its choice of device.
#include "tests/validation/suites/CL/Support.h"

#include <cstdlib>
#include <cstring>

namespace validation { namespace {

std::string error_of_import(CLTensor &tensor, const cl::Buffer &buffer)
{
    return tensor.allocator()->import_memory(buffer).error_description();
}

BACKEND_TEST(on_opencl, "application", "its own context, queues and buffers are used, and no others")
{
    SmallGather outsider({0, 1});
    outsider.function.run();
    const OwnContext own;
    SmallGather      gather({2, 0});
    gather.function.run();
    CHECK(CLScheduler::get().queue()() == own.queue());
    CHECK(gather.dst.read() == Ints{30, 10});

    const IntTensor other({1, 1});
    check_message(error_of_import(gather.indices, other.cl_buffer()), "");
    CLScheduler::get().set_queue(cl::CommandQueue(own.context, own.device));
    gather.function.run();
    backend.finish();
    CHECK(gather.dst.read() == Ints{20, 20});

    check_message(error_of_import(gather.src, {}), "import_memory: the buffer is null");
    check_message(error_of_import(gather.src, other.cl_buffer()),
                  "import_memory: the buffer has 8 bytes, but the tensor needs 12");
    check_message(error_of_import(gather.src, outsider.src.cl_buffer()),
                  "import_memory: the buffer belongs to another OpenCL context");
    CHECK_THROWS_WITH(outsider.function.run(), Contains("context is not the one of configure()"));
    outsider.function.configure(&gather.src, &gather.indices, &gather.dst, GatherInfo());
    check_message(error_of_run(backend, outsider.function), "");
    CHECK_THROWS_WITH(CLScheduler::get().set_queue(cl::CommandQueue(cl::Context(own.device), own.device)),
                      Contains("belongs to another context"));
    if ((own.device.getInfo<CL_DEVICE_QUEUE_PROPERTIES>() & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0)
        CHECK_THROWS_WITH(CLScheduler::get().set_queue(
                              cl::CommandQueue(own.context, own.device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)),
                          Contains("out of order"));
}

BACKEND_TEST(on_opencl, "application", "sub-buffers of one buffer may be operands, unless they overlap")
{
    const cl::Device device = CLScheduler::get().queue().getInfo<CL_QUEUE_DEVICE>();
    const size_t     step   = device.getInfo<CL_DEVICE_MEM_BASE_ADDR_ALIGN>() / 8;
    cl::Buffer       arena(CLScheduler::get().context(), CL_MEM_READ_WRITE, 3 * step);
    const auto       place = [&](IntTensor &tensor, size_t slot)
    {
        const cl_buffer_region region{slot * step, step};
        check_message(error_of_import(tensor, arena.createSubBuffer(0, CL_BUFFER_CREATE_TYPE_REGION, &region)), "");
    };
    SmallGather gather({2, 1});
    place(gather.src, 1);
    place(gather.dst, 2);
    gather.src.write({4, 5, 6});
    check_message(error_of_run(backend, gather.function), "");
    CHECK(gather.dst.read() == Ints{6, 5});

    place(gather.dst, 1);
    CHECK_THROWS_WITH(gather.function.run(), Contains("overlap"));
}

BACKEND_TEST(on_opencl, "application", "a buffer and its sub-buffer work as operands, and no launch is given both")
{
    const cl::Device       device = CLScheduler::get().queue().getInfo<CL_QUEUE_DEVICE>();
    const size_t           step   = device.getInfo<CL_DEVICE_MEM_BASE_ADDR_ALIGN>() / 8;
    cl::Buffer             arena(CLScheduler::get().context(), CL_MEM_READ_WRITE, 2 * step);
    const cl_buffer_region second_half{step, step};
    const cl::Buffer       part = arena.createSubBuffer(0, CL_BUFFER_CREATE_TYPE_REGION, &second_half);

    SmallGather gather({2, 1});
    check_message(error_of_import(gather.src, arena) + error_of_import(gather.dst, part), "");
    gather.src.write({4, 5, 6});
    Spy spy;
    spy.on_buffer_argument = [&](cl_mem buffer) { CHECK(buffer != part()); };
    check_message(error_of_run(backend, gather.function), "");
    CHECK(gather.dst.read() == Ints{6, 5});

    // A tensor that is no operand holds the whole arena mapped.
    IntTensor other({0});
    check_message(error_of_import(other, arena), "");
    other.map();
    CHECK_THROWS_WITH(gather.function.run(),
                      "Gather: the buffer of src is mapped through another tensor: unmap that before run()");
    other.unmap();
    check_message(error_of_run(backend, gather.function), "");
}

BACKEND_TEST(on_opencl, "application", "map() asks only for the access that a buffer allows the host")
{
    SmallGather gather({0, 0});
    const auto  give = [](IntTensor &tensor, cl_mem_flags flags)
    { check_message(error_of_import(tensor, cl::Buffer(CLScheduler::get().context(), flags, 8)), ""); };
    give(gather.indices, CL_MEM_HOST_WRITE_ONLY);
    give(gather.dst, CL_MEM_HOST_READ_ONLY);
    gather.indices.map();
    std::memcpy(gather.indices.buffer(), Ints{2, 1}.data(), 8);
    gather.indices.unmap();
    gather.function.run();
    gather.dst.map();
    CHECK(std::memcmp(gather.dst.buffer(), Ints{30, 20}.data(), 8) == 0);
    gather.dst.unmap();

    give(gather.dst, CL_MEM_HOST_NO_ACCESS);
    CHECK_THROWS_WITH(gather.dst.map(), "map: the buffer is CL_MEM_HOST_NO_ACCESS");
    backend.finish();
}

BACKEND_TEST(on_opencl, "application", "a buffer's flags must allow what the kernels do with it")
{
    SmallGather gather({0, 0});
    const auto  give = [](IntTensor &tensor, cl_mem_flags flags)
    { check_message(error_of_import(tensor, cl::Buffer(CLScheduler::get().context(), flags, 64)), ""); };
    give(gather.dst, CL_MEM_READ_ONLY);
    CHECK_THROWS_WITH(gather.function.run(), "Gather: the buffer of dst is CL_MEM_READ_ONLY, but the kernels write it");
    give(gather.dst, CL_MEM_WRITE_ONLY);
    check_message(error_of_run(backend, gather.function), "");
    CHECK(gather.dst.read() == Ints{10, 10});

    const IntTensor   ones({1, 1});
    CLScatterElements scatter;
    const auto        options = ScatterElementsInfo().zero_initialization(true);
    scatter.configure(nullptr, &ones, &ones, &gather.dst, options);
    check_message(error_of_run(backend, scatter), "");
    CHECK(gather.dst.read() == Ints{0, 1});
    scatter.configure(nullptr, &ones, &ones, &gather.dst, ScatterElementsInfo(options).function(ScatterFunction::Add));
    CHECK_THROWS_WITH(scatter.run(), Contains("dst is CL_MEM_WRITE_ONLY"));

    give(gather.src, CL_MEM_WRITE_ONLY);
    CHECK_THROWS_WITH(gather.function.run(), "Gather: the buffer of src is CL_MEM_WRITE_ONLY, but the kernels read it");
}

BACKEND_TEST(on_opencl, "application", "ACL's calls take a compile context, and functions move")
{
    const CLCompileContext &context = CLKernelLibrary::get().get_compile_context();
    SmallGather             gather({2, 3});
    gather.function.configure(context, &gather.src, &gather.indices, &gather.dst, 0);
    CLGather moved = std::move(gather.function);
    check_message(error_of_run(backend, moved), "");
    CHECK(gather.dst.read() == Ints{30, 0});

    const IntTensor tuple({1});
    const IntTensor update({5});
    CLScatter       scatter;
    scatter.configure(context, &gather.src, &update, &tuple, &gather.src, ScatterInfo(ScatterFunction::Add, false));
    check_message(error_of_run(backend, scatter), "");
    CHECK(gather.src.read() == Ints{10, 25, 30});
}

BACKEND_TEST(on_opencl, "application", "a buffer over the host's memory may be aligned to its elements alone")
{
    alignas(16) int32_t rows[] = {0, 1, 2, 3, 4, 5, 6, 7, 8};
    Call                call(backend, gather({2, 4}, {1}, 0));
    call.with(src_slot, {2, 4}, DataType::S32);
    check_message(call.configure(), "");
    call.allocate().write(index_slot, Array({1}, DataType::S32, {1}));
    for (const int64_t first : {0, 1})
    {
        const cl::Buffer host(CLScheduler::get().context(), CL_MEM_USE_HOST_PTR, 8 * sizeof(int32_t), rows + first);
        check_message(error_of_import(*static_cast<CLTensor *>(call.tensor(src_slot)), host), "");
        check_message(call.run(), "");
        CHECK(call.holds(dst_slot, Array({1, 4}, DataType::S32, {first + 4, first + 5, first + 6, first + 7})));
    }
}

BACKEND_TEST(on_opencl, "application", "allocate() gives zeros, maps nest, and a tensor moves while it is mapped")
{
    CLTensor tensor;
    tensor.allocator()->init(tensor_info({7}, DataType::U8));
    CHECK_THROWS_WITH(tensor.map(), Contains("has no memory"));
    tensor.allocator()->allocate();
    tensor.map();
    tensor.map();
    tensor.unmap();
    CLTensor moved = std::move(tensor);
    REQUIRE(moved.buffer() != nullptr);
    CHECK(std::count(moved.buffer(), moved.buffer() + 7, 0) == 7);
    moved.unmap();
    CHECK(moved.buffer() == nullptr);
    backend.finish();
}

BACKEND_TEST(on_opencl, "application", "SHEAF_CL_DEVICE chooses a device by its number or its name")
{
    const char       *variable = std::getenv("SHEAF_CL_DEVICE");
    const std::string earlier  = variable != nullptr ? variable : "";
    const auto        chosen   = [](const std::string &value)
    {
        setenv("SHEAF_CL_DEVICE", value.c_str(), 1);
        return default_opencl_device();
    };
    CLDeviceInfo last = opencl_devices().back();
    CHECK(chosen("").number == 0);
    CHECK(chosen(std::to_string(last.number)).number == last.number);
    CHECK(chosen(last.name.substr(1)).name == last.name);
    CHECK_THROWS_WITH(chosen(std::to_string(++last.number)), Contains(last.name.c_str()));
    CHECK_THROWS_WITH(CLScheduler::get().init(last), Contains("but there are only"));
    chosen(earlier);
    backend.finish();
}

BACKEND_TEST(on_opencl, "application", "a platform that fails does not hide the others")
{
    const size_t working = opencl_devices().size();
    Spy          spy;
    spy.has_broken_platform = true;
    CHECK(opencl_devices().size() == working);
    backend.finish();
}

}} // namespace validation
