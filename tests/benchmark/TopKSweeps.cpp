// Sweeps of TopK, named SWEEP/FORM/VALUE.
#include "tests/benchmark/Call.h"

#include <limits>

using std::to_string;

namespace bench {
namespace {
constexpr DataType F32 = DataType::F32;

/// The same number of scores, in each regime that has its own algorithm.
void add_forms(NamedCalls &calls, const std::string &sweep, const std::string &value, DataType type,
               const Pattern &scores)
{
    calls.emplace_back(sweep + "/top_k_long/" + value, top_k({type, {1, 131072}, scores}, 50));
    calls.emplace_back(sweep + "/top_k_medium/" + value, top_k({type, {128, 1024}, scores}, 20));
    calls.emplace_back(sweep + "/top_k_short/" + value, top_k({type, {2048, 64}, scores}, 8));
    calls.emplace_back(sweep + "/top_k_outer/" + value, top_k({type, {256, 512}, scores}, 4, 0));
}

/// Rows that defeat a threshold, or are full of ties.
void sweep_patterns(NamedCalls &calls)
{
    const double                                       infinity = std::numeric_limits<double>::infinity();
    const std::vector<std::pair<std::string, Pattern>> patterns = {
        {"random", normal()},
        {"ascending", ascending(131072)},
        {"descending", descending(131072)},
        {"all_equal", constant(1)},
        {"mostly_minus_infinity", mostly(constant(-infinity), normal(), 1e-4)},
        {"mostly_zero", mostly(constant(0), normal(), 1e-2)},
        {"few_values", uniform(4)},
        {"best_in_one_lane", ascending(64)},
    };
    for (const auto &[name, pattern] : patterns)
        add_forms(calls, "pattern", name, F32, pattern);
}
} // namespace

NamedCalls top_k_sweeps()
{
    NamedCalls calls;
    sweep_patterns(calls);
    for (const DataType type : {DataType::U8, DataType::S16, DataType::F16, DataType::BFLOAT16, DataType::S32, F32,
                                DataType::S64, DataType::F64})
    {
        const Pattern scores = is_data_type_float(type) ? normal() : uniform(1 << 30);
        add_forms(calls, "data_type", string_from_data_type(type), type, scores);
    }
    for (const int64_t k : {1, 2, 8, 16, 17, 64, 65, 256, 1024, 4096})
        calls.emplace_back("k/top_k/" + to_string(k), top_k({F32, {32, 4096}, normal()}, k));
    for (const size_t length : {4, 8, 17, 32, 65, 128, 257, 1000, 4096, 32768})
        calls.emplace_back("width/top_k/" + to_string(length), top_k({F32, {131072 / length, length}, normal()}, 4));
    for (const size_t length : {1000, 10000, 100000, 1000000})
        calls.emplace_back("growth/top_k/" + to_string(length), top_k({F32, {length}, normal()}, 50));
    calls.emplace_back("tiny/top_k/8", top_k({F32, {8}, normal()}, 2));
    return calls;
}
} // namespace bench
