//===- ToolOptions.h - What the tools' command lines share ----------------===//

#ifndef GOSCRIPT_BASIC_TOOLOPTIONS_H
#define GOSCRIPT_BASIC_TOOLOPTIONS_H

#include "goscript/Basic/LLVM.h"
#include "llvm/Support/CommandLine.h"

namespace goscript {

/// GoScript's version, such as "0.1.0".
StringRef getVersion();

/// Leaves \p Command the options in \p Category, --help and --version. LLVM
/// registers others, which are then neither listed nor accepted.
void removeLLVMOptions(llvm::cl::OptionCategory &Category,
                       llvm::cl::SubCommand &Command,
                       llvm::cl::VersionPrinterTy PrintVersion);

} // namespace goscript

#endif // GOSCRIPT_BASIC_TOOLOPTIONS_H
