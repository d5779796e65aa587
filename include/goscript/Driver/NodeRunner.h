//===- NodeRunner.h - Runs compiled programs in Node ----------------------===//

#ifndef GOSCRIPT_DRIVER_NODERUNNER_H
#define GOSCRIPT_DRIVER_NODERUNNER_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace goscript {

struct ExitStatus {
  int Code = 0;
  /// The signal that ended the process, or 0.
  int Signal = 0;

  bool succeeded() const { return Code == 0 && Signal == 0; }
};

/// Owns a temporary folder, and starts Node processes. While it lives, a signal
/// that would end this process goes to them instead, so the folder is always
/// removed. There can be one runner at a time.
class NodeRunner {
public:
  using ProcessId = int;

  /// The most processes that can run at once.
  static constexpr unsigned MaxProcesses = 256;

  struct Launch {
    std::string Script;
    llvm::ArrayRef<std::string> Arguments;
    /// The working directory, if it is not ours.
    std::string Directory;
    /// A descriptor for both output streams; the input is then empty. Without
    /// one, the process shares our three streams.
    int Output = -1;
  };

  /// Makes the folder inside \p Parent, or else the system's temporary folder.
  /// Without Node, only startCopy works.
  static llvm::Expected<std::unique_ptr<NodeRunner>>
  create(llvm::StringRef Parent = "", bool NeedsNode = true);
  NodeRunner(const NodeRunner &) = delete;
  ~NodeRunner();

  llvm::StringRef folder() const { return Folder; }

  llvm::Expected<ProcessId> start(const Launch &Program);
  /// Starts Node at once, so that it gets ready while \p Write puts the module
  /// \p Entry in the folder. If that returns false, the process is killed.
  llvm::Expected<ProcessId> startWhile(llvm::StringRef Entry,
                                       llvm::ArrayRef<std::string> Arguments,
                                       llvm::function_ref<bool()> Write);
  /// Runs \p Main in a copy of this process, whose status is its result.
  /// \p Output is as in Launch.
  llvm::Expected<ProcessId> startCopy(int Output,
                                      llvm::function_ref<int()> Main);
  ExitStatus wait(ProcessId Process);

  /// The last signal that asked this process to end, or 0.
  int receivedSignal() const;

private:
  explicit NodeRunner(std::string Node);

  std::string Node;
  std::string Folder;
};

} // namespace goscript

#endif
