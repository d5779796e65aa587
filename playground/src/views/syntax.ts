// Colouring for the listings.

import { StreamLanguage } from "@codemirror/language"
import { typescript } from "@codemirror/legacy-modes/mode/javascript"
import { type Rule, simpleMode } from "@codemirror/legacy-modes/mode/simple-mode"
import { tags } from "@lezer/highlight"

const tokenTable = { callee: tags.function(tags.variableName) }

function fromRules(...start: Rule[]) {
  return StreamLanguage.define({ ...simpleMode({ start }), tokenTable })
}

const quoted = /"(?:\\.|[^"\\])*"/
const symbol = { regex: /@(?:"(?:\\.|[^"\\])*"|[^\s(),]+)/, token: "callee" }
const literals = [
  { regex: quoted, token: "string" },
  { regex: /-?\d[\w.]*/, token: "number" },
  { regex: /[%^]?[~\w.]+/ },
]

/** Adds the colour of functions, to match the Go beside it. */
export const typeScriptSyntax = StreamLanguage.define({
  ...typescript,
  tokenTable,
  token(stream, state) {
    const token = typescript.token(stream, state)
    return stream.peek() === "(" && /variable|property|def/.test(token ?? "") ? "callee" : token
  },
})

export const gsirSyntax = fromRules(
  { regex: /\/\/.*|#(?:"[^"]*")?[-:\d]+/, token: "comment" },
  { regex: /(\()([a-z][\w.-]*)/, token: ["bracket", "keyword"] },
  { regex: /\$(?:"[^"]*"|[^\s()]+)/, token: "typeName" },
  { regex: /:[a-z-]+/, token: "atom" },
  symbol,
  ...literals,
)

export const bytecodeSyntax = fromRules(
  { regex: /(func )(.*)( \(frame.*)/, sol: true, token: ["keyword", "callee", "comment"] },
  { regex: /(\s*\d+\s+)(\S+)/, sol: true, token: ["comment", "keyword"] },
  { regex: /;.*/, token: "comment" },
  symbol,
  ...literals,
)

export const reportSyntax = fromRules(
  { regex: /[^\s:]+(?=: )/, sol: true, token: "callee" },
  { regex: /\s+\w+:(?= )/, sol: true, token: "keyword" },
  { regex: /\S+\.go:[\d:]+|->/, token: "comment" },
  ...literals,
)
