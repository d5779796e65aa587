//===- ToolOptions.cpp - What the tools' command lines share --------------===//

#include "goscript/Basic/ToolOptions.h"
#include "llvm/ADT/STLExtras.h"

using namespace goscript;
namespace cl = llvm::cl;

StringRef goscript::getVersion() { return GOSCRIPT_VERSION; }

void goscript::removeLLVMOptions(cl::OptionCategory &Category,
                                 cl::SubCommand &Command,
                                 cl::VersionPrinterTy PrintVersion) {
  cl::SetVersionPrinter(std::move(PrintVersion));
  auto &Options = cl::getRegisteredOptions(Command);
  SmallVector<StringRef> Foreign;
  for (auto &[Name, Option] : Options) {
    if (Name == "help" || Name == "version") {
      Option->Categories = {&Category};
      Option->setDescription(Name == "help" ? "Print this list"
                                            : "Print the version");
    } else if (!llvm::is_contained(Option->Categories, &Category)) {
      Foreign.push_back(Name);
    }
  }
  for (StringRef Name : Foreign)
    Options.erase(Name);
  // LLVM's own -h would also answer to any unknown flag that starts with "h".
  Options["h"] = Options.lookup("help");
}
