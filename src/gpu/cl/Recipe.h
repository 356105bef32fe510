/// \file
/// The launches and the workspace of one operator on one layout, as plain data. Writing a recipe calls nothing in
/// OpenCL, so validate() refuses by the very decisions that configure() then carries out.
#pragma once

#include "arm_compute/core/ITensorInfo.h"
#include "src/gpu/cl/Programs.h"
#include "src/plan/FixedVector.h"
#include "src/plan/Reporter.h"

#include <array>
#include <string_view>

namespace arm_compute { inline namespace sheaf { namespace gpu {
constexpr size_t operand_count   = 4;
constexpr size_t workspace_count = 4;

/// Null for an operand that is left out.
using Infos = std::array<const ITensorInfo *, operand_count>;

/// What a kernel is given after its job.
enum class Argument : uint8_t
{
    Operand0,
    Operand1,
    Operand2,
    Operand3,
    Workspace0,
    Workspace1,
    Workspace2,
    Workspace3,
    State,
    Reported, ///< A number: the errors that the host has reported.
    Null
};

struct Launch
{
    Program                     program;
    const char                 *kernel;
    size_t                      groups;
    std::string                 job; ///< The bytes of a struct of Jobs.h.
    plan::FixedVector<Argument> arguments;
};

class Recipe
{
public:
    /// `addresses` has every bit that is set in the address of some operand's buffer.
    Recipe(const plan::Reporter &report, const Limits &limits, const Infos &infos, uintptr_t addresses, bool in_place);

    const Limits      &limits() const { return _limits; }
    const ITensorInfo *info(Argument operand) const { return _infos[static_cast<size_t>(operand)]; }
    uintptr_t          addresses() const { return _addresses; }
    bool               in_place() const { return _in_place; }

    /// Whether the operands need the programs with 64-bit offsets and unaligned access.
    bool is_general() const { return _is_general; }

    /// Has a program built even if this shape launches nothing of it, so that no later shape waits for the compiler.
    void may_use(Program program);

    /// Adds a launch of at least `items` work-items.
    template <typename Job>
    void launch(const Program &program, const char *kernel, size_t items, const Job &job,
                std::initializer_list<Argument> arguments)
    {
        add(program, kernel, items, {reinterpret_cast<const char *>(&job), sizeof job}, arguments);
    }

    /// Makes a workspace buffer hold at least so many entries, or refuses.
    void reserve(Argument workspace, size_t entries, size_t entry_size);

    /// Refuses a count that the kernels cannot hold in 32 bits.
    void require_countable(size_t count, const char *what) const;

    const plan::FixedVector<Program>          &programs() const { return _programs; }
    const std::vector<Launch>                 &launches() const { return _launches; }
    const std::array<size_t, workspace_count> &workspace() const { return _workspace; }

private:
    void add(Program program, const char *kernel, size_t items, std::string_view job,
             std::initializer_list<Argument> arguments);

    plan::Reporter _report;
    Limits         _limits;
    Infos          _infos;
    uintptr_t      _addresses;
    bool           _in_place;
    bool           _is_general = false;

    plan::FixedVector<Program>          _programs;
    std::vector<Launch>                 _launches;
    std::array<size_t, workspace_count> _workspace{};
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
