// The two menus at the top: examples to start from, and files to export.

import { byId, el, fill } from "../lib/dom.js";
import { Channel } from "../lib/server.js";
import * as store from "../lib/store.js";

const exporting = new Channel();
const status = byId("export-status");
let exportable = null; // the work whose answer is on show

for (const menu of document.querySelectorAll("details.menu")) {
  const close = () => {
    menu.open = false;
    menu.firstElementChild.focus();
  };
  menu.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  menu.addEventListener("click", ({ target }) => target.closest("button") && close());
  for (const event of ["pointerdown", "focusin"]) {
    addEventListener(event, ({ target }) => menu.contains(target) || (menu.open = false));
  }
}

/** A button for each example. Back returns to the work that it replaced. */
export function exampleButtons(examples) {
  return examples.map(({ title, about, lines, ...work }) => {
    const onclick = () =>
      store.act({ ...store.BLANK, ...work, text: lines.join("\n") }, work.table ? "table" : "statements");
    return el("button.row", { onclick }, el("b", title), el("span.muted", about));
  });
}

export function showExamples(examples) {
  const clear = el("button.row", { onclick: () => store.act(store.BLANK) }, el("b", "A blank page"));
  fill(byId("examples"), exampleButtons(examples), clear);
}

const formats = document.querySelectorAll("[data-format]");
for (const button of formats) button.onclick = () => save(button.dataset.format);

/** `work` is what has an answer to export, or null. */
export function offerExport(work) {
  exportable = work;
  for (const button of formats) button.disabled = !work;
  if (!work) cancel();
}

function cancel() {
  exporting.cancel();
  fill(status);
}

function save(format) {
  fill(status, el("div", "Making the file", el("button", { onclick: cancel }, "Cancel")));
  exporting.send("export", { work: exportable, format }, {
    file: ({ name, base64 }) => {
      const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
      const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
      el("a", { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
      fill(status);
    },
    failure: ({ message }) => fill(status, el("div", message, el("button", { onclick: cancel }, "Close"))),
  });
}
