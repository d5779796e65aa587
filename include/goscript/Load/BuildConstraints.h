//===- BuildConstraints.h - Which files belong to a build -----------------===//

#ifndef GOSCRIPT_LOAD_BUILDCONSTRAINTS_H
#define GOSCRIPT_LOAD_BUILDCONSTRAINTS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringSet.h"
#include <optional>
#include <string>

namespace goscript {

/// The N of the bundled library's Go 1.N.
constexpr unsigned LibraryGoVersion = 26;

/// What the constraint lines at the top of a file say.
struct FileConstraint {
  bool Satisfied = true;
  /// The N of the oldest Go 1.N that the `//go:build` line allows, or 0.
  unsigned GoVersion = 0;
  /// The offset of the fault in a malformed or repeated `//go:build` line.
  std::optional<size_t> ErrorOffset;
};

/// The tags that hold for GOOS=js GOARCH=wasm, and the user's own.
class BuildTags {
public:
  explicit BuildTags(llvm::ArrayRef<std::string> UserTags = {},
                     unsigned GoVersion = LibraryGoVersion);

  bool has(llvm::StringRef Tag) const { return Tags.contains(Tag); }

  /// False for a hidden file, and one with another system's suffix.
  bool matchesFileName(llvm::StringRef Name) const;

  /// Evaluates the `//go:build` line of a file, or else its `// +build` lines.
  FileConstraint evaluate(llvm::StringRef Source) const;

private:
  bool matchesPlusBuild(llvm::StringRef Options) const;

  llvm::StringSet<> Tags;
};

} // namespace goscript

#endif
