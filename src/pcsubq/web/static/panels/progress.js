// The line that says that a search is on, and lets the user cancel it.

import { byId, el, fill } from "../lib/dom.js";

const line = byId("progress");
const PATIENCE = 350; // milliseconds; a quicker answer comes with no sign of a search
let label, bar, timer;

export function start(cancel, restart) {
  const onclick = () => {
    cancel();
    stop(el("span", "Cancelled."), el("button", { key: "search", onclick: restart }, "Search again"));
  };
  [label, bar] = [el("span", "Searching"), el("progress", { ariaLabel: "Progress" })];
  const button = el("button", { key: "search", onclick }, "Cancel");
  timer = setTimeout(() => fill(line, el("div", label, bar, button)), PATIENCE);
  byId("answer").ariaBusy = "true";
}

/** A stage with no `total` is of unknown length. */
export function show({ stage, done, total }) {
  label.textContent = stage;
  if (total && done < total) Object.assign(bar, { max: total, value: done });
  else bar.removeAttribute("value");
}

export function stop(...remark) {
  clearTimeout(timer);
  fill(line, remark.length > 0 && el("div", remark));
  byId("answer").ariaBusy = "false";
}
