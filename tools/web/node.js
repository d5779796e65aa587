// An Emscripten library that fits goscript.cjs, the command line as WebAssembly, to Node.

addToLibrary({
  $setUpNode__deps: ["$ENV"],
  $setUpNode__postset: "setUpNode()",
  $setUpNode: () => {
    // Emscripten makes up an environment, but Go's settings must be the user's.
    Object.assign(ENV, process.env)
    process.on("uncaughtException", (error) => {
      const overflow = error instanceof RangeError && /call stack/.test(error.message)
      const message = overflow ? "the code is nested too deeply for the WebAssembly build" : `internal error: ${error}`
      console.error(`goscript: error: ${message}`)
      process.exit(1)
    })
  },

  goscriptSleep: (milliseconds) => {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds)
  },
})

extraLibraryFuncs.push("$setUpNode")
