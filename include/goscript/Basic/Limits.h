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
inline constexpr uint32_t MaxStringLength = 64u << 20;

/// Bytes in the string constants of one program, counted at each use.
inline constexpr uint32_t MaxTotalStringLength = 256u << 20;

/// Parts and levels of a type with its aliases and type arguments written out.
/// Sharing lets a few lines describe a type of any size.
inline constexpr unsigned MaxTypeParts = 100000, MaxTypeDepth = 1000;

/// Instances of generic types that one package leads to, and instances of
/// generic functions and types in one program.
inline constexpr unsigned MaxInstances = 200000;

/// Bytes in the names of those instances, with their type arguments.
inline constexpr uint32_t MaxInstanceNameLength = 64u << 20;

/// Steps in a chain of declarations that each need the next. Each level of an
/// expression or a type on the way is a step.
inline constexpr unsigned MaxDependencyDepth = 50000;

/// Errors in one compilation, after which no more are kept.
inline constexpr unsigned MaxErrors = 10000;

/// Syntax errors in one file, after which the rest of it is not read.
inline constexpr unsigned MaxErrorsPerFile = 1000;

} // namespace goscript::limits

#endif
