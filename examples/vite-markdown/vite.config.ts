import goscript from "@goscript/compiler/vite"
import { defineConfig } from "vite"

export default defineConfig({
  plugins: [goscript()],
  build: { sourcemap: true },
})
