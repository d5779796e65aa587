//===- Reader.cpp - Reads S-expressions -----------------------------------===//

#include "Reader.h"
#include "Syntax.h"
#include "goscript/Basic/DiagnosticsIR.h"
#include "goscript/Basic/Limits.h"

using namespace goscript;
using namespace goscript::ir;

Position Mark::resolve(Position Outer) const {
  if (Kind == Absent)
    return Outer;
  if (Kind == Nowhere || Kind == HasFile)
    return Pos;
  return {Outer.File, Kind == HasLine ? Pos.Line : Outer.Line, Pos.Column};
}

namespace {

class Reader {
public:
  Reader(const SourceFile &File, llvm::BumpPtrAllocator &Arena,
         DiagnosticEngine &Diags)
      : File(File), Arena(Arena), Diags(Diags), Rest(File.getText()) {}

  std::optional<ArrayRef<Form>> readAll() {
    while (skipSpace(), !Rest.empty())
      if (!read(0))
        return std::nullopt;
    return popFrom(0);
  }

private:
  /// A link of a chain in Go, such as `else if`, is a few lists in GSIR.
  static constexpr unsigned MaxDepth = 4 * limits::MaxTreeHeight;

  SourceLoc here() const {
    return File.getLoc(File.getText().size() - Rest.size());
  }

  template <typename T> bool fail(SourceLoc Loc, diag::ID Id, T Arg) {
    Diags.report(Loc, Id) << Arg;
    return false;
  }
  bool expected(StringRef What) {
    return fail(here(), diag::err_ir_expected, What);
  }

  StringRef takeWhile(bool (*Belongs)(unsigned char)) {
    size_t Length = 0;
    while (Length != Rest.size() && Belongs(Rest[Length]))
      ++Length;
    StringRef Taken = Rest.take_front(Length);
    Rest = Rest.drop_front(Length);
    return Taken;
  }

  void skipSpace() {
    while (takeWhile([](unsigned char C) { return llvm::isSpace(C); }),
           Rest.starts_with("//"))
      Rest = Rest.substr(Rest.find('\n'));
  }

  ArrayRef<Form> popFrom(size_t Start) {
    ArrayRef<Form> Items = ArrayRef(Stack).drop_front(Start).copy(Arena);
    Stack.truncate(Start);
    return Items;
  }

  void pushWord(StringRef Text) {
    Form &F = Stack.emplace_back();
    F.Loc = here();
    F.Text = Text;
  }

  /// Pushes one form.
  bool read(unsigned Depth) {
    if (Depth > MaxDepth)
      return fail(here(), diag::err_ir_limit, 1);
    Form F;
    F.Loc = here();
    size_t Start = Stack.size();
    if (Rest.consume_front("(")) {
      while (skipSpace(), !Rest.consume_front(")")) {
        if (Rest.empty())
          return fail(F.Loc, diag::err_ir_unclosed, 0);
        if (!read(Depth + 1))
          return false;
      }
    } else if (Rest.starts_with("*") || Rest.starts_with("[")) {
      if (!readTypePrefix() || !read(Depth + 1))
        return false;
    } else {
      return readAtom(Stack.emplace_back(F));
    }
    F.Kind = Form::List;
    F.Items = popFrom(Start);
    if (!F.Items.empty())
      F.Origin = F.Items[0].Origin;
    Stack.push_back(F);
    return true;
  }

  bool readTypePrefix() {
    if (Rest.consume_front("*")) {
      pushWord("ptr");
    } else if (Rest.consume_front("[]")) {
      pushWord("slice");
    } else {
      Rest = Rest.drop_front();
      pushWord("array");
      pushWord(takeWhile([](unsigned char C) { return llvm::isDigit(C); }));
      return Rest.consume_front("]") || expected("']'");
    }
    return true;
  }

  bool readAtom(Form &F) {
    if (!Rest.empty() && StringRef("%^@$:").contains(Rest[0])) {
      F.Kind = Form::Class(Rest[0]);
      Rest = Rest.drop_front();
    }
    if (Rest.starts_with("\"")) {
      if (F.Kind == Form::Word)
        F.Kind = Form::String;
      if (!readString(F.Text))
        return false;
    } else if (F.Text = takeWhile(isWordByte); F.Text.empty()) {
      return expected("a name, a literal or a list");
    }
    return !Rest.consume_front("#") || readMark(F.Origin) ||
           (!Diags.hasErrors() && expected("a location"));
  }

  bool readString(StringRef &Text) {
    SourceLoc Start = here();
    Rest = Rest.drop_front();
    SmallString<64> Bytes;
    while (true) {
      Bytes += takeWhile(
          [](unsigned char C) { return C != '"' && C != '\\' && C != '\n'; });
      if (Rest.consume_front("\""))
        break;
      if (!Rest.consume_front("\\"))
        return fail(Start, diag::err_ir_unclosed, 1);
      size_t Simple = Rest.empty() ? 4 : StringRef("nt\\\"").find(Rest[0]);
      uint8_t Byte;
      if (Simple < 4) {
        Bytes += "\n\t\\\""[Simple];
        Rest = Rest.drop_front();
      } else if (Rest.size() >= 3 && Rest[0] == 'x' &&
                 llvm::tryGetHexFromNibbles(Rest[1], Rest[2], Byte)) {
        Bytes += Byte;
        Rest = Rest.drop_front(3);
      } else {
        return expected("one of \\n, \\t, \\\\, \\\" and \\xHH");
      }
    }
    Text = Bytes.str().copy(Arena);
    return true;
  }

  bool readMark(Mark &M) {
    M.Kind = Mark::Nowhere;
    if (Rest.consume_front("-"))
      return true;
    M.Kind = Rest.starts_with("\"")  ? Mark::HasFile
             : Rest.starts_with(":") ? Mark::HasColumn
                                     : Mark::HasLine;
    if (M.Kind == Mark::HasFile &&
        !(readString(M.Pos.File) && Rest.consume_front(":")))
      return false;
    if (M.Kind != Mark::HasColumn && Rest.consumeInteger(10, M.Pos.Line))
      return false;
    return Rest.consume_front(":") && !Rest.consumeInteger(10, M.Pos.Column);
  }

  const SourceFile &File;
  llvm::BumpPtrAllocator &Arena;
  DiagnosticEngine &Diags;
  StringRef Rest;
  SmallVector<Form, 0> Stack; ///< The items of the lists that are open.
};

} // namespace

std::optional<ArrayRef<Form>> ir::readForms(const SourceFile &File,
                                            llvm::BumpPtrAllocator &Arena,
                                            DiagnosticEngine &Diags) {
  return Reader(File, Arena, Diags).readAll();
}
