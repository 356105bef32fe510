/// \file
/// The launches and the workspace of one operator on one layout, as plain data. Writing a recipe calls nothing in
/// OpenCL, so validate() refuses by the very decisions that configure() then carries out.
#pragma once

#include "arm_compute/core/ITensorInfo.h"
#include "src/gpu/cl/Programs.h"
#include "src/gpu/cl/kernels/Args.h"
#include "src/plan/FixedVector.h"
#include "src/plan/Reporter.h"

#include <array>

namespace arm_compute { inline namespace sheaf { namespace gpu {
constexpr size_t most_operands   = 8;
constexpr size_t most_workspaces = 6;

/// Null for an operand that is left out.
using Infos = std::array<const ITensorInfo *, most_operands>;

/// What a recipe knows of the operands' memory.
struct Placement
{
    /// Has every bit that is set in the address of some operand's buffer.
    uintptr_t addresses = 0;

    /// Where each operand's buffer starts in the one that the kernels are given, which may be its parent.
    std::array<size_t, most_operands> offsets{};

    bool operator==(const Placement &other) const { return addresses == other.addresses && offsets == other.offsets; }
};

/// What a kernel is given after its struct of Args.h and its Arrays.
struct Argument
{
    enum Kind : uint8_t
    {
        Null,
        Operand,
        Workspace,
        State,
        ErrorsInQueue,
        Reported, ///< A uint: the errors that the host has reported.
        Number    ///< A uint: `number`.
    };

    constexpr Argument(Kind its_kind = Null, size_t its_number = 0)
        : kind(its_kind), number(static_cast<uint32_t>(its_number))
    {}

    Kind     kind;
    uint32_t number;
};

/// The size of a launch.
struct Work
{
    size_t items; ///< At least this many work-items,
    size_t steps; ///< each of which waits for memory about this often.
};

struct Launch
{
    Program     program;
    const char *kernel;
    size_t      group_size;
    size_t      groups;
    size_t      groups_per_part; ///< More than this many are enqueued in parts, for the watchdog's sake.
    std::string args;            ///< In the device's Words.
    std::string arrays;          ///< The same, or empty if they are not used.

    plan::FixedVector<Argument, most_operands + most_workspaces> arguments;
};

/// How a recipe does its work.
struct Strategy
{
    std::string name = "none";
    std::string if_rows_differ; ///< Takes the place of `name` in a run that sets State::rows_differ, or is empty.
};

class Recipe
{
public:
    Recipe(const plan::Reporter &report, const Limits &limits, const Infos &infos, const Placement &placement,
           bool in_place);

    const Limits      &limits() const { return _limits; }
    const ITensorInfo *info(Argument operand) const { return _infos[operand.number]; }
    uintptr_t          addresses() const { return _placement.addresses; }
    bool               in_place() const { return _in_place; }

    /// Where the first element of an operand lies in its buffer. Anything else has 0.
    size_t origin(Argument argument) const;

    /// Whether the operands need the programs with 64-bit offsets and unaligned access.
    bool is_general() const { return _is_general; }

    /// For an operator whose usual programs ask more of its operands. Call it before any program is named.
    void use_general_programs() { _is_general = true; }

    /// The work-items of each group of a family. Refuses if the device has too little local memory for it.
    size_t group_size(Family family) const;

    /// Has a program built even if this shape launches nothing of it, so that no later shape waits for the compiler.
    /// Returns false, and does nothing, if the device has too little local memory for it.
    bool may_use(Program program);

    /// Adds a launch. Its kernel must find its place by get_global_id() alone, since it may be enqueued in parts.
    template <typename Args>
    void launch(const Program &program, const char *kernel, Work work, const Args &args, const Arrays &arrays,
                std::initializer_list<Argument> arguments)
    {
        static_assert(sizeof args % sizeof(Word) == 0);
        add(program, kernel, work, to_device_words(&args, sizeof args), arrays, arguments);
    }

    /// Makes a workspace buffer hold at least so many entries, or refuses.
    void reserve(Argument workspace, size_t entries, size_t entry_size);

    /// Refuses a count that the kernels cannot hold in 32 bits.
    void require_countable(size_t count, const char *what) const;

    const plan::FixedVector<Program>          &programs() const { return _programs; }
    const std::vector<Launch>                 &launches() const { return _launches; }
    const std::array<size_t, most_workspaces> &workspace() const { return _workspace; }

    Strategy strategy;

private:
    std::string to_device_words(const void *words, size_t bytes) const;

    void add(Program program, const char *kernel, Work work, std::string args, const Arrays &arrays,
             std::initializer_list<Argument> arguments);

    plan::Reporter _report;
    Limits         _limits;
    Infos          _infos;
    Placement      _placement;
    bool           _in_place;
    bool           _is_general = false;

    plan::FixedVector<Program>          _programs;
    std::vector<Launch>                 _launches;
    std::array<size_t, most_workspaces> _workspace{};
};

constexpr size_t divide_up(size_t number, size_t by)
{
    return (number + by - 1) / by;
}

/// The bits that a number needs.
constexpr unsigned int bit_width(uint64_t number)
{
    return number == 0 ? 0 : 64 - __builtin_clzll(number);
}
}}} // namespace arm_compute::sheaf::gpu
