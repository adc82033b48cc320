// The premise's text box. A text area can't colour its words, so its own are invisible, and a
// copy that lies exactly beneath it shows them with each sentence marked.

import { byId, el } from "../lib/dom.js";
import * as store from "../lib/store.js";
import { follower, lengthOf } from "../lib/text.js";

const area = byId("premise");
const copy = byId("premise-copy");
let shown = "";
let sentences = []; // each with its `span`, how it was `taken`, and its `element` in the copy

area.addEventListener("input", () => store.type(store.withText(area.value, caret())));

export const caret = () => lengthOf(area.value.slice(0, area.selectionEnd));

/** Shows a text at once. Sentences that the edit did not touch keep their marks meanwhile. */
export function showText(text) {
  if (text === shown) return;
  if (area.value !== text) area.value = text;
  byId("forms").hidden = text !== "";
  const follow = follower(shown, text);
  shown = text;
  showSentences(sentences.map((each) => ({ ...each, span: follow(each.span) })).filter((each) => each.span));
}

/** Marks the sentences, and returns the element of each. */
export function showSentences(found) {
  const characters = [...shown];
  const pieces = document.createDocumentFragment();
  let done = 0;
  const upTo = (end) => characters.slice(done, (done = Math.max(done, end))).join("");
  sentences = found.map(({ span, taken }) => {
    pieces.append(upTo(span[0]));
    return { span, taken, element: pieces.appendChild(el(`span.sentence.${taken}`, upTo(span[1]))) };
  });
  pieces.append(`${upTo(characters.length)}\n`); // A last, empty line must take room too.
  copy.replaceChildren(pieces);
  return sentences.map((each) => each.element);
}

/** Selects a sentence, for the user to type over. */
export function select(span) {
  const [start, end] = span.map((place) => [...shown].slice(0, place).join("").length);
  area.focus();
  area.setSelectionRange(start, end);
}

export function onCaretMove(listener) {
  document.addEventListener("selectionchange", listener);
  area.addEventListener("blur", listener);
}

export const hasFocus = () => document.activeElement === area;
