// An import with "?script" gives a module, bundled, as text. See vite.config.ts.

declare module "*?script" {
  const text: string
  export default text
}
