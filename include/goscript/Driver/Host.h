//===- Host.h - Load options that come from the machine -------------------===//

#ifndef GOSCRIPT_DRIVER_HOST_H
#define GOSCRIPT_DRIVER_HOST_H

#include "goscript/Load/Loader.h"

namespace goscript {

/// Finds share/goscript from the path of the running program, follows Go's
/// settings for modules, and fetches them with the go command if there is one.
LoadOptions getHostLoadOptions(StringRef Executable);

/// Applies one of the go command's build flags, such as "-tags=a,b". Returns
/// false if it is not one that we follow.
bool applyBuildFlag(StringRef Flag, LoadOptions &Options);

} // namespace goscript

#endif
