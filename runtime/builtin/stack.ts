// Call stacks, read from the host's stack traces.

/**
 * The stack of a waiting goroutine, which never runs again. It is made to wait
 * on a callback of ours, in which the host's trace lists the async callers.
 */
export function waitingStack(resume: (result: unknown) => void): Promise<string> {
  return new Promise((report) => {
    const inspect = () => {
      const lines = (new Error().stack ?? "").split("\n").filter((line) => line.includes("at async "))
      report(lines.map((line) => line.trim().slice("at async ".length) + "\n").join(""))
      return new Promise(() => {})
    }
    resume(Promise.resolve().then().then(inspect))
  })
}
