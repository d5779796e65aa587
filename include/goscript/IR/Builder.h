//===- Builder.h - Makes GSIR nodes at a current location -----------------===//

#ifndef GOSCRIPT_IR_BUILDER_H
#define GOSCRIPT_IR_BUILDER_H

#include "goscript/IR/Module.h"

namespace goscript::ir {

class Builder {
public:
  explicit Builder(Module &M)
      : M(M), VoidTy(M.Types.basic(TypeKind::Void)),
        BoolTy(M.Types.basic(TypeKind::Bool)),
        IntTy(M.Types.basic(TypeKind::Int)),
        StringTy(M.Types.basic(TypeKind::String)) {}

  Module &M;
  const Type *const VoidTy, *const BoolTy, *const IntTy, *const StringTy;
  SourceLoc Loc;

  Node *expr(Op Kind, const Type *Ty, ArrayRef<Node *> Ops = {}) {
    return M.makeNode(Kind, Ty, Loc, Ops);
  }
  Node *stmt(Op Kind, ArrayRef<Node *> Ops = {}) {
    return expr(Kind, VoidTy, Ops);
  }
  Node *none() { return stmt(Op::None); }
  Node *zero(const Type *Ty) { return expr(Op::Zero, Ty); }

  Node *constant(const Type *Ty, const Constant &Value);
  Node *integer(const Type *Ty, uint64_t Bits);
  Node *boolean(bool Value) { return integer(BoolTy, Value); }
  Node *string(StringRef Bytes);

  Node *local(Local *Var);
  Node *global(Global *Glob);
  Node *deref(Node *Pointer) {
    return expr(Op::Deref, Pointer->Ty->Elem, Pointer);
  }
  Node *field(Node *Struct, unsigned Index);
  /// `addr.of`. The address of `*p` is `p`, checked for nil.
  Node *addressOf(Node *Place);
  /// The value itself, or a copy if it is a borrowed aggregate.
  Node *owned(Node *Value);
  Node *negate(Node *Condition);
  Node *call(Function *Callee, ArrayRef<Node *> Args);
  /// Op::FuncRef, or Op::FuncLit for a nested function.
  Node *function(Function *F);

  Node *let(Local *Var, Node *Value);
  Node *def(Local *Var);
  Node *set(Node *Place, Node *Value) { return stmt(Op::Set, {Place, Value}); }
  Node *block(ArrayRef<Node *> Statements) {
    return stmt(Op::Block, Statements);
  }
  Node *ifThen(Node *Condition, Node *Then, Node *Else = nullptr) {
    return stmt(Op::If, {Condition, Then, Else ? Else : none()});
  }
  /// A statement whose payload is a label.
  Node *labelled(Op Kind, Label *Target, ArrayRef<Node *> Ops = {});
  Node *comment(StringRef Text);

  /// A deep copy of an expression that has no function literal in it.
  Node *clone(const Node *N);
};

} // namespace goscript::ir

#endif // GOSCRIPT_IR_BUILDER_H
