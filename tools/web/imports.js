// The functions that Host.h declares, as an Emscripten library. `Module.host` is the Host of the adapter's instance.ts.

addToLibrary({
  $answer: null,

  goscriptHostAsk__deps: ["$answer"],
  goscriptHostAsk__sig: "dipp",
  goscriptHostAsk: (question, path, size) => {
    answer = Module["host"].ask(question, HEAPU8.subarray(path, path + size))
    return answer ? answer.length : -1
  },

  goscriptHostTake__deps: ["$answer"],
  goscriptHostTake__sig: "vp",
  goscriptHostTake: (into) => {
    HEAPU8.set(answer, into)
    answer = null
  },

  goscriptHostGive__sig: "vpppp",
  goscriptHostGive: (name, nameSize, data, dataSize) =>
    Module["host"].give(HEAPU8.subarray(name, name + nameSize), HEAPU8.subarray(data, data + dataSize)),
})
