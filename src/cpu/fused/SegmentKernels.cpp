#include "src/cpu/fused/SegmentKernels.h"

#include "src/rules/Reduce.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
struct Reducer
{
    Kernel<ReduceSegments> kernel;
    size_t                 passes = 0;
};

/// The kernel that takes least time: wide passes are few, and narrow ones overlap less. The width decides between a
/// narrow walk and a wide one. A narrower instruction set serves only where no pass fits.
Reducer best_reducer(Isa isa, const ReduceSegments::Key wanted, size_t width)
{
    constexpr size_t overhead = 32; // Of a pass, in columns.

    Reducer                          best;
    size_t                           least = SIZE_MAX;
    const KernelList<ReduceSegments> list  = kernels_of<ReduceSegments>(isa);
    for (const auto *entry = list.first; entry != list.first + list.count; ++entry)
    {
        const ReduceSegments::Key &key = entry->key;
        if (key.format != wanted.format || key.function != wanted.function || key.has_winners != wanted.has_winners ||
            (key.walk == Walk::unbranched) != (wanted.walk == Walk::unbranched) ||
            (key.walk == Walk::wide) != (width > key.pass) || width < first_chunk(key.pass))
            continue;
        const size_t passes = (width + key.pass - 1) / key.pass;
        if (const size_t cost = passes * (key.pass + overhead); cost < least)
        {
            best  = {{isa, *entry}, passes};
            least = cost;
        }
    }
    return best.kernel || isa == Isa::portable ? best : best_reducer(narrower(isa), wanted, width);
}
} // namespace

SegmentKernels::SegmentKernels(const plan::SegmentPlan &plan, const Run &run, size_t width)
{
    const Isa       isa         = run.traits.isa;
    const TableRows table       = table_of(plan, run);
    const bool      has_winners = run.tensors[At::winners_at].is_given;
    const auto      find        = [&](int format, Walk walk)
    { return best_reducer(isa, {static_cast<uint8_t>(format), function_of(plan), has_winners, walk, 0}, width); };

    const Reducer direct = has_adjacent_codes(table) ? find(table.format, Walk::narrow) : Reducer{};
    const int     format = direct.kernel ? table.format : FORMAT_F32;
    run.note(direct.kernel ? Strategy::direct : Strategy::decoded_first);
    reduce = direct.kernel ? direct.kernel : find(format, Walk::narrow).kernel;
    if (!direct.kernel)
        decode = find_decoder(run, table, width);
    // With longer segments, too few batches are short to pay for the search.
    if (plan.function == ScatterFunction::Add && plan.picks() / 4 < plan.segments())
        unbranched = find(format, Walk::unbranched).kernel;

    ahead = picks_ahead(table, width);
    if (direct.passes > 1)
    {
        // The rows of a run stay in L1, and a pass prefetches its own columns in the next run. Short rows are near
        // enough without that, and gain from fewer runs.
        constexpr size_t run_bytes = size_t{16} << 10U;
        const size_t     row_bytes = bytes_of(table, width);
        ahead                      = std::max(ahead, std::clamp<size_t>(run_bytes / row_bytes, 4, 16));
        longest_run                = row_bytes <= 4 * cache_line ? farthest_ahead : ahead;
    }

    const DataType type = plan.dst.data_type;
    const size_t   step = matrix_of<uint8_t>(run, At::dst_at).step;
    to_half             = format == FORMAT_F16 && type == DataType::F16 && step == sizeof(uint16_t);
    if (!to_half && (type != DataType::F32 || step != sizeof(float)))
        store = find_store(isa, type);
    if (has_winners)
        store_winners = find_store(isa, DataType::S64);
    most_picks    = decode ? std::min(window_picks, decoded_values / width) : window_picks;
    most_segments = store || store_winners ? tile_values / width : window_picks;
}
}}} // namespace arm_compute::sheaf::cpu
