// Each sentence's reading, as a note in the margin beside it, with a switch to do without it.

import { byId, el, fill, plural } from "../lib/dom.js";
import * as store from "../lib/store.js";
import { overlap } from "../lib/text.js";
import * as editor from "./editor.js";

const list = byId("readings");
const ties = byId("ties");
const REMARKS = {
  in_doubt: "In doubt…",
  set_aside: "Set aside: it has no bearing.",
  waiting: "Waits for the sentence that it points back to.",
  question: "The question.",
  off: "Switched off.",
};

let rows = []; // each sentence, with its `note` in the margin and its `words` in the editor
let grounds = {};

new ResizeObserver(align).observe(byId("premise"));
editor.onCaretMove(showCaret);

/** The notes are of an older text. They do nothing now, and vanish unless new ones come at once. */
export function expire() {
  list.ariaBusy = "true";
}

export function show(sentences) {
  const characters = [...store.work().text];
  const words = editor.showSentences(sentences);
  // Rewrites come only when the typing pauses. Until then, an unchanged sentence keeps its own.
  const earlier = new Map(rows.map((row) => [row.typed, row.doubt]));
  rows = sentences.map((sentence, index) => {
    const typed = characters.slice(...sentence.span).join("");
    const doubt = sentence.taken === "in_doubt" ? (sentence.doubt ?? earlier.get(typed)) : null;
    return { ...sentence, typed, doubt, words: words[index], note: note({ ...sentence, doubt }, typed, index) };
  });
  for (const row of rows) {
    row.note.onpointerenter = () => highlight("current", (other) => other === row);
    row.note.onpointerleave = showCaret;
  }
  fill(list, rows.map((row) => row.note));
  list.ariaBusy = "false";
  mark(grounds);
  showCaret();
  align();
}

/** Marks the sentences that force the verdict, or that clash, in the colour of that `tone`. */
export function mark({ spans = [], completeness = false, tone = "" } = {}) {
  grounds = { spans, completeness, tone };
  byId("desk").dataset.tone = tone;
  highlight("decisive", (row) => (completeness && row.closes) || spans.some((span) => overlap(span, row.span)));
}

function highlight(name, applies) {
  for (const row of rows) {
    for (const element of [row.note, row.words]) element.classList.toggle(name, applies(row));
  }
}

function showCaret() {
  const caret = editor.hasFocus() ? editor.caret() : -1;
  highlight("current", ({ span: [start, end] }) => start <= caret && caret <= end);
}

function note(sentence, typed, index) {
  const { taken, doubt, read_as, names, more } = sentence;
  return el(`li.reading.${taken}`,
    el("div.said",
      el("q", typed),
      read_as.map((line) => el("p", withNames(line, names))),
      more > 0 && el("p.muted", `and ${plural(more, "more statement")}`),
      doubt ? askBack(doubt, sentence.span, index) : !read_as.length && el("p.muted", REMARKS[taken] ?? "It states nothing."),
    ),
    taken !== "question" && onOff(sentence, typed, index),
  );
}

function askBack({ reason, rewrites, advice, may_leave_out }, span, index) {
  const choice = (selector, label, action) =>
    el(selector, { key: `sentence ${index}`, onclick: ifCurrent(action) }, label);
  return [
    el("p", reason),
    rewrites.length > 0 && el("p.muted", "Did you mean:"),
    rewrites.map((words) => choice("button.rewrite", words, () => store.replace(span, words))),
    advice && el("details", el("summary", "Wordings that work"), advice),
    !may_leave_out && el("p.muted", "Without it, the rest would say something else."),
    choice("button.link", "Retype it", () => editor.select(span)),
  ];
}

function onOff({ span, taken }, typed, index) {
  const flip = () => {
    const others = store.work().off.filter((each) => !overlap(each, span));
    store.act({ off: taken === "off" ? others : [...others, span] });
  };
  return el("input.switch", {
    type: "checkbox", role: "switch", checked: taken !== "off", key: `sentence ${index}`,
    ariaLabel: `Use: ${typed.slice(0, 200)}`, title: "Use this sentence", onclick: ifCurrent(flip),
  });
}

const ifCurrent = (action) => (event) => (list.ariaBusy === "true" ? event.preventDefault() : action());

/** The line, with each variable's name in bold. */
function withNames(line, names) {
  if (!names.length) return line;
  const longestFirst = names.toSorted((one, other) => other.length - one.length);
  const anyName = longestFirst.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
  const parts = line.split(new RegExp(`(?<![\\p{L}\\p{N}])(${anyName})(?![\\p{L}\\p{N}])`, "u"));
  return parts.map((part, index) => (index % 2 ? el("b", part) : part));
}

/** Sets each note level with its sentence, or as near as those above allow, and ties the two. */
function align() {
  if (list.ariaBusy === "true") return;
  const origin = list.getBoundingClientRect().top;
  const line = parseFloat(getComputedStyle(byId("premise")).lineHeight);
  let bottom = 0;
  const places = rows.map(({ words, note }) => {
    const first = words.getClientRects()[0];
    const wanted = first ? (first.top + first.bottom - line) / 2 - origin : bottom;
    const gap = Math.max(0, wanted - bottom);
    const top = bottom + gap;
    bottom = top + note.getBoundingClientRect().height;
    return { note, gap, from: wanted + line / 2, to: top + line / 2 };
  });
  for (const { note, gap } of places) note.style.setProperty("--gap", `${gap}px`);
  ties.setAttribute("d", places.map(({ from, to }) => `M0 ${from}C10 ${from} 10 ${to} 20 ${to}`).join(""));
}
