// Which of the project's declarations depend on __CUDA_ARCH__, and whether the
// host's code rests on any of them.
#pragma once

#include "analysis/Unit.h"
#include "driver/ArchUse.h"

namespace cudatidy {

/// Turns the text that may differ into \p Use's Varying and Sensitive.
void findVarying(ArchUse &Use, const ASTContext &Context,
                 const Preprocessor &PP);

/// Whether findVarying has listed \p D, or the pattern that it comes from.
bool varies(const NamedDecl &D, const ArchUse &Use);

/// Whether the host's code, or what it shares with the device, reads otherwise
/// in the host's pass than in this one.
bool hostRestsOnVarying(Unit &File, const ArchUse &Use);

} // namespace cudatidy
