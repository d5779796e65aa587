//===- Embed.h - Resolves go:embed directives -----------------------------===//

#ifndef GOSCRIPT_LIB_LOAD_EMBED_H
#define GOSCRIPT_LIB_LOAD_EMBED_H

#include "FileTree.h"
#include "goscript/Load/Loader.h"

namespace goscript {

/// Reads the files that the directives of \p File name into its package.
void loadEmbeddings(LoadedPackage &Package, const ast::File &File,
                    FileTree &Tree, DiagnosticEngine &Diags);

} // namespace goscript

#endif
