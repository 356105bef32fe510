/// \file
/// Each operator's rules about shapes, types and options, for inputs that may be only partly known.
#pragma once

#include "arm_compute/function_info/GatherInfo.h"
#include "arm_compute/function_info/ScatterInfo.h"
#include "arm_compute/function_info/TopKInfo.h"
#include "src/plan/Lowering.h"

namespace arm_compute { inline namespace sheaf { namespace plan {
struct Inferred
{
    Lowering   lowering; ///< Known whenever the inputs are.
    TypedShape dst;
};

struct InferredTopK
{
    TypedShape values;
    TypedShape indices;
    size_t     axis;
};

// clang-format off
inline Reporter reporter_of(const GatherInfo &info)          { return {"Gather", info.is_row_major()}; }
inline Reporter reporter_of(const GatherElementsInfo &info)  { return {"GatherElements", info.is_row_major()}; }
inline Reporter reporter_of(const GatherNDInfo &info)        { return {"GatherND", info.is_row_major()}; }
inline Reporter reporter_of(const ScatterSlicesInfo &info)   { return {"ScatterSlices", info.is_row_major()}; }
inline Reporter reporter_of(const ScatterElementsInfo &info) { return {"ScatterElements", info.is_row_major()}; }
inline Reporter reporter_of(const ScatterNDInfo &info)       { return {"ScatterND", info.is_row_major()}; }
inline Reporter reporter_of(const TopKInfo &info)            { return {"TopK", info.is_row_major()}; }
// clang-format on

Inferred     infer(const Reporter &report, const TypedShape &src, const TypedShape &indices, const GatherInfo &info);
Inferred     infer(const Reporter &report, const TypedShape &src, const TypedShape &indices,
                   const GatherElementsInfo &info);
Inferred     infer(const Reporter &report, const TypedShape &src, const TypedShape &indices, const GatherNDInfo &info);
Inferred     infer(const Reporter &report, const TypedShape &src, const TypedShape &updates, const TypedShape &indices,
                   const ScatterElementsInfo &info);
Inferred     infer(const Reporter &report, const TypedShape &src, const TypedShape &updates, const TypedShape &indices,
                   const ScatterNDInfo &info);
Inferred     infer(const Reporter &report, const TypedShape &src, const TypedShape &updates, const TypedShape &indices,
                   const ScatterSlicesInfo &info);
InferredTopK infer(const Reporter &report, const TypedShape &src, const TopKInfo &info);
}}} // namespace arm_compute::sheaf::plan
