/// \file
/// Which operators a session's options ask for.
#pragma once

#include "utils/onnxruntime/Operators.h"

namespace sheaf_onnxruntime {

/// For each of operators(), whether to serve it.
using Selection = std::vector<bool>;

/// Reads `sheaf.ops`, and throws on an unknown name. It marks the options, and selects nothing from marked ones,
/// because a second registration would conflict with the first.
Selection take_selection(OrtSessionOptions *options);

/// Throws if `sheaf.ops` was set after the library was registered, when it could no longer have an effect.
void check_selection_is_current(const OrtKernelInfo *node);

} // namespace sheaf_onnxruntime
