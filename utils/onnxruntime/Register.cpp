// The entry point of libsheaf_onnxruntime.so: puts our kernels in place of the runtime's, under ONNX's own schemas.
//
// The runtime makes a schema from the first custom operator of each name, and that schema would hide ONNX's, with its
// shape inference, its defaults and its versions. So each name is first registered for an opset that no model has.
// Nodes then keep ONNX's schema, and find the second registration, which covers exactly the versions that we implement.
// Neither declares inputs or outputs: each would become a type constraint that ONNX's schema does not have.

#include "arm_compute/runtime/Scheduler.h"
#include "utils/onnxruntime/Node.h"
#include "utils/onnxruntime/RuntimeScheduler.h"

#include <deque>

namespace sheaf_onnxruntime { namespace {

/// The highest version that the runtime lets a custom operator have.
constexpr int unreachable_opset = 1000;

class Registration : public OrtCustomOp
{
public:
    explicit Registration(const Operator &op) : OrtCustomOp{}, _operator(op)
    {
        version                  = api_version;
        GetName                  = [](const OrtCustomOp *self) { return operator_of(self).name; };
        GetStartVersion          = [](const OrtCustomOp *self) { return operator_of(self).first_version; };
        GetEndVersion            = [](const OrtCustomOp *self) { return operator_of(self).last_version; };
        GetExecutionProviderType = [](const OrtCustomOp *) { return "CPUExecutionProvider"; };
        GetInputTypeCount        = [](const OrtCustomOp *) { return size_t{0}; };
        GetOutputTypeCount       = GetInputTypeCount;

        CreateKernelV2 = [](const OrtCustomOp *self, const OrtApi *, const OrtKernelInfo *info, void **node)
        { return status_of([&] { *node = new Node(operator_of(self), info); }); };
        KernelComputeV2 = [](void *node, OrtKernelContext *context)
        { return status_of([&] { static_cast<Node *>(node)->compute(context); }); };
        KernelDestroy = [](void *node) { delete static_cast<Node *>(node); };
    }

private:
    static const Operator &operator_of(const OrtCustomOp *self)
    {
        return static_cast<const Registration *>(self)->_operator;
    }

    Operator _operator;
};

/// What all sessions share. The runtime keeps pointers into it until it unloads this library.
class Library
{
public:
    Library() : _domain(ask<OrtCustomOpDomain *>(api->CreateCustomOpDomain, ""), api->ReleaseCustomOpDomain)
    {
        for (const Operator &op : operators)
        {
            add({op.name, unreachable_opset, unreachable_opset, op.read_node});
            add(op);
        }
        // This copy of Sheaf is private, so a program that links its own keeps its own scheduler.
        Scheduler::set(std::make_shared<RuntimeScheduler>());
    }

    OrtCustomOpDomain *domain() const { return _domain.get(); }

private:
    void add(const Operator &op) { check(api->CustomOpDomain_Add(domain(), &_registrations.emplace_back(op))); }

    std::deque<Registration> _registrations;
    Owned<OrtCustomOpDomain> _domain;
};

}} // namespace sheaf_onnxruntime

extern "C" SHEAF_API OrtStatus *RegisterCustomOps(OrtSessionOptions *options, const OrtApiBase *base)
{
    using namespace sheaf_onnxruntime;
    static const OrtApi *const found = api = base->GetApi(api_version);
    if (found == nullptr)
        return base->GetApi(1)->CreateStatus(ORT_FAIL, "Sheaf needs ONNX Runtime 1.17 or later");
    return status_of(
        [options]
        {
            // A second registration would conflict with the first.
            constexpr const char *mark = "sheaf.registered";
            if (ask<int>(api->HasSessionConfigEntry, options, mark) != 0)
                return;
            static const Library library;
            check(api->AddCustomOpDomain(options, library.domain()));
            check(api->AddSessionConfigEntry(options, mark, "1"));
        });
}
