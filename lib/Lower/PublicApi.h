//===- PublicApi.h - Makes roots of what a library exports ----------------===//

#ifndef GOSCRIPT_LIB_LOWER_PUBLICAPI_H
#define GOSCRIPT_LIB_LOWER_PUBLICAPI_H

namespace goscript::lowering {

class Program;

/// Fills ir::Module::Api with the exports of each requested library, and with
/// the types and methods that their signatures lead to.
void lowerPublicApi(Program &P);

} // namespace goscript::lowering

#endif // GOSCRIPT_LIB_LOWER_PUBLICAPI_H
