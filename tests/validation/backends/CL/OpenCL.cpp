#include "arm_compute/runtime/CL/CLFunctions.h"
#include "arm_compute/runtime/CL/CLSubTensor.h"
#include "arm_compute/runtime/CL/CLTensor.h"
#include "tests/validation/backends/FunctionBackend.h"
#include "tests/validation/framework/Suite.h"

namespace validation {
namespace {

struct OpenCLFamily
{
    using Tensor          = ICLTensor;
    using Gather          = CLGather;
    using GatherElements  = CLGatherElements;
    using GatherND        = CLGatherND;
    using Scatter         = CLScatter;
    using ScatterSlices   = CLScatterSlices;
    using ScatterElements = CLScatterElements;
    using ScatterND       = CLScatterND;
    using TopK            = CLTopK;
};

class DeviceStorage final : public Storage
{
public:
    DeviceStorage(const TensorInfo &info, bool is_simulated) : _is_simulated(is_simulated)
    {
        _tensor.allocator()->init(info);
    }

    ITensor &tensor() override { return _tensor; }

    ITensor &view(const TensorShape &shape, const Coordinates &origin) override
    {
        return *_views.emplace_back(std::make_unique<CLSubTensor>(&_tensor, shape, origin));
    }

    void provide(Placement /*placement*/, bool /*is_output*/) override { _tensor.allocator()->allocate(); }
    void free() override { _tensor.allocator()->free(); }

    void share(Storage &owner) override
    {
        _tensor.allocator()->import_memory(static_cast<DeviceStorage &>(owner)._tensor.cl_buffer()).throw_if_error();
    }

    uint8_t *map() override
    {
        _tensor.map();
        return _tensor.buffer();
    }
    void unmap() override
    {
        _tensor.unmap();
        if (_is_simulated)
        {
            // Oclgrind counts a buffer as initialised after a map for writing alone, but not after a fill or other map.
            const cl::CommandQueue &queue  = CLScheduler::get().queue();
            const cl::Buffer       &buffer = _tensor.cl_buffer();
            queue.enqueueUnmapMemObject(
                buffer, queue.enqueueMapBuffer(buffer, CL_TRUE, CL_MAP_WRITE, 0, buffer.getInfo<CL_MEM_SIZE>()));
        }
    }

private:
    CLTensor                                  _tensor;
    std::vector<std::unique_ptr<CLSubTensor>> _views;
    bool                                      _is_simulated;
};

class OpenCLBackend final : public FunctionBackend<OpenCLFamily>
{
public:
    std::unique_ptr<Storage> make_storage(const TensorInfo &info) override
    {
        return std::make_unique<DeviceStorage>(info, _is_simulated);
    }

    void finish() override { CLScheduler::get().sync(); }

    const char *lack_for(const Case &test) const override
    {
        const bool computes = test.is_scatter() && test.function != ScatterFunction::Update &&
                              test.function != ScatterFunction::Max && test.function != ScatterFunction::Min;
        return computes && test.type == DataType::F64 && !_has_f64 ? "F64 arithmetic" : nullptr;
    }

private:
    bool _is_simulated = default_opencl_device().platform == "Oclgrind";
    bool _has_f64      = CLScheduler::get().queue().getInfo<CL_QUEUE_DEVICE>().getInfo<CL_DEVICE_EXTENSIONS>().find(
                        "cl_khr_fp64") != std::string::npos;
};

} // namespace

Backend *opencl_backend(std::string &why_not)
{
    try
    {
        CLScheduler::get().default_init();
    }
    catch (const std::runtime_error &error)
    {
        why_not = error.what();
        return nullptr;
    }
    static OpenCLBackend backend;
    return &backend;
}

} // namespace validation
