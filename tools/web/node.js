// Runs before goscript.cjs, the command line as WebAssembly.

// Emscripten makes up an environment, but Go's settings must be the user's.
Module["preRun"] = () => Object.assign(ENV, process.env)

process.on("uncaughtException", (error) => {
  const overflow = error instanceof RangeError && /call stack/.test(error.message)
  const message = overflow ? "the code is nested too deeply for the WebAssembly build" : `internal error: ${error}`
  console.error(`goscript: error: ${message}`)
  process.exit(1)
})
