/// \file
/// Each operator's rules about shapes, types and options, for inputs that may be only partly known.
#pragma once

#include "arm_compute/core/ShapeInference.h"
#include "src/plan/Lowering.h"

namespace arm_compute { inline namespace sheaf { namespace plan {
struct Inferred
{
    PartialInfo             dst;
    std::optional<Lowering> lowering; ///< Present whenever the inputs are fully known.
};

struct InferredTopK
{
    PartialInfo values;
    PartialInfo indices;
    size_t      axis;
};

// clang-format off
inline Reporter reporter_of(const GatherInfo &info)          { return {"Gather", info.is_row_major()}; }
inline Reporter reporter_of(const GatherElementsInfo &info)  { return {"GatherElements", info.is_row_major()}; }
inline Reporter reporter_of(const GatherNDInfo &info)        { return {"GatherND", info.is_row_major()}; }
inline Reporter reporter_of(const ScatterElementsInfo &info) { return {"ScatterElements", info.is_row_major()}; }
inline Reporter reporter_of(const ScatterNDInfo &info)       { return {"ScatterND", info.is_row_major()}; }
inline Reporter reporter_of(const TopKInfo &info)            { return {"TopK", info.is_row_major()}; }
// clang-format on

Inferred infer(const Reporter &report, const PartialInfo &src, const PartialInfo &indices, const GatherInfo &info);
Inferred infer(const Reporter &report, const PartialInfo &src, const PartialInfo &indices,
               const GatherElementsInfo &info);
Inferred infer(const Reporter &report, const PartialInfo &src, const PartialInfo &indices, const GatherNDInfo &info);
Inferred infer(const Reporter &report, const PartialInfo &src, const PartialInfo &updates, const PartialInfo &indices,
               const ScatterElementsInfo &info);
Inferred infer(const Reporter &report, const PartialInfo &src, const PartialInfo &updates, const PartialInfo &indices,
               const ScatterNDInfo &info);
InferredTopK infer(const Reporter &report, const PartialInfo &src, const TopKInfo &info);
}}} // namespace arm_compute::sheaf::plan
