#pragma once

#include "arm_compute/core/Error.h"
#include "arm_compute/core/Export.h"
#include "arm_compute/core/ITensor.h"
#include "arm_compute/core/ITensorInfo.h"
#include "arm_compute/runtime/IFunction.h"

#include <initializer_list>
#include <memory>
#include <string>

namespace arm_compute { inline namespace sheaf {
namespace cpu {
class IOperator;
}

/// What the CPU functions have in common. Their names start with NE, as in ACL, on x86 too.
///
/// - The static validate() needs no tensor memory, and returns the reason for a refusal.
/// - configure() throws that reason as a std::runtime_error. It fixes shapes and types, fills in the info of an output
///   that has none, and keeps the tensor pointers, which must outlive the last run(). It may be called again.
/// - Different function objects may be used from different threads at once; one object may not.
class SHEAF_API INEFunction : public IFunction
{
public:
    INEFunction(const INEFunction &)            = delete;
    INEFunction &operator=(const INEFunction &) = delete;
    ~INEFunction() override;

    /// Runs on the current scheduler, with the buffers, strides and index values that the tensors have now.
    ///
    /// Throws std::runtime_error before configure(), for a tensor without memory, for an output that overlaps another
    /// operand, and for a bad index under OutOfRange::Error. The function stays usable. After a bad index, the tensor
    /// of an in-place scatter is untouched, and the contents of any other output are unspecified.
    void run() override;

    /// The strategies that did the work of the last run(), such as "repeated_indices+general", or "" before the first.
    /// It is for finding out why a call is slow: the names may change from release to release.
    std::string strategy() const;

protected:
    explicit INEFunction(const char *name);
    INEFunction(INEFunction &&other) noexcept;
    INEFunction &operator=(INEFunction &&other) noexcept;

    /// Does a configure(). `make_plan` gets a description of each tensor, validates the call and fills in its outputs.
    template <typename Recipe, typename MakePlan>
    void adopt(std::initializer_list<const ITensor *> tensors, const MakePlan &make_plan);

private:
    const char                     *_name;
    std::unique_ptr<cpu::IOperator> _operator;
};
}} // namespace arm_compute::sheaf
