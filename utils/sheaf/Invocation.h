#pragma once

#include "arm_compute/function_info/GatherInfo.h"
#include "arm_compute/function_info/ScatterInfo.h"
#include "arm_compute/function_info/TableInfo.h"
#include "arm_compute/function_info/TopKInfo.h"
#include "arm_compute/runtime/IFunction.h"
#include "utils/sheaf/Arrays.h"
#include "utils/sheaf/Request.h"

#include <cstdio>
#include <deque>
#include <functional>

namespace command {

arm_compute::OutOfRange out_of_range(Policy policy);

/// Bool data is held as U8, and takes the functions that keep it 0 or 1, as NumPy's do.
arm_compute::ScatterFunction scatter_function(Reduction reduction, const InputArray &data);

/// Calls once, then times `repeat` more calls and prints their median.
void time_calls(int repeat, const std::function<void()> &call);

/// Carries out one request. The back end names its tensor and function classes, and has three static functions:
/// `host_memory(tensor)`, which lends a tensor's bytes until `return_memory(tensor)`, and `finish()`, which waits.
template <typename Backend>
class Invocation
{
public:
    explicit Invocation(const Request &request)
        : _request(request), _files(request.bfloat16),
          _data(_files.open(request.data, /*takes_complex=*/is_gather(request.op)))
    {}

    void run()
    {
        using namespace arm_compute;
        const Request &r = _request;
        switch (r.op)
        {
        case Operator::Gather: return gather<typename Backend::Gather>(GatherInfo(r.axis).batch_dims(r.batch_dims));
        case Operator::GatherElements: return gather<typename Backend::GatherElements>(GatherElementsInfo(r.axis));
        case Operator::GatherND: return gather<typename Backend::GatherND>(GatherNDInfo().batch_dims(r.batch_dims));
        case Operator::ScatterSlices:
            return scatter<typename Backend::ScatterSlices>(ScatterSlicesInfo(r.axis).batch_dims(r.batch_dims));
        case Operator::ScatterElements: return scatter<typename Backend::ScatterElements>(ScatterElementsInfo(r.axis));
        case Operator::ScatterND: return scatter<typename Backend::ScatterND>(ScatterNDInfo());
        case Operator::TopK: return top_k();
        case Operator::GatherDequantize: return gather_dequantize();
        case Operator::GatherReduce: return gather_reduce();
        }
    }

private:
    using Tensor = typename Backend::Tensor;

    static bool is_gather(Operator op)
    {
        return op == Operator::Gather || op == Operator::GatherElements || op == Operator::GatherND;
    }

    template <typename Function, typename Info>
    void gather(Info info)
    {
        const Tensor *indices = load_indices();
        Function      function;
        function.configure(load(_data), indices, &_result, with_index_options(info));
        if (_data.parts() == 1)
            return execute(function);

        Function imaginary;
        imaginary.configure(load(_data, 1), indices, &_result_imaginary, with_index_options(info));
        _result_imaginary.allocator()->allocate();
        execute(function, &imaginary);
    }

    template <typename Function, typename Info>
    void scatter(Info info)
    {
        InputArray &updates = _files.open(_request.updates);
        if (updates.type().is_bool() != _data.type().is_bool())
            updates.refuse("data and updates must have one type, but only one of them is bool");
        info.function(scatter_function(_request.reduction, _data))
            .include_self(!_request.exclude_self)
            .wide_sums(_request.wide_sums);

        Function function;
        function.configure(load(_data), load(updates), load_indices(), &_result, with_index_options(info));
        execute(function);
    }

    void top_k()
    {
        auto info = arm_compute::TopKInfo(_request.k).axis(_request.axis).largest(!_request.smallest).row_major();
        typename Backend::TopK function;
        function.configure(load(_data), &_result, &_result_indices, info.index_type(arm_compute::DataType::S64));
        _result_indices.allocator()->allocate();
        execute(function);
    }

    void gather_dequantize()
    {
        const auto info  = with_table_options(arm_compute::GatherDequantizeInfo(arm_compute::TableFormat::Plain));
        const auto table = load_table();
        typename Backend::GatherDequantize function;
        function.configure(table, load_indices(), &_result, info);
        execute(function);
    }

