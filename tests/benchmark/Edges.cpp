// Each of these has a mechanism of its own, without which it would be several times slower.
#include "tests/benchmark/Call.h"

namespace bench {
NamedCalls edge_calls()
{
    constexpr auto F16 = DataType::F16, F32 = DataType::F32, S64 = DataType::S64;
    constexpr auto add = ScatterFunction::Add, max = ScatterFunction::Max, mean = ScatterFunction::Mean;
    const Operand  in_runs{S64, {200000}, sorted(10000, 200000)};
    const Call     outside = gather({F32, {5000}}, {S64, {200000}, uniform(5200)});
    const Call     tuples  = scatter_nd({F32, {8, 8, 8, 8, 8}}, {S64, {50000, 5}, either_sign(8)});
    return {
        {"edge/top_k/small_inner_extent", top_k({F32, {2000, 2, 2}, normal()}, 1, 1)},
        {"edge/top_k/half_a_tile", top_k({F32, {64, 256, 8}, normal()}, 1, 1)},
        {"edge/top_k/long_outer_axis", top_k({F32, {131073, 4}, normal()}, 10, 0)},
        {"edge/top_k/argmax", top_k({S64, {2000, 256}, uniform(1000000)}, 1)},
        {"edge/top_k/sorted_whole", top_k({F32, {100000}, ascending(100000)}, 100000)},
        {"edge/scatter/mean_of_elements",
         scatter_elements({F32, {1 << 20}}, {S64, {1 << 20}, uniform(1 << 20)}, 0, mean)},
        {"edge/scatter/mean_of_a_column",
         scatter_elements({F32, {8000, 4181}}, {S64, {8000, 1}, ascending(8000)}, 0, mean).with(&Call::in_place, true)},
        {"edge/scatter/long_tuples", tuples.with(&Call::in_place, true)},
        {"edge/scatter/wide_max", scatter_nd({F32, {8, 100000}}, {S64, {16, 1}, uniform(8)}, max)},
        {"edge/scatter/sorted_f16_add", scatter_elements({F16, {10000}}, in_runs, 0, add)},
        {"edge/scatter/sorted_f16_max", scatter_elements({F16, {10000}}, in_runs, 0, max)},
        {"edge/gather/wrap", outside.with(&Call::policy, OutOfRange::Wrap)},
        {"edge/gather/clamp", outside.with(&Call::policy, OutOfRange::Clamp)},
        {"edge/gather/few_planes", gather_elements({F32, {4, 256, 256}}, {S64, {1, 256, 256}, uniform(4)}, 0)},
        {"edge/gather/rare_negatives",
         gather({F32, {5000, 8}}, {S64, {50000}, mostly(uniform(5000), constant(-1), 2e-5)})},
        {"edge/gather/ordered_far", gather_elements({F32, {524289}}, {S64, {200000}, sorted(524289, 200000)}, 0)},
    };
}
} // namespace bench
