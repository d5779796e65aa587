// The compiler's messages.

export interface Diagnostic {
  severity: "error" | "warning" | "note"
  /** The message's stable name. */
  code: string
  message: string
  /** An absolute path. */
  file?: string
  /** Counted from 1. */
  line?: number
  /** Counted from 1, in bytes. */
  column?: number
  notes?: Diagnostic[]
}

/** A line of `file:line:column: error: text`, and one for each note. */
export function formatDiagnostic({ severity, message, file, line, column, notes = [] }: Diagnostic): string {
  const place = [file ?? "goscript", line, column].filter((part) => part !== undefined).join(":")
  return [`${place}: ${severity}: ${message}`, ...notes.map(formatDiagnostic)].join("\n")
}
