#pragma once

#include "arm_compute/function_info/IndexOptions.h"

namespace arm_compute { inline namespace sheaf {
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
