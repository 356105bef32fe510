/// \file
/// A scatter gives the result of applying its updates in order, and has four ways to do so in parallel. The first that
/// fits is taken: lanes that own their destinations, claims for Update, integer atomics, and last a sort.
#include "src/gpu/cl/Sweeps.h"
#include "src/gpu/cl/Task.h"
#include "src/plan/OperandRules.h"
#include "src/plan/TypeFacts.h"
#include "src/rules/Reduce.h"

#include <algorithm>
#include <cstddef>

namespace arm_compute { inline namespace sheaf { namespace gpu {
namespace {
constexpr Argument src     = Argument::Operand0;
constexpr Argument updates = Argument::Operand1;
constexpr Argument indices = Argument::Operand2;
constexpr Argument dst     = Argument::Operand3;
constexpr Argument state   = Argument::State;

// These come from the sizes of Mali and Adreno GPUs, and have not been tuned on any.
constexpr size_t few_picks         = 32;   ///< Applying these in turn takes less time than the launches of a sort.
constexpr size_t lanes_per_unit    = 1024; ///< The work-items that keep a compute unit busy.
constexpr size_t groups_per_unit   = 16;   ///< And the work-groups, where each has a small table.
constexpr size_t claims_per_update = 8;    ///< Bytes for each byte of the updates, so that the cost follows those.
constexpr size_t updates_per_cell  = 16;   ///< What makes a small table worth its clearing and merging.

/// An Update only moves bits, so it needs no program of its own for floats.
Program arithmetic_of(const plan::ScatterPlan &plan)
{
    constexpr DataType by_size[] = {DataType::U8, DataType::U16, DataType::U32, DataType::U64};
    const DataType     type      = plan.dst.data_type;
    return {Family::Combine,
            plan.function == ScatterFunction::Update ? by_size[bit_width(data_size_from_type(type)) - 1] : type};
}

/// The launches that combine a nest, which is not empty, into dst.
class Combination
{
public:
    Combination(Recipe &recipe, const plan::ScatterPlan &plan, const plan::LoopNest &nest, uint32_t gate)
        : _recipe(recipe), _plan(plan), _nest(nest), _origin(origin_of(recipe, dst, indices, updates)),
          _element_size(data_size_from_type(plan.dst.data_type)), _job(job_of(plan, nest))
    {
        size_t last_offset = 0;
        for (const plan::Loop &loop : nest.loops)
        {
            last_offset += (loop.count - 1) * loop.table;
        }
        for (const plan::IndexedAxis &axis : nest.axes)
        {
            last_offset += (axis.limit - 1) * axis.stride;
        }
        _job.gate         = gate;
        _job.function     = static_cast<uint32_t>(plan.function);
        _job.include_self = plan.include_self;
        _job.is_signed    = plan::has_sign(plan.dst.data_type);
        _job.cell_shift   = bit_width(nest.block) - 1;
        _job.blocks       = plan::iterations(nest.loops);
        _cells            = (last_offset >> _job.cell_shift) + 1;
        _words            = (last_offset + nest.block) / sizeof(uint32_t);
    }

    void write()
    {
        if (!by_lanes() && !by_claims() && !by_atomics())
        {
            by_sorting_rows_or_blocks();
        }
    }

private:
    /// Whether a cell's next value follows from its last and one update, without knowing how many it has had.
    bool is_stepwise() const
    {
        return _job.function == FUNCTION_UPDATE || (_plan.include_self && _job.function != FUNCTION_MEAN);
    }

    void launch(const Program &program, const char *kernel, const Sweep &sweep,
                std::initializer_list<Argument> arguments)
    {
        _job.sweep = sweep;
        _recipe.launch(program, kernel, sweep.items, _job, arguments);
    }

    bool by_lanes()
    {
        plan::LoopNest lanes = _nest;
        plan::Loops    picks;
        lanes.loops = {};
        for (const plan::Loop &loop : _nest.loops)
        {
            (loop.table == 0 ? picks : lanes.loops).push_back(loop);
        }
        const Sweep      sweep = sweep_of(_recipe, lanes, _origin, QUAD * _element_size, 1);
        const plan::Loop pick  = picks.empty() ? plan::Loop() : picks[0];

        // Lanes that lie apart would each run along memory, where a GPU wants neighbours to read side by side.
        const bool fills_device =
            sweep.items >= lanes_per_unit * _recipe.limits().compute_units && sweep.line.strides.stream <= sweep.piece;
        if (!is_stepwise() || picks.size() > 1 || (pick.count > few_picks && !fills_device))
        {
            return false;
        }
        _job.picks = {count_of(pick.count), strides_of(pick)};
        launch(arithmetic_of(_plan), "combine_in_lanes", sweep, {state, dst, indices, updates});
        return true;
    }

