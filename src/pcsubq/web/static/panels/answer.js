// The answer, which is built up as its parts arrive, or else what stands in its way.

import { byId, el, figures, fill, indented, plural } from "../lib/dom.js";
import * as store from "../lib/store.js";
import * as question from "./question.js";

export const WORDS = { always: "Yes", sometimes: "Not settled", never: "No" };

const [frame, headline, body] = ["answer", "headline", "answer-body"].map(byId);
let last = {}; // the last verdict, and the question that it was on

/** Takes away the answer to a text that has changed. Its space stays, so that the page does not jump. */
export function clear() {
  frame.style.minHeight = `${frame.offsetHeight}px`;
  fill(headline);
  fill(body);
}

export function finish() {
  frame.style.minHeight = "";
}

export const add = (title, ...children) => body.appendChild(el("section", title && el("h3", title), ...children));

export function showHint(title, ...words) {
  fill(headline, el("div.placeholder", el("p.lead", title), ...words));
}

export function showVerdict({ verdict, summary, if_right, notes, asked }) {
  const [claim, ...remarks] = summary.replace(`${WORDS[verdict]}: `, "").split(/(?<=\.) (?=[A-Z\d])/);
  const was = last.question === store.work().question && last.verdict !== verdict && WORDS[last.verdict];
  last = { question: store.work().question, verdict };
  if (if_right && !asked) return;
  headline.append(el(`div.verdict.${verdict ?? "info"}`,
    if_right && el("p.eyebrow", "If your graph is right"),
    verdict && el("p.word", el("b", WORDS[verdict]), was && el("span.was", `before: ${was}`)),
    el("p.claim", claim),
    remarks.length > 0 && el("p.remarks", remarks.join(" ")),
  ));
  const onclick = () => question.askAbout(asked.a, asked.b, "adjustment");
  const adjusting = asked?.kind === "cause" && verdict !== "never" && el("button.link", { onclick }, "What should I adjust for?");
  add(null, el("p.notes", `${notes.join(" ")} `, adjusting));
}

export function showCheck({ summary, lines, is_rejected }) {
  headline.append(el(`div.verdict.${is_rejected ? "bad" : "good"}`, el("p.claim", summary), indented(lines)));
}

export function showWhy({ title, lines, pictures }) {
  if (lines.length || pictures.length) add(title, indented(lines), figures(pictures));
}

export function showCauses({ causes }) {
  const row = ({ a, b, support }) => el("li",
    el("button.way", { onclick: () => question.askAbout(a, b, "cause") }, `${a} causes ${b}.`, el("span.badge.good", support)));
  add("Causes, with their support", causes.length ? el("ul", causes.map(row)) : el("p.summary", "None is settled."));
}

export function showPair({ a, b, follows }) {
  const list = byId("pairs") ?? add("What follows for each pair", el("ul", { id: "pairs" })).lastChild;
  const onclick = () => question.askAbout(a, b);
  list.append(el("li", el("button.row", { onclick }, el("b", `${a} and ${b}`), el("span.muted", follows))));
}

export function showMorePairs() {
  byId("pairs").after(el("p.note", "There are more pairs. Ask about one, or export the answer to get them all."));
}

export function showDoubts({ count }) {
  const onclick = () => document.querySelector(".reading.in_doubt button")?.focus();
  showHint(`${plural(count, "sentence")} ${count === 1 ? "is" : "are"} in doubt`,
    el("p", "pcsubq does not guess where it is unsure. Take a rewrite, retype the sentence, or switch it off."),
    el("button", { onclick }, count === 1 ? "Go to it" : "Go to the first"));
}

export function showUnclearQuestion({ doubt: { reason, rewrites } }) {
  headline.append(el("div.verdict.doubt",
    el("p.claim", "The question is in doubt."),
    el("p.remarks", reason),
    rewrites.length > 0 && el("p.remarks", "Did you mean:"),
    rewrites.map((words) => el("button.rewrite", { onclick: () => question.ask(words) }, words)),
  ));
}

export function showClash({ lines }) {
  fill(headline, el("div.verdict.bad", el("p.word", el("b", "A clash")), indented(lines.slice(0, -1))));
  add(null, el("p.notes", lines.at(-1))); // the assumptions
}

export function showFailure({ message, may_retry }, retry) {
  headline.append(el("div.notice.bad", indented(message.split("\n")), may_retry && el("button", { onclick: retry }, "Try again")));
}
