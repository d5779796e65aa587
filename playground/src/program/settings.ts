// Small preferences. The page works without them where storage is forbidden.

/** The `tab` scope survives a reload, and the `browser` scope is shared by all tabs. */
export function setting(name: string, scope: "tab" | "browser") {
  const key = `goscript.${name}`
  const storage = () => (scope === "tab" ? sessionStorage : localStorage)
  return {
    get(): string | undefined {
      try {
        return storage().getItem(key) ?? undefined
      } catch {
        return undefined
      }
    },
    set(value: string): void {
      try {
        storage().setItem(key, value)
      } catch {}
    },
  }
}
