//===- Limits.h - Sizes past which input is refused -----------------------===//

#ifndef GOSCRIPT_BASIC_LIMITS_H
#define GOSCRIPT_BASIC_LIMITS_H

#include <cstdint>

namespace goscript::limits {

/// Bytes in one source file.
inline constexpr uint32_t MaxFileSize = 256u << 20;

/// Bytes in all source files of one compilation. The other half of the 32-bit
/// location space holds synthetic locations.
inline constexpr uint32_t MaxTotalSourceSize = 1u << 31;

/// Levels of brackets, blocks, prefix operators and types inside one another.
inline constexpr unsigned MaxNestingDepth = 1000;

/// Height of a syntax tree. Unlike nesting it counts the links of chains such
/// as `a + b + c`, `a.b().c()` and `else if`, which generated code makes long.
inline constexpr unsigned MaxTreeHeight = 20000;

/// The stack that a thread needs to recurse over a tree of that height.
inline constexpr unsigned StackSize = 256u << 20;

/// The largest line or column that a line directive may name.
inline constexpr unsigned MaxLineNumber = 1u << 30;

/// Characters in a number literal.
inline constexpr unsigned MaxNumberLength = 10000;

/// Bits in an untyped integer constant.
inline constexpr unsigned MaxConstantBits = 512;

/// Bytes in a string constant.
inline constexpr uint32_t MaxStringLength = 1u << 29;

/// Syntax errors in one file, after which the rest of it is not read.
inline constexpr unsigned MaxErrorsPerFile = 1000;

} // namespace goscript::limits

#endif
