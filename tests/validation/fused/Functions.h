#pragma once

#include "tests/validation/backends/Backend.h"
#include "tests/validation/reference/Fused.h"

#include <array>

namespace validation {

/// By FusedSlot. Null for one that is left out.
using FusedTensors = std::array<ITensor *, fused_slots>;

/// The two operators on one back end.
class FusedFunctions
{
public:
    virtual ~FusedFunctions() = default;

    virtual Status                     validate(const FusedCase &test, const FusedTensors &tensors) const  = 0;
    virtual std::unique_ptr<IFunction> configure(const FusedCase &test, const FusedTensors &tensors) const = 0;
};

const FusedFunctions &fused_functions_of(Backend &backend);

/// Only a build with OpenCL has this.
const FusedFunctions &opencl_fused_functions();

GatherDequantizeInfo gather_dequantize_info(const FusedCase &test);
GatherReduceInfo     gather_reduce_info(const FusedCase &test);

template <typename Tensor, typename Dequantize, typename Reduce>
class FusedFunctionsOf final : public FusedFunctions
{
public:
    Status validate(const FusedCase &test, const FusedTensors &tensors) const override
    {
        const auto at = [&](FusedSlot slot) { return tensors[slot] == nullptr ? nullptr : tensors[slot]->info(); };
        const TableTensors<ITensorInfo> table{at(the_table), at(the_scales), at(the_zero_points)};
        return test.reduces ? Reduce::validate(table, at(the_indices), at(the_segments), at(the_weights), at(the_dst),
                                               at(the_winners), gather_reduce_info(test))
                            : Dequantize::validate(table, at(the_indices), at(the_dst), gather_dequantize_info(test));
    }

    std::unique_ptr<IFunction> configure(const FusedCase &test, const FusedTensors &tensors) const override
    {
        const auto                 at = [&](FusedSlot slot) { return static_cast<Tensor *>(tensors[slot]); };
        const TableTensors<Tensor> table{at(the_table), at(the_scales), at(the_zero_points)};
        if (!test.reduces)
            return configured<Dequantize>(table, at(the_indices), at(the_dst), gather_dequantize_info(test));
        return configured<Reduce>(table, at(the_indices), at(the_segments), at(the_weights), at(the_dst),
                                  at(the_winners), gather_reduce_info(test));
    }

private:
    template <typename Function, typename... Arguments>
    static std::unique_ptr<IFunction> configured(const Arguments &...arguments)
    {
        auto function = std::make_unique<Function>();
        function->configure(arguments...);
        return function;
    }
};

} // namespace validation