    bool by_claims()
    {
        constexpr Argument claims = Argument::Workspace0;
        if (_job.function != FUNCTION_UPDATE || _job.blocks > UINT32_MAX || _cells > UINT32_MAX ||
            _cells * sizeof(uint32_t) >
                std::min(claims_per_update * _job.blocks * _nest.block, _recipe.limits().largest_buffer))
        {
            return false;
        }
        _recipe.reserve(claims, _cells, sizeof(uint32_t));
        fill_with_zeros(_recipe, claims, 0, _cells * sizeof(uint32_t));
        launch({Family::Route}, "claim_cells", sweep_of(_recipe, _nest, _origin, whole_blocks),
               {state, indices, claims});
        launch({Family::Route}, "copy_winners", sweep_of(_recipe, _nest, _origin),
               {state, dst, indices, updates, claims});
        return true;
    }

    bool by_atomics()
    {
        const Sweep sweep      = sweep_of(_recipe, _nest, _origin, _element_size);
        const bool  has_atomic = _job.function != FUNCTION_UPDATE && _job.function != FUNCTION_MUL;
        if (!is_stepwise() || !has_atomic || is_data_type_float(_plan.dst.data_type) ||
            _element_size != sizeof(uint32_t) || sweep.grain < sizeof(uint32_t))
        {
            return false;
        }
        const size_t tables = _job.blocks * _nest.block / sizeof(uint32_t) / (updates_per_cell * _words);
        if (_words > SMALL_TABLE || tables == 0)
        {
            launch({Family::Route}, "combine_atomically", sweep, {state, dst, indices, updates});
            return true;
        }
        const Limits &limits = _recipe.limits();
        _job.cells           = _words;
        _job.sweep           = sweep;
        _recipe.launch(
            {Family::Route}, "combine_in_small_tables",
            std::min(sweep.items, std::min(tables, groups_per_unit * limits.compute_units) * limits.group_size), _job,
            {state, dst, indices, updates});
        return true;
    }

    /// Where the indices could be rows of one value each, both sorts are enqueued, and the device runs one.
    void by_sorting_rows_or_blocks()
    {
        const plan::Loop row = _nest.loops.empty() ? plan::Loop() : _nest.loops[0];
        if (row.count >= QUAD && row.table == _nest.block && row.stream == _nest.block && _nest.axes.size() == 1 &&
            _job.blocks > tile())
        {
            fill_with_zeros(_recipe, state, offsetof(State, rows_differ), sizeof(State::rows_differ));
            launch({Family::Route}, "compare_rows", sweep_of(_recipe, _nest, _origin, whole_blocks), {state, indices});

            plan::LoopNest rows = _nest;
            rows.block *= rows.loops.take(0).count;
            Combination(_recipe, _plan, rows, _job.gate | IF_ROWS_REPEAT).by_sorting();
            _job.gate |= IF_ROWS_DIFFER;
        }
        by_sorting();
    }

    size_t tile() const { return _recipe.limits().group_size * SORT_CHUNK; }

