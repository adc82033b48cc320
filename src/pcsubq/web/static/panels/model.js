// A model's way through the question. Only a click on the button ever calls the model.

import { byId, el, figures, fill, indented } from "../lib/dom.js";
import { Channel } from "../lib/server.js";

const TONES = { green: "good", yellow: "warn", red: "bad", "": "" };

const [card, steps, ending, status, button] =
  ["model", "model-steps", "model-ending", "model-status", "model-button"].map(byId);
const [following, stopping] = [new Channel(), new Channel()];
let name = null;
let work = null; // the question that the card is about
let isRunning = false;

export function setUp(setup) {
  name = setup.model;
  byId("model-name").textContent = name;
}

button.onclick = () => (isRunning ? stop() : follow("model/start"));

/** The question has changed, so a run on the old one is stopped. Back brings its steps back. */
export function clear() {
  if (isRunning) stop();
  following.cancel();
  [work, isRunning, card.hidden] = [null, false, true];
}

/** Offers the model this question, and shows any run that it has had already. */
export function offer(question) {
  if (!name) return;
  [work, card.hidden] = [question, false];
  follow("model/follow");
}

function stop() {
  stopping.send("model/stop", work, {});
}

function showState(running, label, remark = "") {
  [isRunning, button.textContent, status.textContent] = [running, label, remark];
  button.classList.toggle("primary", !running && !steps.firstChild);
  card.classList.toggle("running", running);
}

function follow(path) {
  fill(steps);
  fill(ending);
  const run = () => showState(true, "Stop", `Waiting for step ${steps.children.length + 1}`);
  const finish = (...parts) => {
    fill(ending, parts);
    showState(false, "Run it again");
  };
  if (path === "model/start") run();
  else showState(false, "Watch it work", "Each of its steps is graded against the exact one.");
  following.send(path, work, {
    started: run,
    resumed: run,
    paused: () => ending.firstChild || showState(false, "Go on", "Stopped. No reply is lost."),
    step: (step) => {
      steps.append(stepOf(step));
      if (isRunning) run();
    },
    conclusion: ({ sections, pictures }) => finish(el("div", sections.map(sectionOf)), figures(pictures)),
    failure: ({ message }) => finish(el("p.notice.bad", message)),
    end: () => (isRunning || button.textContent === "Go on") && showState(false, "Run it again", "Stopped."),
  });
}

function stepOf({ number, title, grade, tone, reasoning, answer, remarks }) {
  return el(`li.step.${TONES[tone]}`,
    el("div.head", el("span.eyebrow", `Step ${number}`), el("span.grade", grade.toLowerCase())),
    el("b", title),
    answer && el("pre", answer),
    remarks.map((remark) => el("p.difference", remark)),
    reasoning.trim() && el("details", el("summary", "Its reasoning"), el("pre", reasoning.trim())),
  );
}

const sectionOf = ({ title, lines, tone }) => el(`div.notice.${TONES[tone]}`, el("b", title), indented(lines));
