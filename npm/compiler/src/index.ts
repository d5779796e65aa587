// @goscript/compiler. See docs/npm.md.

export { type BuildOptions, type CompiledPackage, type CompileOptions, type CompileResult, compile } from "./compile.ts"
export { type Diagnostic, formatDiagnostic } from "./diagnostics.ts"