    void by_sorting()
    {
        constexpr Argument counts      = Argument::Workspace2;
        Argument           from        = Argument::Workspace0;
        Argument           to          = Argument::Workspace1;
        const size_t       tiles       = divide_up(_job.blocks, tile());
        const size_t       group       = _recipe.limits().group_size;
        const size_t       offset_size = _recipe.is_general() ? sizeof(uint64_t) : sizeof(uint32_t);
        _recipe.require_countable(_job.blocks, "indices to sort");
        _recipe.reserve(from, _job.blocks, 2 * offset_size);
        _recipe.reserve(to, _job.blocks, 2 * offset_size);
        _recipe.reserve(counts, SORT_DIGITS * (tiles + 1), sizeof(uint32_t));
        launch({Family::Route}, "list_blocks", sweep_of(_recipe, _nest, {0, _origin.index, 0}, whole_blocks),
               {state, indices, from});

        // These bits can hold `_cells` itself, so NOWHERE, which is all ones, sorts apart from every destination.
        for (uint32_t bit = 0; bit < bit_width(_cells); bit += SORT_BITS, std::swap(from, to))
        {
            const SortJob pass{_job.gate, static_cast<uint32_t>(_job.blocks), static_cast<uint32_t>(tiles),
                               _job.cell_shift + bit};
            if (tiles > 1)
            {
                _recipe.launch({Family::Route}, "count_digits", tiles * group, pass, {state, from, counts});
                _recipe.launch({Family::Route}, "sum_counts", SORT_DIGITS * group, pass, {state, counts});
            }
            _recipe.launch({Family::Route}, "move_by_digit", tiles * group, pass, {state, from, counts, to});
        }

        plan::LoopNest entries;
        entries.loops.push_back({_job.blocks});
        entries.block = _nest.block;
        launch(arithmetic_of(_plan), "combine_runs", sweep_of(_recipe, entries, _origin, QUAD * _element_size),
               {state, dst, from, updates});
    }

    Recipe                  &_recipe;
    const plan::ScatterPlan &_plan;
    const plan::LoopNest    &_nest;
    Offsets                  _origin;
    size_t                   _element_size;
    IndexJob                 _job;
    size_t                   _cells = 0; ///< One past the last destination's offset, shifted right by cell_shift.
    size_t                   _words = 0; ///< The 32-bit words from the first destination to the end of the last.
};

void require_arithmetic(const plan::ScatterPlan &plan, const Limits &limits)
{
    if (plan.dst.data_type == DataType::F64 && !limits.has_f64 && !plan::only_selects(plan.function))
    {
        plan.report.refuse({"the device has no F64 arithmetic (cl_khr_fp64), so F64 takes only Update, Max and Min"},
                           ErrorKind::Unsupported);
    }
}

void start_dst(Recipe &recipe, const plan::ScatterPlan &plan, uint32_t gate)
{
    const ITensorInfo   &output = *recipe.info(dst);
    const plan::LoopNest nest   = plan::copy_nest(plan.zero_initialization ? output : *recipe.info(src), output);
    if (nest.empty())
    {
        return;
    }
    if (plan.zero_initialization)
    {
        fill_with_zeros(recipe, nest, dst, output.offset_first_element_in_bytes(), gate);
        return;
    }
    gather_into(recipe, nest, {}, src, Argument::Null, dst);
}

void write_scatter(Recipe &recipe, const plan::ScatterPlan &plan)
{
    require_arithmetic(plan, recipe.limits());
    recipe.may_use({Family::Gather});
    recipe.may_use({Family::Route});
    recipe.may_use(arithmetic_of(plan));
    const plan::LoopNest nest = plan::loop_nest(plan, *recipe.info(dst), *recipe.info(indices), *recipe.info(updates));
    const bool           writes_nothing = nest.empty() || plan.table_shape.total_size() == 0;

    // A failure must leave dst alone if it is src, which it may be under zero initialization too.
    const bool     checks_first = recipe.in_place() || plan.zero_initialization || writes_nothing;
    const uint32_t gate         = checks_first && plan.can_fail() ? UNLESS_HALTED : 0;
    if (checks_first)
    {
        record_bad_index(recipe, plan, indices, Resolved::NotYet);
    }
    if (!recipe.in_place())
    {
        start_dst(recipe, plan, gate);
    }
    if (!writes_nothing)
    {
        Combination(recipe, plan, nest, gate).write();
    }
    if (!checks_first)
    {
        record_bad_index(recipe, plan, indices, Resolved::Already);
    }
}
} // namespace

Task task_of(const plan::ScatterPlan &plan)
{
    const auto kept = std::make_shared<const plan::ScatterPlan>(plan);
    return {plan.report,
            {{{"src", plan::Role::InputOrOutput, {}, !plan.zero_initialization},
              {"updates"},
              {"indices"},
              {"dst", plan::Role::Output, plan.dst, true, plan.function != ScatterFunction::Update}}},
            [kept](Recipe &recipe) { write_scatter(recipe, *kept); },
            kept};
}
}}} // namespace arm_compute::sheaf::gpu
