//===- SourceLoc.h - A position in the compiler's input -------------------===//

#ifndef GOSCRIPT_BASIC_SOURCELOC_H
#define GOSCRIPT_BASIC_SOURCELOC_H

#include <compare>
#include <cstdint>

namespace goscript {

/// An offset into the concatenation of all files in a SourceManager. Within one
/// file, locations compare in source order. The default value is "nowhere".
class SourceLoc {
public:
  constexpr SourceLoc() = default;
  constexpr explicit SourceLoc(uint32_t Raw) : Raw(Raw) {}

  constexpr bool isValid() const { return Raw != 0; }
  constexpr explicit operator bool() const { return isValid(); }
  constexpr uint32_t getRaw() const { return Raw; }
  constexpr SourceLoc advance(int32_t Bytes) const {
    return SourceLoc(Raw + Bytes);
  }

  constexpr auto operator<=>(const SourceLoc &) const = default;

private:
  uint32_t Raw = 0;
};

} // namespace goscript

#endif
