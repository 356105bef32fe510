#include "tests/validation/reference/Reference.h"

namespace validation {
namespace {

using Function = ScatterFunction;

template <typename Number>
Number calculate(Function function, Number cell, Number update)
{
    return function == Function::Sub ? cell - update : function == Function::Mul ? cell * update : cell + update;
}

uint64_t extreme(const Format &format, bool highest, uint64_t a, uint64_t b)
{
    if (format.is_nan(a) || format.is_nan(b))
        return format.is_nan(a) ? a : b;
    const bool minus_and_plus_zero = format.is_float() && a == format.top_bit() && b == 0;
    return (format.less(a, b) || minus_and_plus_zero) == highest ? b : a;
}

/// A double has over twice the digits of each narrower float, so rounding its result gives that of one rounding.
uint64_t combine(const Format &format, Function function, uint64_t cell, uint64_t update)
{
    if (function == Function::Update)
        return update;
    if (function == Function::Max || function == Function::Min)
        return extreme(format, function == Function::Max, cell, update);
    if (format.is_float())
        return format.encode(calculate(function, format.decode(cell), format.decode(update)));
    return calculate(function, cell, update);
}

/// The type of a wide sum.
DataType wide_type(const Format &format)
{
    if (format.is_float())
        return format.size == 8 ? DataType::F64 : DataType::F32;
    return format.is_signed ? DataType::S64 : DataType::U64;
}

uint64_t convert(const Format &from, const Format &to, uint64_t bits)
{
    return from.is_float() ? to.encode(from.decode(bits)) : from.widen(bits);
}

Array widened(const Array &array)
{
    Array wide(array.shape(), wide_type(array.format()));
    for (size_t ordinal = 0; ordinal < array.count(); ++ordinal)
        wide.set(ordinal, convert(array.format(), wide.format(), array[ordinal]));
    return wide;
}

uint64_t divide(const Format &wide, uint64_t sum, size_t terms)
{
    if (wide.is_float())
        return wide.encode(wide.decode(sum) / static_cast<double>(terms));
    if (!wide.is_signed)
        return sum / terms;
    const auto dividend = static_cast<int64_t>(sum);
    const auto divisor  = static_cast<int64_t>(terms);
    return dividend / divisor - (dividend % divisor < 0 ? 1 : 0);
}

/// Returns how many updates each cell took.
std::vector<size_t> apply(const Case &test, const Array &updates, const std::vector<size_t> &cells, Array &dst)
{
    std::vector<size_t> taken(dst.count());
    for (size_t ordinal = 0; ordinal < cells.size(); ++ordinal)
    {
        const size_t cell = cells[ordinal];
        if (cell == nowhere)
            continue;
        const bool replaces = taken[cell]++ == 0 && !test.include_self;
        dst.set(cell, replaces ? updates[ordinal] : combine(dst.format(), test.function, dst[cell], updates[ordinal]));
    }
    return taken;
}

} // namespace

Outputs reference_scatter(const Case &test, const Inputs &inputs, const std::vector<size_t> &cells)
{
    Outputs outputs;
    Array  &dst        = outputs.dst;
    dst                = test.starts_from_zero() ? Array(test.src, test.type) : inputs.src;
    const bool is_sum  = test.function == Function::Add || test.function == Function::Sub;
    const bool is_mean = test.function == Function::Mean;
    if (!is_mean && !(test.wide_sums && is_sum && dst.format().is_float()))
    {
        outputs.updates_taken = apply(test, inputs.updates, cells, dst);
        if (test.function == Function::Update)
            outputs.updates_taken.clear();
        return outputs;
    }

    Array sums            = widened(dst);
    outputs.updates_taken = apply(test, widened(inputs.updates), cells, sums);
    for (size_t cell = 0; cell < dst.count(); ++cell)
        if (const size_t taken = outputs.updates_taken[cell]; taken != 0)
        {
            const uint64_t wide =
                is_mean ? divide(sums.format(), sums[cell], taken + (test.include_self ? 1 : 0)) : sums[cell];
            dst.set(cell, convert(sums.format(), dst.format(), wide));
        }
    return outputs;
}

} // namespace validation
