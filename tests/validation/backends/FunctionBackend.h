#pragma once

#include "arm_compute/function_info/GatherInfo.h"
#include "arm_compute/function_info/TopKInfo.h"
#include "tests/validation/backends/Backend.h"

namespace validation {

GatherInfo          gather_info(const Options &options);
GatherElementsInfo  gather_elements_info(const Options &options);
GatherNDInfo        gather_nd_info(const Options &options);
ScatterSlicesInfo   scatter_slices_info(const Options &options);
ScatterElementsInfo scatter_elements_info(const Options &options);
ScatterNDInfo       scatter_nd_info(const Options &options);
TopKInfo            top_k_info(const Options &options);

/// The calls of a back end that has a class for each operator. `Family` names those classes, and its tensors' type.
template <typename Family>
class FunctionBackend : public Backend
{
public:
    Status validate(const Options &options, const Infos &infos) override
    {
        Status status;
        dispatch(options, infos,
                 [&](auto tag, const auto &...arguments) { status = decltype(tag)::Function::validate(arguments...); });
        return status;
    }

    std::unique_ptr<IFunction> make_function(const Options &options) override
    {
        IFunction *function = nullptr;
        dispatch(options, Infos(),
                 [&](auto tag, const auto &.../*arguments*/) { function = new typename decltype(tag)::Function; });
        return std::unique_ptr<IFunction>(function);
    }

    void configure(IFunction &function, const Options &options, const Tensors &tensors) override
    {
        const auto own = [](ITensor *tensor) { return static_cast<typename Family::Tensor *>(tensor); };
        const Operands<typename Family::Tensor> operands{own(tensors.src), own(tensors.indices), own(tensors.updates),
                                                         own(tensors.dst)};
        dispatch(options, operands, [&](auto tag, const auto &...arguments)
                 { static_cast<typename decltype(tag)::Function &>(function).configure(arguments...); });
    }

private:
    template <typename T>
    struct Tag
    {
        using Function = T;
    };

    /// Passes `call` the operator's class, and the arguments that its validate() and configure() take.
    template <typename T, typename Call>
    static void dispatch(const Options &options, const Operands<T> &operands, const Call &call)
    {
        const auto [src, indices, updates, dst] = operands;
        if (options.acl_adaptor && options.is_scatter())
            return call(Tag<typename Family::Scatter>(), src, updates, indices, dst,
                        ScatterInfo(options.function, options.starts_from_zero()));
        if (options.acl_adaptor)
            return call(Tag<typename Family::Gather>(), src, indices, dst, options.axis);
        switch (options.op)
        {
        case Operator::Gather: return call(Tag<typename Family::Gather>(), src, indices, dst, gather_info(options));
        case Operator::GatherElements:
            return call(Tag<typename Family::GatherElements>(), src, indices, dst, gather_elements_info(options));
        case Operator::GatherND:
            return call(Tag<typename Family::GatherND>(), src, indices, dst, gather_nd_info(options));
        case Operator::ScatterSlices:
            return call(Tag<typename Family::ScatterSlices>(), src, updates, indices, dst,
                        scatter_slices_info(options));
        case Operator::ScatterElements:
            return call(Tag<typename Family::ScatterElements>(), src, updates, indices, dst,
                        scatter_elements_info(options));
        case Operator::ScatterND:
            return call(Tag<typename Family::ScatterND>(), src, updates, indices, dst, scatter_nd_info(options));
        case Operator::TopK: return call(Tag<typename Family::TopK>(), src, dst, indices, top_k_info(options));
        }
    }
};

} // namespace validation
