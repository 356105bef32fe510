// ArgMax and ArgMin, which are TopK with k = 1.
//
// What the runtime makes of a NaN depends on its place, the shape and the release, so such data goes to its kernel.

#include "utils/onnxruntime/Rows.h"

#include <algorithm>
#include <cmath>

namespace sheaf_onnxruntime {
namespace {

template <typename T>
bool has_nan(const T *first, const T *last)
{
    if constexpr (std::is_floating_point_v<T>)
    {
        // A fixed length, and a count as wide as T, let the compiler vectorise this.
        constexpr int block = 64;
        for (; last - first >= block; first += block)
        {
            std::conditional_t<sizeof(T) == 4, int32_t, int64_t> nans = 0;
            for (int index = 0; index < block; ++index)
                nans += std::isnan(first[index]) ? 1 : 0;
            if (nans != 0)
                return true;
        }
        return std::any_of(first, last, [](T value) { return std::isnan(value); });
    }
    return false;
}

template <typename T>
bool has_nan(Call &call, const T *values, int64_t count)
{
    std::atomic<bool> found{false};
    call.threads.share(count, /*cost=*/sizeof(T),
                       [&](int64_t begin, int64_t end)
                       {
                           if (has_nan(values + begin, values + end))
                               found = true;
                       });
    return found;
}

/// Compares the elements of each row in turn. `Beats` says whether an element replaces the best so far.
template <typename Beats, typename T>
void scan(Call &call, const Rows &rows, const T *data, int64_t *indices)
{
    constexpr bool largest   = Beats()(1, 0);
    const auto     scan_rows = [=, length = rows.length, inner = rows.inner](int64_t begin, int64_t end)
    {
        const T *slice  = data + begin / inner * length * inner;
        int64_t  column = begin % inner;
        for (int64_t row = begin; row < end; ++row)
        {
            T       best   = slice[column];
            int64_t winner = 0;
            for (int64_t index = 1; index < length; ++index)
            {
                // Both lines compile to selects. A branch would be mispredicted in every short row.
                const T value = slice[index * inner + column];
                winner += (index - winner) & -int64_t{Beats()(value, best)};
                best = largest ? std::max(best, value) : std::min(best, value);
            }
            indices[row] = winner;
            if (++column == inner)
            {
                column = 0;
                slice += length * inner;
            }
        }
    };
    constexpr int64_t cost_of_element = 16;
    call.threads.share(rows.outer * rows.inner, cost_of_element * rows.length, scan_rows);
}

template <typename T>
class ArgNode final : public Node
{
public:
    ArgNode(const NodeInfo &info, bool largest)
        : Node(info), _axis(info.integer("axis")), _keeps_axis(info.integer("keepdims") == 1), _largest(largest),
          _wants_last(info.integer("select_last_index") != 0)
    {
        built_in().status().throw_if_error();
        if (_wants_last)
            _scan = largest ? scan<std::greater_equal<T>, T> : scan<std::less_equal<T>, T>;
        else
            _scan = largest ? scan<std::greater<T>, T> : scan<std::less<T>, T>;
    }

private:
    Shape output_shape(const Call &call) const override
    {
        const Shape &data = call.inputs[0].shape;
        if (data.rank() == 0) // ONNX forbids a scalar, but the runtime accepts one.
            return data;
        const size_t  axis = resolve_axis(_axis, data);
        const int64_t one  = 1;
        if (data[axis] == 0)
            refuse("the axis is empty");
        return data.with(axis, &one, &one + (_keeps_axis ? 1 : 0));
    }

    Status run(Call &call) const override
    {
        const Value &src = call.inputs[0];
        if (src.shape.rank() == 0)
            return decline("a scalar");
        const Rows    rows(src.shape, resolve_axis(_axis, src.shape));
        const int64_t elements = src.shape.elements();
        const auto   *data     = static_cast<const T *>(src.data());
        auto *const   indices  = static_cast<int64_t *>(call.outputs[0].data());
        if (elements == 0)
            return {};

        // TopK has a cost for each call and for each row, which short ones do not repay.
        constexpr int64_t shortest_row = 8, fewest_elements = 512;
        const bool        scans = rows.length < shortest_row || elements < fewest_elements;
        if (_wants_last && !scans) // TopK gives a tie to the first, and scan() is no faster than the runtime here.
            return decline("select_last_index on long rows");
        if (std::is_floating_point_v<T> && _largest && !scans)
        {
            // TopK ranks NaN above all, so the maxima tell of one without a second pass.
            const int64_t count  = rows.outer * rows.inner;
            const Scratch maxima = call.scratch(size_t(count) * sizeof(T));
            const Status  status = rows.select(call, 1, true, maxima.data(), indices);
            return status && has_nan(call, static_cast<const T *>(maxima.data()), count) ? decline("a NaN") : status;
        }
        if (std::is_floating_point_v<T> && has_nan(call, data, elements))
            return decline("a NaN");
        if (!scans)
            return rows.select(call, 1, _largest, nullptr, indices);
        _scan(call, rows, data, indices);
        return {};
    }

    int  _axis;
    bool _keeps_axis;
    bool _largest;
    bool _wants_last;
    void (*_scan)(Call &call, const Rows &rows, const T *data, int64_t *indices);
};

std::unique_ptr<Node> make_arg(const NodeInfo &info, bool largest)
{
    switch (data_type_of(info.input_type(0)))
    {
    case DataType::F32: return std::make_unique<ArgNode<float>>(info, largest);
    case DataType::F64: return std::make_unique<ArgNode<double>>(info, largest);
    case DataType::S8: return std::make_unique<ArgNode<int8_t>>(info, largest);
    case DataType::U8: return std::make_unique<ArgNode<uint8_t>>(info, largest);
    case DataType::S32: return std::make_unique<ArgNode<int32_t>>(info, largest);
    case DataType::S64: return std::make_unique<ArgNode<int64_t>>(info, largest);
    default: throw_error(info.title() + " has a type for which no kernel was registered");
    }
}

} // namespace

std::unique_ptr<Node> make_arg_max(const NodeInfo &info)
{
    return make_arg(info, true);
}

std::unique_ptr<Node> make_arg_min(const NodeInfo &info)
{
    return make_arg(info, false);
}

} // namespace sheaf_onnxruntime
