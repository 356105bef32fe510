// Sweeps of the gathers and scatters, named SWEEP/FORM/VALUE.
#include "tests/benchmark/Call.h"

#include <array>

using arm_compute::string_from_data_type;
using std::to_string;

namespace bench {
namespace {
/// What a sweep may vary. The defaults keep everything within a level 2 cache of 1 MiB.
struct Setting
{
    size_t          limit      = 1024; ///< The length of the indexed axis.
    size_t          count      = 1024; ///< The indices along it.
    size_t          width      = 16;   ///< The other dimension.
    DataType        type       = DataType::F32;
    DataType        index_type = DataType::S64;
    Pattern         pattern    = nullptr; ///< Uniform if not set.
    OutOfRange      policy     = OutOfRange::Error;
    ScatterFunction function   = ScatterFunction::Add;
    unsigned int    padding    = 0;
    bool            in_place   = false;
};

/// The same picks, in each way that an operator can lay them out.
NamedCalls forms(const Setting &s)
{
    const Pattern pattern = s.pattern ? s.pattern : uniform(s.limit);
    const Operand rows{s.type, {s.limit, s.width}};
    const Operand columns{s.type, {s.width, s.limit}};
    const Operand list{s.index_type, {s.count}, pattern};
    const Operand tuples{s.index_type, {s.count, 1}, pattern};
    const Operand along{s.index_type, {s.width, s.count}, pattern};
    const Operand across{s.index_type, {s.count, s.width}, pattern};
    const Operand repeated{s.index_type, {s.count, s.width}, expanded(pattern, s.width)};
    return {
        {"gather_rows", gather(rows, list)},
        {"gather_columns", gather(columns, list, 1)},
        {"gather_inner", gather_elements(columns, along, 1)},
        {"gather_outer", gather_elements(rows, across, 0)},
        {"gather_expanded", gather_elements(rows, repeated, 0)},
        {"scatter_rows", scatter_nd(rows, tuples, s.function)},
        {"scatter_inner", scatter_elements(columns, along, 1, s.function)},
        {"scatter_outer", scatter_elements(rows, across, 0, s.function)},
        {"scatter_expanded", scatter_elements(rows, repeated, 0, s.function)},
    };
}

/// Adds the forms whose names contain `only`.
void add(NamedCalls &calls, const std::string &sweep, const std::string &value, const Setting &s, const char *only = "")
{
    for (const auto &[form, call] : forms(s))
    {
        if (form.find(only) != std::string::npos)
        {
            calls.emplace_back(
                std::string(sweep).append("/").append(form).append("/").append(value),
                call.with(&Call::policy, s.policy).with(&Call::padding, s.padding).with(&Call::in_place, s.in_place));
        }
    }
}

template <typename T>
Setting with(T Setting::*field, T value, Setting setting = {})
{
    setting.*field = std::move(value);
    return setting;
}

void sweep_sizes(NamedCalls &calls)
{
    for (const size_t bytes : {1, 2, 3, 4, 6, 8, 12, 16, 17, 31, 32, 48, 64, 65, 100, 128, 256, 1000, 4096})
    {
        Setting setting{256, (256 << 10) / (bytes + 8), bytes, DataType::U8};
        setting.function = ScatterFunction::Update;
        add(calls, "block_bytes", to_string(bytes), setting, "_rows");
    }
    for (const size_t width : {1, 2, 3, 5, 8, 17, 64, 300})
        add(calls, "width", to_string(width), {128, 16384 / width, width});
    // In place, or a scatter's time would be that of copying the table.
    for (const size_t limit : {4, 16, 64, 256, 4096, 65536, 1 << 20})
        add(calls, "table_size", to_string(limit), with(&Setting::in_place, true, with(&Setting::limit, limit)));
    for (const size_t count : {100, 1000, 10000, 100000})
        add(calls, "growth", to_string(count), with(&Setting::count, count));
    for (const unsigned int padding : {0, 1, 16})
        add(calls, "padding", to_string(padding), with(&Setting::padding, padding));
    add(calls, "tiny", "4x2", {8, 4, 2, DataType::F32, DataType::S32});
}

void sweep_indices(NamedCalls &calls)
{
    const size_t                                       limit    = Setting().limit;
    const std::vector<std::pair<std::string, Pattern>> patterns = {
        {"uniform", uniform(limit)},      {"skewed", skewed(limit)},         {"sorted", sorted(limit, Setting().count)},
        {"ascending", ascending(limit)},  {"descending", descending(limit)}, {"constant", constant(7)},
        {"negative", either_sign(limit)},
    };
    for (const auto &[name, pattern] : patterns)
        add(calls, "pattern", name, with(&Setting::pattern, pattern));

    for (const DataType type : {DataType::U8, DataType::S8, DataType::U16, DataType::S16, DataType::U32, DataType::S32,
                                DataType::U64, DataType::S64})
        add(calls, "index_type", string_from_data_type(type),
            with(&Setting::index_type, type, with<size_t>(&Setting::limit, 127)));

    const Setting quarter_outside = with(&Setting::pattern, uniform(limit * 4 / 3));
    add(calls, "policy", "error", {});
    for (const auto &[name, policy] :
         {std::pair{"ignore", OutOfRange::Ignore}, {"clamp", OutOfRange::Clamp}, {"wrap", OutOfRange::Wrap}})
    {
        add(calls, "policy", name, with(&Setting::policy, policy));
        add(calls, "policy", name + std::string("_quarter_outside"), with(&Setting::policy, policy, quarter_outside));
    }
}

void sweep_data(NamedCalls &calls)
{
    for (const DataType type :
         {DataType::U8, DataType::S16, DataType::F16, DataType::BFLOAT16, DataType::S32, DataType::F32, DataType::F64})
        add(calls, "data_type", string_from_data_type(type), with(&Setting::type, type));

    constexpr std::array functions = {"update", "add", "sub", "max", "min", "mul", "mean"};
    for (size_t i = 0; i < functions.size(); ++i)
        add(calls, "function", functions[i], with(&Setting::function, static_cast<ScatterFunction>(i)), "scatter");
}

/// The same few updates to ever larger tensors, which should all take the same time.
void sweep_in_place(NamedCalls &calls)
{
    for (const size_t limit : {100, 10000, 1000000})
    {
        Setting setting  = with(&Setting::limit, limit);
        setting.count    = 16;
        setting.in_place = true;
        add(calls, "in_place", to_string(limit), with(&Setting::function, ScatterFunction::Update, setting), "scatter");
        add(calls, "in_place_mean", to_string(limit), with(&Setting::function, ScatterFunction::Mean, setting),
            "scatter");
    }
}
} // namespace

NamedCalls index_sweeps()
{
    NamedCalls calls;
    sweep_sizes(calls);
    sweep_indices(calls);
    sweep_data(calls);
    sweep_in_place(calls);
    return calls;
}
} // namespace bench
