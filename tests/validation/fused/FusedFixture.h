#pragma once

#include "tests/validation/fixtures/Operand.h"
#include "tests/validation/fused/Functions.h"

namespace validation {

/// The inputs of a case, and the outputs that the reference gives for them.
struct FusedData
{
    FusedData(const FusedCase &test, Random &random);

    FusedArrays arrays{fused_slots};
    size_t      first_bad = nowhere; ///< The ordinal of the index that fails the run.
};

/// The tensors of a case on a back end, loaded, and the function that is configured with them.
class FusedFixture
{
public:
    /// Throws if validate() refuses.
    FusedFixture(const FusedCase &test, const FusedData &data, Backend &backend, Placement placement, Random &random);

    /// Runs, and returns the first difference from the reference's outcome, or "" if there is none.
    std::string run_and_compare();

    IFunction &function() { return *_function; }
    Operand   &operand(FusedSlot slot) { return *_operands[slot]; }

private:
    const FusedData                                  &_data;
    Backend                                          &_backend;
    std::array<std::unique_ptr<Operand>, fused_slots> _operands;
    std::unique_ptr<IFunction>                        _function;
};

/// Compares a case with the reference, in each of the back end's variants.
void check_fused_case(const FusedCase &test, Backend &backend, Random &random);

} // namespace validation