    void gather_reduce()
    {
        auto info = with_table_options(arm_compute::GatherReduceInfo(scatter_function(_request.reduction, _data)));
        const auto    table    = load_table();
        const Tensor *indices  = load_indices();
        const Tensor *segments = nullptr;
        if (!_request.offsets.empty())
        {
            info.by_offsets();
            segments = load_integers(_request.offsets, "offsets must be integers, but these are bool");
        }
        if (!_request.segments.empty())
        {
            info.by_ids(_request.segment_count);
            segments = load_integers(_request.segments, "segment ids must be integers, but these are bool");
        }
        Tensor *const winners = _request.output_indices.empty() ? nullptr : &_result_indices;

        typename Backend::GatherReduce function;
        function.configure(table, indices, segments, load_if_named(_request.weights), &_result, winners, info);
        if (winners != nullptr)
            winners->allocator()->allocate();
        execute(function);
    }

    template <typename Info>
    Info with_table_options(Info info) const
    {
        using arm_compute::DataType;
        if (_request.output_type != OutputType::Default)
            info.output_type(_request.output_type == OutputType::F16 ? DataType::F16 : DataType::F32);
        info.format(static_cast<arm_compute::TableFormat>(_request.format));
        return with_index_options(info.block_size(_request.block_size).zero_point(_request.zero_point));
    }

    template <typename Info>
    Info with_index_options(Info info) const
    {
        return info.row_major()
            .out_of_range(out_of_range(_request.out_of_range))
            .negative_indices(!_request.no_negative);
    }

    const Tensor *load(InputArray &array, size_t part = 0)
    {
        Tensor &tensor = _inputs.emplace_back();
        tensor.allocator()->init(array.info());
        array.naming_the_file([&] { tensor.allocator()->allocate(); });
        array.read(Backend::host_memory(tensor), part);
        Backend::return_memory(tensor);
        return &tensor;
    }

    const Tensor *load_if_named(const std::string &path) { return path.empty() ? nullptr : load(_files.open(path)); }

    const Tensor *load_integers(const std::string &path, const char *if_bool)
    {
        if (path.empty())
            return nullptr;
        InputArray &integers = _files.open(path);
        if (integers.type().is_bool())
            integers.refuse(if_bool);
        return load(integers);
    }

    const Tensor *load_indices()
    {
        return load_integers(_request.indices,
                             "indices must be integers, but these are bool; numpy.nonzero turns a mask into indices");
    }

    auto load_table()
    {
        return arm_compute::TableTensors<typename Backend::Operand>{load(_data), load_if_named(_request.scales),
                                                                    load_if_named(_request.zero_points)};
    }

    template <typename Function>
    void execute(Function &function, arm_compute::IFunction *imaginary = nullptr)
    {
        _files.check_options();
        _result.allocator()->allocate();
        time_calls(_request.repeat,
                   [&]
                   {
                       function.run();
                       if (imaginary != nullptr)
                           imaginary->run();
                       Backend::finish();
                   });
        if (_request.print_strategy)
            std::printf("strategy: %s\n", function.strategy().c_str());

        std::vector<OutputArray> outputs = {output(_request.output, result_type(), _result)};
        if (imaginary != nullptr)
            outputs[0].second_part = Backend::host_memory(_result_imaginary);
        if (!_request.output_indices.empty())
            outputs.push_back(output(_request.output_indices, {'i', sizeof(int64_t)}, _result_indices));
        save(outputs);
    }

    /// That of the data, unless they were decoded to floats of another type.
    npy::Type result_type() const
    {
        const arm_compute::ITensorInfo &info = *_result.info();
        return info.data_type() == _data.info().data_type() ? _data.type() : npy::Type{'f', info.element_size()};
    }

    static OutputArray output(const std::string &path, npy::Type type, Tensor &tensor)
    {
        return {path, type, tensor.info()->tensor_shape(), Backend::host_memory(tensor)};
    }

    const Request     &_request;
    InputFiles         _files;
    InputArray        &_data;
    std::deque<Tensor> _inputs;
    Tensor             _result;
    Tensor             _result_imaginary;
    Tensor             _result_indices;
};

} // namespace command
