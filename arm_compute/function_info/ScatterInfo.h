#pragma once

#include "arm_compute/function_info/IndexOptions.h"

namespace arm_compute { inline namespace sheaf {
/// How an update is combined with its cell. The result is that of applying the updates one at a time, in row-major
/// order: 16-bit floats round at each step, and integers wrap. Quantized types take only Update, Max and Min.
enum class ScatterFunction
{
    Update = 0, ///< The last update wins.
    Add    = 1,
    Sub    = 2,
    Max    = 3, ///< NaN if either side is NaN; -0 is below +0.
    Min    = 4, ///< NaN if either side is NaN; -0 is below +0.
    Mul    = 5,
    Mean   = 6 ///< Sums in a wide type, divides, and rounds once. Integers are floored.
};

/// What the scatters have in common.
template <typename Info>
class ScatterOptions : public IndexOptions<Info>
{
public:
    /// The default is ScatterFunction::Update.
    Info &function(ScatterFunction value) SHEAF_LIFETIMEBOUND
    {
        _function = value;
        return static_cast<Info &>(*this);
    }
    ScatterFunction function() const { return _function; }

    /// When false, a cell's first update replaces its old value, and untouched cells keep theirs. Refused with Sub.
    /// The default is true.
    Info &include_self(bool enabled) SHEAF_LIFETIMEBOUND
    {
        _include_self = enabled;
        return static_cast<Info &>(*this);
    }
    bool include_self() const { return _include_self; }

    /// When true, dst starts as zero bytes and src is not read. If src is null, the info of dst must be set.
    /// The default is false.
    Info &zero_initialization(bool enabled) SHEAF_LIFETIMEBOUND
    {
        _zero_initialization = enabled;
        return static_cast<Info &>(*this);
    }
    bool zero_initialization() const { return _zero_initialization; }

    /// When true, Add and Sub of F16 and BFLOAT16 run in F32 and round once, as PyTorch's scatter_add does. Other types
    /// and functions are not affected. The default is false.
    Info &wide_sums(bool enabled) SHEAF_LIFETIMEBOUND
    {
        _wide_sums = enabled;
        return static_cast<Info &>(*this);
    }
    bool wide_sums() const { return _wide_sums; }

private:
    ScatterFunction _function            = ScatterFunction::Update;
    bool            _include_self        = true;
    bool            _zero_initialization = false;
    bool            _wide_sums           = false;
};

/// Options of ScatterSlices, such as `ScatterSlicesInfo(2).row_major()` for `cache[:, :, positions] = updates`.
class ScatterSlicesInfo : public ScatterOptions<ScatterSlicesInfo>,
                          public AxisOption<ScatterSlicesInfo>,
                          public BatchOption<ScatterSlicesInfo>
{
public:
    explicit ScatterSlicesInfo(int scatter_axis = 0) { axis(scatter_axis); }
};

/// Options of ScatterElements, such as `ScatterElementsInfo(0).function(ScatterFunction::Add)`.
class ScatterElementsInfo : public ScatterOptions<ScatterElementsInfo>, public AxisOption<ScatterElementsInfo>
{
public:
    explicit ScatterElementsInfo(int scatter_axis = 0) { axis(scatter_axis); }
};

/// Options of ScatterND, such as `ScatterNDInfo().function(ScatterFunction::Max)`.
class ScatterNDInfo : public ScatterOptions<ScatterNDInfo>
{};

/// Options of NEScatter and CLScatter, which keep ACL's rules. New code uses ScatterND with a ScatterNDInfo.
struct ScatterInfo
{
    ScatterInfo(ScatterFunction function, bool start_from_zero) : func(function), zero_initialization(start_from_zero)
    {}

    ScatterFunction func;
    bool            zero_initialization;
};
}} // namespace arm_compute::sheaf
