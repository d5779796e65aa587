//===- ApiType.h - A type of the public API, in its two views -------------===//

#ifndef GOSCRIPT_LIB_EMITTS_API_APITYPE_H
#define GOSCRIPT_LIB_EMITTS_API_APITYPE_H

#include "goscript/IR/Module.h"

namespace goscript::emit {

/// Real is the type of the Go value. Shown has the same structure, but may have
/// a type parameter where Real has the interface that stands in for it.
struct ApiType {
  ApiType(const ir::Type *Real, const ir::Type *Shown = nullptr);

  const ir::Type *Real, *Shown;

  const ir::Type *operator->() const { return Real; }
  ApiType elem() const { return {Real->Elem, Shown->Elem}; }
  ApiType key() const { return {Real->Key, Shown->Key}; }
  ApiType field(size_t I) const {
    return {Real->Fields[I].Ty, Shown->Fields[I].Ty};
  }
  ApiType method(size_t I) const {
    return {Real->Methods[I]->Sig, Shown->Methods[I]->Sig};
  }

  bool isParameter() const;
  /// Whether it is the named type with this symbol, such as `time.Time`.
  bool is(StringRef Symbol) const {
    return Real->isNamed() && Real->Decl->Symbol == Symbol;
  }
  bool isBytes() const { return Real->Elem->is(ir::TypeKind::Uint8); }
  /// For an iterator, the one or two things that it yields. Otherwise nothing.
  SmallVector<ApiType, 2> yielded() const;
};

/// Whether it is a function that `range` takes, and that yields something.
bool isIterator(const ir::Type *T);

struct ApiSignature {
  /// Of a function type. Skip is 1 if Real has a receiver that Shown has not.
  explicit ApiSignature(ApiType Sig) : ApiSignature(Sig.Real, Sig.Shown, 0) {}
  ApiSignature(const ir::Type *Real, const ir::Type *Shown, size_t Skip);
  /// With the names of the function's parameters.
  explicit ApiSignature(const ir::ApiEntry &Entry);

  /// Takes Go's names, if there is one for each parameter.
  void nameParams(ArrayRef<StringRef> Names);

  struct Param {
    std::string Name;
    ApiType Ty;
  };
  SmallVector<Param, 4> Params;
  SmallVector<ApiType, 2> Results; ///< Less a final `error`.
  const ir::Type *Error = nullptr;
  bool Variadic = false;
};

} // namespace goscript::emit

#endif // GOSCRIPT_LIB_EMITTS_API_APITYPE_H
