// The standalone Gather header, dressed as a function so that it runs the datasets too.
#include "arm_compute/standalone/Gather.h"
#include "tests/validation/backends/Backend.h"
#include "tests/validation/backends/HostStorage.h"

namespace validation {
namespace {

standalone::Shape row_major_shape(const ITensorInfo &info)
{
    standalone::Shape shape;
    for (size_t dim = info.tensor_shape().rank(); dim-- > 0;)
    {
        const auto extent = static_cast<int64_t>(info.dimension(dim));
        shape.append(&extent, 1);
    }
    return shape;
}

standalone::GatherOptions gather_options(const Options &options, const ITensorInfo &src)
{
    const int axis = options.row_major ? options.axis : axis_from_row_major(options.axis, src.tensor_shape().rank());
    return {axis, options.batch_dims, static_cast<standalone::OutOfRange>(options.policy), options.negatives};
}

class StandaloneGather final : public IFunction
{
public:
    void run() override
    {
        const standalone::GatherStatus status = run_with_types();
        if (status != standalone::GatherStatus::Ok)
            throw_error(standalone::describe(status));
    }

    Tensors                   tensors;
    standalone::GatherOptions options;

private:
    standalone::GatherStatus run_with_types() const
    {
        switch (tensors.indices->info()->data_type())
        {
        case DataType::U8: return run_as<float, uint8_t>();
        case DataType::S8: return run_as<float, int8_t>();
        case DataType::U16: return run_as<float, uint16_t>();
        case DataType::S16: return run_as<float, int16_t>();
        case DataType::U32: return run_as<float, uint32_t>();
        case DataType::S32: return run_as<float, int32_t>();
        case DataType::U64: return run_as<float, uint64_t>();
        default: break;
        }
        switch (tensors.src->info()->element_size())
        {
        case 1: return run_as<uint8_t, int64_t>();
        case 2: return run_as<int16_t, int64_t>();
        case 4: return run_as<float, int64_t>();
        default: return run_as<double, int64_t>();
        }
    }

    template <typename T, typename Index>
    standalone::GatherStatus run_as() const
    {
        const auto [src, indices, updates, dst] = tensors;
        return standalone::gather(reinterpret_cast<const T *>(src->buffer()), row_major_shape(*src->info()),
                                  reinterpret_cast<const Index *>(indices->buffer()), row_major_shape(*indices->info()),
                                  reinterpret_cast<T *>(dst->buffer()), row_major_shape(*dst->info()), options);
    }
};

class StandaloneBackend final : public Backend
{
public:
    std::unique_ptr<Storage> make_storage(const TensorInfo &info) override { return make_host_storage(info); }

    Status validate(const Options &options, const Infos &infos) override
    {
        standalone::Shape dst;
        return shape_of_dst(options, infos, dst);
    }

    std::unique_ptr<IFunction> make_function(const Options & /*options*/) override
    {
        return std::make_unique<StandaloneGather>();
    }

    void configure(IFunction &function, const Options &options, const Tensors &tensors) override
    {
        const ITensorInfo &src = *tensors.src->info();
        standalone::Shape  dst;
        shape_of_dst(options, {&src, tensors.indices->info()}, dst).throw_if_error();
        tensors.dst->info()
            ->set_data_type(src.data_type())
            .set_quantization_info(src.quantization_info())
            .set_tensor_shape(TensorShape::from_row_major(std::vector<size_t>(dst.extents, dst.extents + dst.rank)));
        static_cast<StandaloneGather &>(function).tensors = tensors;
        static_cast<StandaloneGather &>(function).options = gather_options(options, src);
    }

    const char *fixed_bad_index_message() const override
    {
        return standalone::describe(standalone::GatherStatus::IndexOutOfRange);
    }

    std::unique_ptr<Variant> variant(const Case & /*test*/, size_t number, uint64_t /*seed*/) override
    {
        auto variant = number < 2 ? std::make_unique<Variant>() : nullptr;
        if (variant != nullptr)
            variant->placement = number == 0 ? Placement::GuardBefore : Placement::GuardAfter;
        return variant;
    }

    /// Each pair of types is another instance of the template, so only floats meet every index type.
    bool admit(Case &test, size_t /*ordinal*/, size_t /*count*/) override
    {
        test.src_layout = test.index_layout = test.dst_layout = Layout::Dense;
        if (test.index_type != DataType::S64 && data_size_from_type(test.type) != sizeof(float))
            test.type = DataType::F32;
        return test.op == Operator::Gather;
    }

private:
    static Status shape_of_dst(const Options &options, const Infos &infos, standalone::Shape &dst)
    {
        const standalone::GatherStatus status = standalone::gather_shape(
            row_major_shape(*infos.src), row_major_shape(*infos.indices), dst, gather_options(options, *infos.src));
        return status == standalone::GatherStatus::Ok ? Status()
                                                      : Status(ErrorCode::RUNTIME_ERROR, standalone::describe(status));
    }
};

} // namespace

Backend &standalone_backend()
{
    static StandaloneBackend backend;
    return backend;
}

} // namespace validation
