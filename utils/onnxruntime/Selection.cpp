#include "utils/onnxruntime/Selection.h"

#include <algorithm>
#include <cstring>
#include <sstream>

namespace sheaf_onnxruntime {
namespace {

constexpr const char *ops_entry        = "sheaf.ops";
constexpr const char *registered_entry = "sheaf.registered"; // What sheaf.ops was at the time.
constexpr const char *default_name     = "default";

Selection parse(std::string list)
{
    const std::vector<Operator> &all = operators();
    Selection                    selection(all.size());
    std::replace(list.begin(), list.end(), ',', ' ');
    std::istringstream names(list);
    for (std::string name; names >> name;)
    {
        const bool wanted = name[0] != '-';
        name.erase(0, wanted ? 0 : 1);
        bool        is_known = false;
        std::string known    = default_name;
        for (size_t index = 0; index < all.size(); ++index)
        {
            if (name == all[index].name || (name == default_name && !all[index].is(Operator::OnRequest)))
            {
                selection[index] = wanted;
                is_known         = true;
            }
            known.append(", ").append(all[index].name);
        }
        if (!is_known)
            throw_error("sheaf.ops has '" + name.append("', but the known names are ").append(known));
    }
    return selection;
}

/// The runtime gives a model opset 1000 of each domain that has a custom operator, unless the model imports that
/// domain. It saves that opset and our schemas' versions too, and then cannot load the file without us. So a session
/// that saves its optimised model must have none of our operators.
///
/// The interface has no getter for that option, but a new session logs its options before it reads its model. This one
/// has no model, so it ends there, without threads, providers or files.
bool saves_model(const OrtSessionOptions *options)
{
    // This shares the process's environment. Early Python packages keep theirs to themselves.
    OrtEnv *shared = nullptr;
    if (own(api->CreateEnv(ORT_LOGGING_LEVEL_WARNING, "sheaf", &shared)))
        return false;
    const Owned<OrtEnv>            environment(shared, api->ReleaseEnv);
    const Owned<OrtSessionOptions> copy(ask<OrtSessionOptions *>(api->CloneSessionOptions, options),
                                        api->ReleaseSessionOptions);

    bool       saves = false;
    const auto read  = [](void *result, OrtLoggingLevel, const char *, const char *, const char *, const char *message)
    {
        if (std::strstr(message, "optimized_model_filepath:\"") && !std::strstr(message, "model_filepath:\"\""))
            *static_cast<bool *>(result) = true;
    };
    check(api->SetUserLoggingFunction(copy.get(), read, &saves));
    check(api->SetSessionLogSeverityLevel(copy.get(), ORT_LOGGING_LEVEL_INFO));
    check(api->SetIntraOpNumThreads(copy.get(), 1));
    check(api->SetSessionExecutionMode(copy.get(), ORT_SEQUENTIAL));
    check(api->DisableProfiling(copy.get()));
    OrtSession *never = nullptr;
    own(api->CreateSessionFromArray(shared, "", 0, copy.get(), &never));
    return saves;
}

} // namespace

Selection take_selection(OrtSessionOptions *options)
{
    const auto has = [options](const char *entry) { return ask<int>(api->HasSessionConfigEntry, options, entry) != 0; };
    if (has(registered_entry))
        return parse("");
    const std::string list = has(ops_entry) ? ask_string(api->GetSessionConfigEntry, options, ops_entry) : default_name;
    const Selection   selection = parse(list);
    check(api->AddSessionConfigEntry(options, registered_entry, list.c_str()));
    return saves_model(options) ? parse("") : selection;
}

void check_selection_is_current([[maybe_unused]] const OrtKernelInfo *node)
{
#if ORT_API_VERSION >= 24
    if (api_version < 24) // A node cannot see its session's entries.
        return;
    const Owned<OrtKeyValuePairs> entries(ask<OrtKeyValuePairs *>(api->KernelInfo_GetConfigEntries, node),
                                          api->ReleaseKeyValuePairs);
    const char *const             now  = api->GetKeyValue(entries.get(), ops_entry);
    const char *const             then = api->GetKeyValue(entries.get(), registered_entry);
    if (now != nullptr && then != nullptr && std::strcmp(now, then) != 0)
        throw_error("sheaf.ops must be set before the library is registered");
#endif
}

} // namespace sheaf_onnxruntime
