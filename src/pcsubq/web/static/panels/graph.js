// The graph that all those that fit agree on. Picking two of its variables asks about them.

import { byId, el, fill, svgOf } from "../lib/dom.js";
import * as store from "../lib/store.js";
import * as question from "./question.js";

const MOST_CHANGES = 6;
const SMALLEST_SCALE = 0.6; // A wider graph scrolls, so that its names can still be read.
const HINT = "Pick two variables to ask about them.";

const [canvas, hint, changes] = ["graph", "graph-hint", "graph-changes"].map(byId);
let picked = null;
let last = null; // the graph that was last drawn, with the text that it came from
let earlier = null; // the same from before a switch was flipped

canvas.onclick = ({ target }) => pick(target.closest(".node"));
canvas.onkeydown = (event) => {
  if (event.key === "Escape") pick(picked);
  if (event.key === "Enter" || event.key === " ") {
    event.preventDefault();
    pick(event.target.closest(".node"));
  }
};

/** The premise has changed. The empty space keeps its height, so that the page does not jump. */
export function clear() {
  canvas.style.minHeight = `${canvas.offsetHeight}px`;
  fill(canvas);
  fill(changes);
  hint.textContent = "";
  [picked, earlier] = [null, last];
}

/** The question has changed. The graph still stands, but what it marks of the old one does not. */
export function unmark() {
  canvas.classList.add("unmarked");
}

export function showRemark(remark) {
  if (canvas.firstChild) return;
  canvas.style.minHeight = "";
  fill(canvas, el("p.placeholder", remark));
}

export function show({ svg, remark, ancestral, edges, adjust_for }) {
  if (!svg) return showRemark(remark);
  const drawing = svgOf(svg);
  drawing.style.minWidth = `${drawing.getAttribute("width") * SMALLEST_SCALE}px`;
  for (const node of drawing.querySelectorAll(".node")) {
    node.dataset.key = node.dataset.name;
    node.classList.toggle("held", adjust_for?.includes(node.dataset.name) ?? false);
  }
  canvas.style.minHeight = "";
  canvas.classList.remove("unmarked");
  fill(canvas, drawing, adjust_for?.length > 0 && el("span.badge.good", "Adjust for the green ones"));
  [picked, hint.textContent] = [null, HINT];

  const { text, table } = store.work();
  last = { edges, source: JSON.stringify([text, table?.key, ancestral]) };
  if (earlier?.source === last.source) showChanges(earlier.edges, edges);
}

function showChanges(before, after) {
  const listed = (label, edges, others) => {
    const only = edges.filter((edge) => !others.includes(edge));
    const rest = only.length - MOST_CHANGES;
    return only.length > 0 && el("p", el("b", label),
      only.slice(0, MOST_CHANGES).map((edge) => el("span.badge", edge)), rest > 0 && `and ${rest} more`);
  };
  fill(changes, listed("Gained", after, before), listed("Lost", before, after));
}

function pick(node) {
  if (!node) return;
  const first = picked;
  first?.removeAttribute("aria-pressed");
  picked = first ? null : node;
  picked?.setAttribute("aria-pressed", "true");
  hint.textContent = picked ? `From ${picked.dataset.name} to what? Pick a second variable.` : HINT;
  if (first) question.askAbout(first.dataset.name, node.dataset.name);
}
