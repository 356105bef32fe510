#pragma once

#include "src/cpu/Run.h"
#include "src/plan/LoopNest.h"

#include <array>

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// Walks a list of loops, innermost first, and keeps the byte offset of each operand.
template <typename Loops = plan::Loops>
class Odometer
{
public:
    /// Starts at the `step`-th of all iterations.
    Odometer(const Loops &loops, size_t step) : _loops(loops)
    {
        for (size_t level = 0; step != 0 && level < loops.size(); ++level)
        {
            const plan::Loop &loop = loops[level];
            const size_t      rest = step < loop.count ? 0 : step / loop.count;
            _counters[level]       = step - rest * loop.count;
            step                   = rest;
            move(loop, _counters[level]);
        }
    }

    void next()
    {
        for (size_t level = 0; level < _loops.size(); ++level)
        {
            const plan::Loop &loop = _loops[level];
            if (++_counters[level] < loop.count)
            {
                move(loop, 1);
                return;
            }
            _counters[level] = 0;
            move(loop, 1 - loop.count);
        }
    }

    size_t counter(size_t level) const { return _counters[level]; }

    size_t table  = 0;
    size_t index  = 0;
    size_t stream = 0;

private:
    void move(const plan::Loop &loop, size_t steps)
    {
        table += steps * loop.table;
        index += steps * loop.index;
        stream += steps * loop.stream;
    }

    const Loops                        &_loops;
    std::array<size_t, Loops::capacity> _counters{};
};

/// Run::share() over every iteration of some loops. It calls `step(odometer, scratch)`, at this cost, for each.
template <typename Loops, typename Step>
bool share_steps(const Run &run, const Loops &loops, size_t cost, size_t scratch_bytes, const Step &step)
{
    return run.share({plan::iterations(loops), cost, scratch_bytes},
                     [&](size_t begin, size_t end, uint8_t *scratch)
                     {
                         for (Odometer at(loops, begin); begin < end && step(at, scratch); at.next())
                             ++begin;
                         return begin == end;
                     });
}

/// A place in each operand of a nest.
template <typename Table, typename Stream>
struct Pointers
{
    Table         *table;
    const uint8_t *indices;
    Stream        *stream;

    /// Moves by an Odometer, or by one step of a Loop.
    template <typename Offsets>
    Pointers operator+(const Offsets &by) const
    {
        return {table + by.table, indices + by.index, stream + by.stream};
    }
};
using GatherPointers  = Pointers<const uint8_t, uint8_t>;
using ScatterPointers = Pointers<uint8_t, const uint8_t>;
}}} // namespace arm_compute::sheaf::cpu
