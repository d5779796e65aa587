//===- Exposure.cpp - The types that code outside GSIR can reach ----------===//

#include "Exposure.h"
#include "Async/CallGraph.h"

using namespace goscript;
using namespace goscript::ir;

const Exposure &Exposure::of(Module &M, PassContext &Context) {
  if (!Context.Exposed) {
    async::CallGraph Flow(M);
    Context.Exposed = std::make_shared<Exposure>();
    for (const async::Boundary *Edge : {Flow.Reflection.get(), Flow.Host.get()})
      Context.Exposed->Types.insert(Edge->exposed().begin(),
                                    Edge->exposed().end());
  }
  return *Context.Exposed;
}
