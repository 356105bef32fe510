#pragma once

#include "arm_compute/function_info/IndexOptions.h"

namespace arm_compute { inline namespace sheaf {
/// The batch of Gather and GatherND.
template <typename Info>
class BatchOption
{
public:
    /// How many outermost dimensions src and indices share: each batch item has its own indices. The default is 0.
    /// For Gather, a negative count has the rank of the indices added, as in TensorFlow.
    Info &batch_dims(int count)
    {
        _batch_dims = count;
        return static_cast<Info &>(*this);
    }
    int batch_dims() const { return _batch_dims; }

private:
    int _batch_dims = 0;
};

/// Options of Gather, such as `GatherInfo(1).batch_dims(1).out_of_range(OutOfRange::Clamp)`.
class GatherInfo : public IndexOptions<GatherInfo>, public AxisOption<GatherInfo>, public BatchOption<GatherInfo>
{
public:
    explicit GatherInfo(int gather_axis = 0) { axis(gather_axis); }
};

/// Options of GatherElements.
class GatherElementsInfo : public IndexOptions<GatherElementsInfo>, public AxisOption<GatherElementsInfo>
{
public:
    explicit GatherElementsInfo(int gather_axis = 0) { axis(gather_axis); }
};

/// Options of GatherND.
class GatherNDInfo : public IndexOptions<GatherNDInfo>, public BatchOption<GatherNDInfo>
{};
}} // namespace arm_compute::sheaf
