//===- Comments.cpp - The text of comments, and directives ----------------===//

#include "goscript/AST/Comments.h"
#include "llvm/ADT/StringExtras.h"

namespace goscript::ast {

bool isDirective(StringRef Body) {
  auto IsWordChar = [](char C) {
    return (C >= 'a' && C <= 'z') || (C >= '0' && C <= '9');
  };
  size_t Colon = 0;
  while (Colon != Body.size() && IsWordChar(Body[Colon]))
    ++Colon;
  return Colon && Colon + 1 < Body.size() && Body[Colon] == ':' &&
         IsWordChar(Body[Colon + 1]);
}

const Directive *findDirective(ArrayRef<Directive> Directives, StringRef Name) {
  for (const Directive &D : Directives)
    if (D.Name == Name)
      return &D;
  return nullptr;
}

/// Appends the lines of a general comment, less their common indentation.
static void splitGeneralComment(StringRef Body,
                                SmallVectorImpl<StringRef> &Lines) {
  SmallVector<StringRef> Parts;
  Body.trim(" \t").split(Parts, '\n');
  size_t Indent = StringRef::npos;
  for (StringRef Part : llvm::drop_begin(Parts))
    Indent = std::min(Indent, Part.find_first_not_of(" \t\r"));
  Lines.push_back(Parts.front());
  for (StringRef Part : llvm::drop_begin(Parts))
    Lines.push_back(Part.substr(Indent));
}

std::string Comments::getText() const {
  SmallVector<StringRef> Lines;
  for (StringRef Rest = Raw; !Rest.empty();) {
    bool IsLineComment = Rest.starts_with("//");
    Rest = Rest.substr(2);
    StringRef Body = Rest.take_front(Rest.find(IsLineComment ? "\n" : "*/"));
    Rest = Rest.substr(Body.size() + (IsLineComment ? 0 : 2));

    if (Body.starts_with("line ") && Body.contains(':')) {
      // A line directive.
    } else if (!IsLineComment) {
      splitGeneralComment(Body, Lines);
    } else if (!isDirective(Body)) {
      Body.consume_front(" ");
      Lines.push_back(Body);
    }

    StringRef Gap = Rest.take_front(Rest.find('/'));
    if (Gap.count('\n') > 1)
      Lines.push_back("");
    Rest = Rest.substr(Gap.size());
  }

  std::string Text;
  bool AfterBlank = false;
  for (StringRef Line : Lines) {
    Line = Line.rtrim();
    if (!Line.empty() && !Text.empty())
      Text += AfterBlank ? "\n\n" : "\n";
    llvm::copy_if(Line, std::back_inserter(Text),
                  [](char C) { return C != '\r'; });
    AfterBlank = Line.empty();
  }
  return Text;
}

} // namespace goscript::ast
