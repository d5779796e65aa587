import { Render } from "./markdown/markdown.go"

const editor = document.querySelector("textarea")!
const preview = document.querySelector("article")!

function update(): void {
  preview.innerHTML = Render(editor.value)
}

editor.addEventListener("input", update)
update()
