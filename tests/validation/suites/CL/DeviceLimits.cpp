// Devices with less than this one has, and tensors at the edge of what it has.
#include "tests/validation/fused/Draw.h"
#include "tests/validation/fused/FusedFixture.h"
#include "tests/validation/suites/CL/Support.h"

#include <cstring>
#include <sys/mman.h>

namespace validation { namespace {

BACKEND_TEST(on_opencl, "limits", "without F64, its arithmetic is refused, and moving and comparing it work")
{
    Spy spy;
    spy.device_properties[CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE] = 0;
    const OwnContext context;
    for (Case test : {gather({9, 3}, {20}, 0), top_k({3, 50}, 4, 1), scatter_elements({9}, {50}, 0)})
        for (const ScatterFunction function : functions)
        {
            test.type     = DataType::F64;
            test.values   = Values::Special;
            test.function = function;
            if (!test.is_scatter() || function == ScatterFunction::Update || function == ScatterFunction::Max ||
                function == ScatterFunction::Min)
                check_no_fault(fault_of(test.legalised(), backend, settings.seed), test);
            else
                check_message(Call(backend, test).validate(), "ScatterElements: the device has no F64 arithmetic "
                                                              "(cl_khr_fp64), so F64 takes only Update, Max and Min");
        }
    const TensorInfo data    = tensor_info({4}, DataType::F64);
    const TensorInfo indices = tensor_info({4}, DataType::S32);
    const auto       adding  = ScatterElementsInfo().function(ScatterFunction::Add);
    CHECK(CLScatterElements::validate(&data, &data, &indices, &data, adding).error_code() ==
          ErrorCode::UNSUPPORTED_EXTENSION_USE);
}

BACKEND_TEST(on_opencl, "limits", "a tensor or a workspace above the largest buffer is refused")
{
    Spy spy;
    spy.device_properties[CL_DEVICE_MAX_MEM_ALLOC_SIZE] = 4000;
    const OwnContext context;
    check_message(Call(backend, gather({1000}, {1000}, 0)).validate(), "");
    Call wide(backend, gather({5, 2}, {501}, 0));
    check_message(wide.validate(), "Gather: the buffer of dst needs 4008 bytes, but the device's largest has 4000");
    check_message(wide.configure(), wide.validate().c_str());
    check_message(
        Call(backend, scatter_elements({5}, {501}, 0)).with(&Options::function, ScatterFunction::Add).validate(),
        "ScatterElements: the workspace needs a buffer of 4008 bytes, but the device's largest has 4000");
}

BACKEND_TEST(on_opencl, "limits", "the embedded profile is refused by validate() unless it has 64-bit integers")
{
    Spy spy;
    spy.device_texts[CL_DEVICE_PROFILE] = "EMBEDDED_PROFILE";
    for (const bool has_int64 : both)
    {
        spy.device_texts[CL_DEVICE_EXTENSIONS] = has_int64 ? "cl_khr_fp16 cles_khr_int64" : "cl_khr_fp16";
        const OwnContext context;
        check_message(Call(backend, gather({5}, {3}, 0)).validate(),
                      has_int64 ? ""
                                : "Gather: the device is of the embedded profile, and has no 64-bit integers "
                                  "(cles_khr_int64)");
    }
}

BACKEND_TEST(on_opencl, "limits", "every operator works in the least local memory that OpenCL allows")
{
    const cl::Device device = CLScheduler::get().queue().getInfo<CL_QUEUE_DEVICE>();
    Spy              spy;
    {
        spy.device_properties[CL_DEVICE_LOCAL_MEM_SIZE] = 512;
        const OwnContext context;
        check_message(Call(backend, gather({5}, {3}, 0)).validate(), "");
        check_message(
            Call(backend, scatter_elements({5}, {3}, 0)).validate(),
            "ScatterElements: the device has too little local memory: the kernels need 768 bytes, but it has 512");
    }
    constexpr size_t local_memory                   = 1024;
    spy.device_properties[CL_DEVICE_LOCAL_MEM_SIZE] = local_memory;
    const OwnContext context;
    spy.on_launch = [&](cl_kernel kernel)
    { CHECK(cl::Kernel(kernel, true).getWorkGroupInfo<CL_KERNEL_LOCAL_MEM_SIZE>(device) <= local_memory); };

    Dataset cases(random_for_test(), false);
    cases.add({gather({9, 4}, {37}, 0), top_k({2, 3100}, 9, 1), scatter_elements({99}, {90}, 0),
               scatter_elements({99}, {5000}, 0), scatter_elements({7, 32}, {200, 32}, 0)});
    cases.with(&Case::type, DataType::S32).with(&Case::function, ScatterFunction::Add);
    for (const Case &test : cases.all())
        check_case(test, backend);
}

BACKEND_TEST(on_opencl, "limits", "work-groups shrink to a kernel's own limit")
{
    const cl::Device device = CLScheduler::get().queue().getInfo<CL_QUEUE_DEVICE>();
    Spy              spy;
    spy.kernel_group_size = 12;
    const OwnContext context;
    spy.on_launch = [&](cl_kernel kernel)
    { CHECK(cl::Kernel(kernel, true).getWorkGroupInfo<CL_KERNEL_COMPILE_WORK_GROUP_SIZE>(device)[0] == 8); };
    check_case(gather({9, 4}, {37}, 0), backend);
    CHECK(spy.calls(Entry::Launch) != 0);
}

BACKEND_TEST(on_opencl, "limits", "large launches give each work-item many steps, on a CPU and in a GPU's warps")
{
    using Function = ScatterFunction;
    for (const cl_device_type type : {CL_DEVICE_TYPE_CPU, CL_DEVICE_TYPE_GPU})
    {
        Spy spy;
        spy.device_properties[CL_DEVICE_TYPE]              = type;
        spy.device_properties[CL_DEVICE_MAX_COMPUTE_UNITS] = 1;
        const OwnContext context;

        // Lines of part of a warp, of one, and of several with a ragged end. The last three gathers have short rows.
        Dataset cases(random_for_test(), false);
        cases.add({gather({9, 1004}, {300}, 0), gather({9, 1001}, {300}, 0), gather({9, 84}, {2500}, 0),
                   gather_elements({70, 50}, {70, 1003}, 1), gather({300}, {280001}, 0), gather({50, 12}, {15003}, 0),
                   gather({3, 50, 32}, {2001}, 1), gather_nd({9, 7, 8}, {20001, 2})});
        cases.each(&Case::range, {Range::Valid, Range::Negative, Range::OneBad});
        cases.add({scatter_nd({40, 1004}, {300, 1}), scatter_elements({70, 1500}, {70, 1003}, 1),
                   scatter_elements({50, 70}, {1003, 70}, 0), scatter_elements({200}, {70001}, 0)});
        cases.each(&Case::function, {Function::Update, Function::Add, Function::Max, Function::Mean});
        cases.any(&Case::picks, {Picks::Uniform, Picks::RepeatedRows}).with(&Case::values, Values::Moderate);
        for (const Case &test : cases.all())
            check_case(test, backend);
        check_fused_case(dequantize({TableFormat::Q4_0}, 9, 1056, {300}), backend, cases.random);
    }
}

/// Memory that outlives the commands on the queue.
struct Pages
{
    Pages()                         = default;
    Pages(const Pages &)            = delete;
    Pages &operator=(const Pages &) = delete;
    ~Pages()
    {
        clFinish(queue());
        if (first != MAP_FAILED)
            munmap(first, bytes);
    }

