// The question, typed or put together from two variables.

import { byId, el, fill } from "../lib/dom.js";
import { changeDetector } from "../lib/server.js";
import * as store from "../lib/store.js";

const KINDS = {
  cause: ["causes", (a, b) => `Does ${a} cause ${b}?`],
  direct_cause: ["directly causes", (a, b) => `Does ${a} directly cause ${b}?`],
  mediated: ["indirectly causes", (a, b) => `Does ${a} cause ${b} through a mediator?`],
  common_cause: ["shares a cause with", (a, b) => `Do ${a} and ${b} have a common cause?`],
  common_effect: ["shares an effect with", (a, b) => `Do ${a} and ${b} have a common effect?`],
  independence: ["is independent of", (a, b) => `Are ${a} and ${b} independent?`],
  adjustment: ["what to adjust for", (a, b) => `What should I adjust for to estimate the effect of ${a} on ${b}?`],
};

const NOTHING = { kind: "cause", a: "", b: "" };

const field = byId("question");
const [first, kind, second] = ["first", "kind", "second"].map(byId);
const namesChanged = changeDetector();
let written = new Map(); // each variable's name, as a sentence must spell it
let picked = NOTHING; // what the menus show
let pastedFrom = null; // where the premise ends, if a question was pasted with it

fill(kind, Object.entries(KINDS).map(([value, [label]]) => el("option", { value }, label)));
field.oninput = () => store.type({ question: field.value });
field.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
byId("picker").onchange = () => {
  picked = { kind: kind.value, a: first.value, b: second.value };
  askAbout(picked.a, picked.b);
};
byId("swap").onclick = () => askAbout(second.value, first.value);

export function showText(question) {
  if (field.value !== question) field.value = question;
  if (question !== field.parentElement.dataset.text && question !== wordsFor(picked)) showAsked(null);
  field.parentElement.dataset.text = question; // The style sheet sizes the field by this copy.
}

export function showReading({ variables, sentences }) {
  pastedFrom = sentences.at(-1)?.taken === "question" ? (sentences.at(-2)?.span[1] ?? 0) : null;
  if (!namesChanged(variables)) return;
  written = new Map(variables.map((each) => [each.name, each.written]));
  byId("picker").disabled = written.size < 2;
  for (const menu of [first, second]) {
    const options = [...written.keys()].map((value) => el("option", { value }, value));
    fill(menu, el("option", { value: "" }, "variable…"), options);
  }
  showAsked(picked);
}

/** Sets the menus to the question as it was read. */
export function showAsked(asked) {
  picked = asked?.kind in KINDS ? asked : NOTHING;
  [first.value, second.value] = [picked.a, picked.b].map((name) => (written.has(name) ? name : ""));
  kind.value = picked.kind;
}

export function askAbout(a, b, about = picked.kind) {
  if (a === b || !written.has(a) || !written.has(b)) return;
  showAsked({ kind: about, a, b });
  ask(wordsFor(picked));
}

const wordsFor = ({ kind, a, b }) => KINDS[kind][1](written.get(a), written.get(b));

/** Asks a question in place of the present one. One that was pasted leaves the premise. */
export function ask(question) {
  const { text } = store.work();
  store.act({ question, text: pastedFrom === null ? text : [...text].slice(0, pastedFrom).join("") });
}
