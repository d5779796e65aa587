//===- PublicApi.h - Makes roots of what a library exports ----------------===//

#ifndef GOSCRIPT_LIB_LOWER_PUBLICAPI_H
#define GOSCRIPT_LIB_LOWER_PUBLICAPI_H

#include "Declarations.h"

namespace goscript::lowering {

class Program;

/// Fills ir::Module::Api with the exports of each requested library, and with
/// the types and methods that their signatures lead to.
void lowerPublicApi(Program &P);

/// Adds to the API of the handwritten package \p Pkg what \p Sig leads to.
void exposeToHost(Program &P, const sema::Package *Pkg, const Type *Sig);

} // namespace goscript::lowering

#endif // GOSCRIPT_LIB_LOWER_PUBLICAPI_H
