#pragma once

#include "arm_compute/core/ITensor.h"
#include "arm_compute/core/TensorInfo.h"
#include "arm_compute/runtime/IFunction.h"
#include "tests/validation/framework/Case.h"

#include <memory>

namespace validation {

/// Where a tensor's memory comes from. A back end without guard pages treats all alike.
enum class Placement : uint8_t
{
    Allocated,
    GuardBefore, ///< The first byte follows an inaccessible page, and an input is read-only.
    GuardAfter,  ///< The same for the last byte.
};

/// A back end's tensor, and access to its bytes.
class Storage
{
public:
    virtual ~Storage() = default;

    virtual ITensor &tensor() = 0;

    /// A sub-tensor, which lives as long as this object.
    virtual ITensor &view(const TensorShape &shape, const Coordinates &origin) = 0;

    /// Replaces the memory.
    virtual void provide(Placement placement, bool is_output) = 0;
    virtual void free()                                       = 0;

    /// Imports the memory of another tensor of this back end.
    virtual void share(Storage &owner) = 0;

    /// The start of the memory, which the test may read and write until unmap().
    virtual uint8_t *map() = 0;
    virtual void     unmap() {}
};

/// The operands of a call. TopK's values count as dst.
template <typename T>
struct Operands
{
    T *src     = nullptr;
    T *indices = nullptr;
    T *updates = nullptr;
    T *dst     = nullptr;
};
using Infos   = Operands<const ITensorInfo>;
using Tensors = Operands<ITensor>;

/// One of the ways in which a back end runs a case, such as an instruction set with a scheduler.
/// It is in force while the object lives.
class Variant
{
public:
    virtual ~Variant() = default;

    std::string name;
    Placement   placement  = Placement::Allocated;
    bool        runs_twice = false; ///< The second run must give the same result, and allocate nothing.
};

/// What the suites test. They see the CPU, OpenCL and the standalone header through this alone.
class Backend
{
public:
    virtual ~Backend() = default;

    virtual std::unique_ptr<Storage> make_storage(const TensorInfo &info) = 0;

    virtual Status validate(const Options &options, const Infos &infos) = 0;

    /// A function that is not configured yet.
    virtual std::unique_ptr<IFunction> make_function(const Options &options)                    = 0;
    virtual void configure(IFunction &function, const Options &options, const Tensors &tensors) = 0;

    /// Waits for what run() has started, and throws its error.
    virtual void finish() {}

    /// For a back end whose error does not name the bad index, that error.
    virtual const char *fixed_bad_index_message() const { return nullptr; }

    /// The `number`-th way to run a case, or null after the last. `seed` chooses where there are too many.
    virtual std::unique_ptr<Variant> variant(const Case & /*test*/, size_t number, uint64_t /*seed*/)
    {
        return number == 0 ? std::make_unique<Variant>() : nullptr;
    }

    /// What the device lacks for a case, which the manual then lets validate() refuse. Null if it lacks nothing.
    virtual const char *lack_for(const Case & /*test*/) const { return nullptr; }

    /// Lets a back end change or drop the `ordinal`-th of a dataset's `count` cases. Returns whether to run it.
    virtual bool admit(Case & /*test*/, size_t /*ordinal*/, size_t /*count*/) { return true; }
};

Backend &cpu_backend();
Backend &standalone_backend();

/// Null, with the reason, if there is no device. Only a build with OpenCL has this function.
Backend *opencl_backend(std::string &why_not);

} // namespace validation
