// The entry point of libsheaf_onnxruntime.so.

#include "arm_compute/op/Operators.h"
#include "utils/onnxruntime/Registration.h"
#include "utils/onnxruntime/Selection.h"

#include <algorithm>
#include <cstdio>
#include <list>
#include <map>
#include <mutex>

namespace sheaf_onnxruntime { namespace {

/// The first release that lends its threads.
constexpr uint32_t oldest_api_version = 17;

/// Asking for an interface that the runtime lacks would print a complaint, so this goes by its release.
const OrtApi *find_api(const OrtApiBase *base)
{
    unsigned int release = ORT_API_VERSION;
    std::sscanf(base->GetVersionString(), "1.%u", &release);
    api_version = std::clamp<uint32_t>(release, oldest_api_version, ORT_API_VERSION);
    return api  = base->GetApi(api_version);
}

/// The first calls of Sheaf read the CPU's features and cache sizes, and page in code. That belongs to loading.
void warm_up()
{
    constexpr int        rows = 64, width = 64;
    std::vector<float>   table(rows * width), picked(rows * width);
    std::vector<int64_t> indices(rows);
    const op::TensorView src = op::view(table.data(), {rows, width});
    op::Gather(0).run(src, op::view(indices.data(), {rows}), op::view(picked.data(), {rows, width})).throw_if_error();
    op::ScatterND()
        .run(src, src, op::view(indices.data(), {rows, 1}), op::view(picked.data(), {rows, width}))
        .throw_if_error();
    op::TopK(1, 0)
        .run(op::view(table.data(), {table.size()}), op::view(picked.data(), {1}), op::view(indices.data(), {1}))
        .throw_if_error();
}

/// The custom operators of one selection.
class Domains
{
public:
    explicit Domains(const Selection &selection)
    {
        warm_up();
        for (size_t index = 0; index < selection.size(); ++index)
        {
            if (!selection[index])
                continue;
            const Operator &op = operators()[index];
            for (const Registration &registration : Registration::of(op))
                check(api->CustomOpDomain_Add(domain(op.domain), &_registrations.emplace_back(registration)));
        }
    }

    void add_to(OrtSessionOptions *options) const
    {
        for (const auto &[name, domain] : _domains)
            check(api->AddCustomOpDomain(options, domain.get()));
    }

private:
    OrtCustomOpDomain *domain(const char *name)
    {
        if (_domains.count(name) == 0)
            _domains.try_emplace(name, ask<OrtCustomOpDomain *>(api->CreateCustomOpDomain, name),
                                 api->ReleaseCustomOpDomain);
        return _domains.at(name).get();
    }

    std::list<Registration>                         _registrations;
    std::map<std::string, Owned<OrtCustomOpDomain>> _domains;
};

/// The runtime keeps pointers into the result until it unloads this library. Only registration takes this lock.
const Domains &domains_of(const Selection &selection)
{
    static std::mutex                   mutex;
    static std::map<Selection, Domains> made;
    const std::lock_guard               lock(mutex);
    return made.try_emplace(selection, selection).first->second;
}

}} // namespace sheaf_onnxruntime

extern "C" SHEAF_API OrtStatus *RegisterCustomOps(OrtSessionOptions *options, const OrtApiBase *base)
{
    using namespace sheaf_onnxruntime;
    static const OrtApi *const found = find_api(base);
    if (found == nullptr)
        return base->GetApi(1)->CreateStatus(ORT_FAIL, "Sheaf needs ONNX Runtime 1.17 or later");
    return status_of([options] { domains_of(take_selection(options)).add_to(options); });
}
