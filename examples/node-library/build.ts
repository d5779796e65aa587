// Compiles the Go package into generated/.

import { compile, formatDiagnostic } from "@goscript/compiler"

const { ok, diagnostics } = await compile({ pkg: "./semver", output: "generated" })
for (const diagnostic of diagnostics) console.error(formatDiagnostic(diagnostic))
process.exitCode = ok ? 0 : 1
