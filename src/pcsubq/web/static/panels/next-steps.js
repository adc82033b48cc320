// What the user can do next with a click: add an outcome that would settle it, or leave a clash.

import { el } from "../lib/dom.js";
import * as store from "../lib/store.js";
import { WORDS, add } from "./answer.js";

const AT_FIRST = { Test: 2, Experiment: 1, Knowledge: 1 }; // how many of each kind are not folded away

const badge = (verdict, open = "Not settled") =>
  verdict && el(`span.badge.${verdict}`, verdict === "sometimes" ? open : WORDS[verdict]);

export function showSettling({ summary, kinds }) {
  const [shown, folded] = [[], []];
  for (const [kind, studies] of Object.entries(kinds)) {
    studies.forEach((study, index) => (index < AT_FIRST[kind] ? shown : folded).push(studyOf(kind, study)));
  }
  add(["What would settle it", shown.length > 0 && el("small", "Click an outcome to add it")],
    el("p.summary", summary),
    el("ul.studies", shown),
    folded.length > 0 && el("details.more", el("summary", `${folded.length} more`), el("ul.studies", folded)),
  );
}

function studyOf(kind, { what, outcomes }) {
  return el("li", el("span.what", el("span.muted", `${kind}: `), what), el("span.outcomes", outcomes.map(outcomeOf)));
}

function outcomeOf({ label, sentence, verdict, hidden_causes, addition }) {
  const [place, words] = addition ?? [];
  const isSwitch = hidden_causes === false;
  const onclick = () => (isSwitch ? store.act({ hidden_causes }) : store.replace([place, place], words));
  return el("button.outcome", { onclick, disabled: !isSwitch && !words, title: sentence },
    el("span.visually-hidden", `Add “${sentence}” `), `if ${label} `, badge(verdict, "Still open"));
}

export function showWaysOut({ ways, are_all, shared_verdict, hidden_causes_would_fit }) {
  const allowing = hidden_causes_would_fit && el("li",
    el("button.way", { onclick: () => store.act({ hidden_causes: true }) }, "Allow hidden causes, which would explain it"));
  if (!ways.length && !allowing) return;
  add(["Ways out", el("small", "Click one to take it")],
    shared_verdict && ways.length > 1 && el("p.summary", `Every way out gives the same answer: ${WORDS[shared_verdict].toLowerCase()}.`),
    !are_all && ways.length > 0 && el("p.summary", "These are the smallest that were found; there may be more."),
    el("ul.ways", ways.map(wayOf), allowing),
  );
}

function wayOf({ sentences, spans, verdict }) {
  const onclick = () => store.act({ off: [...store.work().off, ...spans] });
  const quoted = sentences.map((sentence, index) => el("span", el("span.muted", index ? "and " : "Drop "), el("q", sentence)));
  return el("li", el("button.way", { onclick, disabled: spans.length < sentences.length }, el("span", quoted), badge(verdict)));
}