    void            *first = MAP_FAILED;
    size_t           bytes = 0;
    cl::CommandQueue queue = CLScheduler::get().queue();
};

/// A tensor whose outermost slices lie so far apart that the last is past 4 GiB. Only a few pages are ever touched.
/// They are its first base, so that they outlive its buffer.
class VastTensor : private Pages, public CLTensor
{
public:
    static constexpr size_t span = size_t{33} << 27U;

    VastTensor(const Shape &shape, DataType type)
        : _slices(shape[0]), _slice(shape[1] * data_size_from_type(type)), _stride(span / (_slices - 1))
    {
        allocator()->init(strided(shape, type, {_stride, data_size_from_type(type)}));
    }

    /// Gives the tensor memory, which holds `array` if that is not null.
    void provide(const Array *array)
    {
        bytes = info()->total_size();
        first = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        REQUIRE(first != MAP_FAILED);
        for (size_t slice = 0; array != nullptr && slice < _slices; ++slice)
            std::memcpy(static_cast<uint8_t *>(first) + slice * _stride, array->address(0) + slice * _slice, _slice);
        allocator()
            ->import_memory(cl::Buffer(CLScheduler::get().context(), CL_MEM_USE_HOST_PTR, bytes, first))
            .throw_if_error();
    }

    bool holds(const Array &array)
    {
        map();
        bool same = true;
        for (size_t slice = 0; slice < _slices; ++slice)
            same = same && std::memcmp(buffer() + slice * _stride, array.address(0) + slice * _slice, _slice) == 0;
        unmap();
        return same;
    }

private:
    size_t _slices;
    size_t _slice;
    size_t _stride;
};

void check_with_vast_operand(const Case &test, Slot vast_slot, Backend &backend, Random &random)
{
    const bool    is_top_k  = test.op == Operator::TopK;
    const Inputs  inputs    = make_inputs(test, random);
    const Outputs expected  = reference(test, inputs);
    const Array  *arrays[]  = {&inputs.src, is_top_k ? &expected.indices : &inputs.indices,
                             test.is_scatter() ? &inputs.updates : nullptr, &expected.dst};
    const auto    is_output = [&](Slot slot) { return slot == dst_slot || (is_top_k && slot == index_slot); };
    if (arrays[vast_slot] == nullptr)
        return;

    VastTensor vast(arrays[vast_slot]->shape(), vast_slot == index_slot ? test.index_type : test.type);
    Call       call(backend, test);
    call.with(vast_slot, &vast);
    const cl::Device device = CLScheduler::get().queue().getInfo<CL_QUEUE_DEVICE>();
    if (vast.info()->total_size() > device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>())
    {
        CHECK(call.validate().find("but the device's largest has") != std::string::npos);
        return;
    }
    check_message(call.configure(), "");
    call.allocate();
    vast.provide(is_output(vast_slot) ? nullptr : arrays[vast_slot]);
    for (const Slot slot : {src_slot, index_slot, updates_slot})
        if (arrays[slot] != nullptr && slot != vast_slot && !is_output(slot))
            call.write(slot, *arrays[slot]);
    check_message(call.run(), "");
    for (const Slot slot : {index_slot, dst_slot})
        if (is_output(slot))
            check_no_fault((slot == vast_slot ? vast.holds(*arrays[slot]) : call.holds(slot, *arrays[slot]))
                               ? ""
                               : "an output is wrong",
                           test);
}

BACKEND_TEST(on_opencl, "huge", "offsets past 32 bits work, or are refused if the device has no such buffer")
{
    Dataset cases(random_for_test(), false);
    cases.add({gather({3, 20}, {3, 20}, 1, 1), gather_elements({3, 40}, {3, 40}, 0), top_k({3, 200}, 20, 1),
               top_k({3, 20}, 2, 0)});
    cases.with(&Case::type, DataType::F32);
    cases.add({scatter_elements({3, 40}, {3, 40}, 0), scatter_elements({3, 9}, {3, 400}, 1)});
    cases.each(&Case::function, {ScatterFunction::Update, ScatterFunction::Add, ScatterFunction::Mean});
    cases.each(&Case::type, {DataType::F32, DataType::S32}).with(&Case::values, Values::Moderate);
    for (const Case &test : cases.all())
        for (const Slot slot : {src_slot, index_slot, updates_slot, dst_slot})
            check_with_vast_operand(test.legalised(), slot, backend, cases.random);
}

BACKEND_TEST(on_opencl, "huge", "a row or a sort of 2^31 entries is refused")
{
    constexpr size_t count = size_t{1} << 31U;
    const TensorInfo bytes = strided({count}, DataType::U8, {0});
    check_message(Call(backend, top_k({count}, 1, 0)).with(src_slot, bytes).validate(),
                  "TopK: there are 2147483648 elements along the axis, but OpenCL takes at most 2147483647");
    Call scatter(backend, scatter_elements({5}, {count}, 0));
    scatter.with(src_slot, {5}, DataType::U8).with(index_slot, bytes).with(updates_slot, bytes);
    check_message(scatter.with(&Options::function, ScatterFunction::Mul).validate(),
                  "ScatterElements: there are 2147483648 indices to sort, but OpenCL takes at most 2147483647");
}

}} // namespace validation
