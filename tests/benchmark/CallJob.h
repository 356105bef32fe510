#pragma once

#include "arm_compute/function_info/GatherInfo.h"
#include "arm_compute/function_info/TopKInfo.h"
#include "arm_compute/runtime/IFunction.h"
#include "tests/benchmark/Target.h"

namespace bench {
/// A call on one back end, which names its tensor and function classes and has `fill(tensor, operand)` and `finish()`.
template <typename Backend>
class CallJob final : public Job
{
public:
    explicit CallJob(const Call &call) : _padding(0, call.padding, 0, 0)
    {
        using namespace arm_compute;
        load(_src, call.src, _padding);
        switch (call.op)
        {
        case Operator::Gather:
            gather<typename Backend::Gather>(call, GatherInfo(call.axis).batch_dims(call.batch_dims));
            break;
        case Operator::GatherElements:
            gather<typename Backend::GatherElements>(call, GatherElementsInfo(call.axis));
            break;
        case Operator::GatherND:
            gather<typename Backend::GatherND>(call, GatherNDInfo().batch_dims(call.batch_dims));
            break;
        case Operator::ScatterElements:
            scatter<typename Backend::ScatterElements>(call, ScatterElementsInfo(call.axis));
            break;
        case Operator::ScatterND: scatter<typename Backend::ScatterND>(call, ScatterNDInfo()); break;
        case Operator::TopK: top_k(call); break;
        case Operator::GatherDequantize:
        case Operator::GatherReduce: fused(call); break;
        }
        if (_dst.info()->tensor_shape().is_set()) // An in-place scatter has no use for it.
            allocate(_dst, _padding);
    }

    void run() override
    {
        _function->run();
        Backend::finish();
    }

    size_t bytes() const override { return _bytes; }

private:
    using Tensor = typename Backend::Tensor;

    template <typename Function, typename Info>
    void gather(const Call &call, Info info)
    {
        load(_indices, call.indices, {});
        configure<Function>(&_src, &_indices, &_dst, info.out_of_range(call.policy).row_major());
        _bytes = size_of(_indices) + 2 * size_of(_dst);
    }

    template <typename Function, typename Info>
    void scatter(const Call &call, Info info)
    {
        load(_indices, call.indices, {});
        load(_updates, call.updates(), _padding);
        configure<Function>(&_src, &_updates, &_indices, call.in_place ? &_src : &_dst,
                            info.function(call.function).out_of_range(call.policy).row_major());
        _bytes = size_of(_indices) + size_of(_updates) + (call.in_place ? size_of(_updates) : 2 * size_of(_src));
    }

    void top_k(const Call &call)
    {
        auto info = arm_compute::TopKInfo(call.k).axis(call.axis).largest(call.largest).index_type(DataType::S64);
        configure<typename Backend::TopK>(&_src, &_dst, &_indices, info.row_major());
        allocate(_indices, {});
        _bytes = size_of(_src) + size_of(_dst) + size_of(_indices);
    }

    /// Max and Min give their winners too.
    void fused(const Call &call)
    {
        using namespace arm_compute;
        const auto given = [](Tensor &tensor, const Operand &operand) -> Tensor *
        {
            if (operand.type == DataType::UNKNOWN)
                return nullptr;
            load(tensor, operand, {});
            return &tensor;
        };
        const FusedOperands                            &more = call.fused;
        const TableTensors<typename Backend::AnyTensor> table{&_src, given(_scales, more.scales),
                                                              given(_zero_points, more.zero_points)};
        load(_indices, call.indices, {});
        const bool has_winners = call.function == ScatterFunction::Max || call.function == ScatterFunction::Min;
        if (call.op == Operator::GatherDequantize)
            configure<typename Backend::GatherDequantize>(
                table, &_indices, &_dst, GatherDequantizeInfo(more.format).block_size(more.block_size));
        else
            configure<typename Backend::GatherReduce>(
                table, &_indices, given(_offsets, more.offsets), given(_weights, more.weights), &_dst,
                has_winners ? &_winners : nullptr, GatherReduceInfo(call.function).format(more.format).by_offsets());
        if (has_winners)
            allocate(_winners, {});

        const size_t row_bytes = (size_of(_src) + size_of(_scales) + size_of(_zero_points)) / call.src.shape[0];
        _bytes = row_bytes * _indices.info()->tensor_shape().total_size() + size_of(_indices) + size_of(_offsets) +
                 size_of(_weights) + size_of(_dst) + size_of(_winners);
    }

    template <typename Function, typename... Arguments>
    void configure(const Arguments &...arguments)
    {
        auto function = std::make_unique<Function>();
        function->configure(arguments...);
        _function = std::move(function);
    }

    static void allocate(Tensor &tensor, const arm_compute::PaddingSize &padding)
    {
        tensor.info()->extend_padding(padding);
        tensor.allocator()->allocate();
    }

    static void load(Tensor &tensor, const Operand &operand, const arm_compute::PaddingSize &padding)
    {
        tensor.allocator()->init(operand.info());
        allocate(tensor, padding);
        Backend::fill(tensor, operand);
    }

    static size_t size_of(const Tensor &tensor)
    {
        return tensor.info()->tensor_shape().total_size() * tensor.info()->element_size();
    }

    arm_compute::PaddingSize                _padding;
    Tensor                                  _src, _updates, _indices, _dst;
    Tensor                                  _scales, _zero_points, _offsets, _weights, _winners;
    std::unique_ptr<arm_compute::IFunction> _function;
    size_t                                  _bytes = 0;
};

/// A plain copy on one back end, which has `copy(from, to, size)`.
template <typename Backend>
class CopyJob final : public Job
{
public:
    explicit CopyJob(size_t bytes) : _size(bytes / 2)
    {
        const Operand memory{DataType::U64, {_size / sizeof(uint64_t) + 1}};
        for (auto *tensor : {&_from, &_to})
        {
            tensor->allocator()->init(memory.info());
            tensor->allocator()->allocate();
        }
        // Memory that has never been written may all be one page of zeros, which would stay in the cache.
        Backend::fill(_from, memory);
    }

    void run() override
    {
        Backend::copy(_from, _to, _size);
        Backend::finish();
    }

    size_t bytes() const override { return 2 * _size; }

private:
    size_t                   _size;
    typename Backend::Tensor _from, _to;
};

/// A target whose back end has `start()`, which is called before each call is prepared.
template <typename Backend>
Target make_target(std::string name)
{
    const auto prepare = [](const Call &call) -> std::unique_ptr<Job>
    {
        Backend::start();
        return std::make_unique<CallJob<Backend>>(call);
    };
    const auto prepare_copy = [](size_t bytes) -> std::unique_ptr<Job>
    { return std::make_unique<CopyJob<Backend>>(bytes); };
    return {std::move(name), prepare, prepare_copy};
}
} // namespace bench
