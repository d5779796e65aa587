// The user's programs in the browser's storage. Each has a key of its own, so tabs do not overwrite each other.

import { type Program, toProgram } from "./program.ts"

const prefix = "goscript.draft."
const format = 1

export interface Draft extends Program {
  id: string
  /** When it was saved, in milliseconds. */
  saved: number
  /** Changes with each save, which shows a tab that another has written. */
  revision: string
}

export function loadDraft(id: string): Draft | undefined {
  try {
    const stored = JSON.parse(localStorage.getItem(prefix + id) ?? "null")
    const program = stored?.format === format ? toProgram(stored) : undefined
    return program && { ...program, id, saved: Number(stored.saved) || 0, revision: String(stored.revision) }
  } catch {
    return undefined
  }
}

/** Newest first. */
export function listDrafts(): Draft[] {
  try {
    const ids = Object.keys(localStorage).flatMap((key) => (key.startsWith(prefix) ? key.slice(prefix.length) : []))
    return ids.flatMap((id) => loadDraft(id) ?? []).sort((a, b) => b.saved - a.saved)
  } catch {
    return []
  }
}

/**
 * Replaces `base`, the draft that was edited. If there is none, or another tab has changed it since, this makes a
 * new draft. It throws when storage is full or forbidden.
 */
export function saveDraft({ title, files, run }: Program, base?: Draft): Draft {
  const id = base !== undefined && loadDraft(base.id)?.revision === base.revision ? base.id : randomName()
  const fields = { title, files, run, saved: Date.now(), revision: randomName() }
  localStorage.setItem(prefix + id, JSON.stringify({ format, ...fields }))
  return { id, ...fields }
}

export function deleteDraft(id: string): void {
  localStorage.removeItem(prefix + id)
}

function randomName(): string {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36)
}
