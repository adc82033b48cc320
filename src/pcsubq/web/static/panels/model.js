// A model's way through the question. Only a click on the button ever calls the model.

import { byId, el, figures, fill, indented } from "../lib/dom.js";
import { Channel } from "../lib/server.js";

const TONES = { green: "good", yellow: "warn", red: "bad", "": "" };
const STATES = {
  unasked: { label: "Watch it work", remark: "Each of its steps is graded against the exact one." },
  running: { label: "Stop", remark: "Waiting for step" },
  paused: { label: "Go on", remark: "Stopped. No reply is lost." },
  stopped: { label: "Run it again", remark: "Stopped." },
  finished: { label: "Run it again", remark: "" },
};

const [card, steps, ending, status, button] =
  ["model", "model-steps", "model-ending", "model-status", "model-button"].map(byId);
const [following, stopping] = [new Channel(), new Channel()];
let name = null;
let work = null; // the question that the card is about
let state = "unasked";

export function setUp(setup) {
  name = setup.model;
  byId("model-name").textContent = name;
}

button.onclick = () => (state === "running" ? stop() : follow("model/start", "running"));

/** The question has changed, so a run on the old one is stopped. Back brings its steps back. */
export function clear() {
  if (state === "running") stop();
  following.cancel();
  [work, state, card.hidden] = [null, "unasked", true];
}

/** Offers the model this question, and shows any run that it has had already. */
export function offer(question) {
  if (!name) return;
  [work, card.hidden] = [question, false];
  follow("model/follow", "unasked");
}

function stop() {
  stopping.send("model/stop", work, {});
}

function enter(next) {
  state = next;
  const { label, remark } = STATES[state];
  button.textContent = label;
  button.classList.toggle("primary", state === "unasked");
  status.textContent = state === "running" ? `${remark} ${steps.children.length + 1}` : remark;
  card.dataset.state = state;
}

function follow(path, from) {
  const finish = (...parts) => {
    fill(ending, parts);
    enter("finished");
  };
  fill(steps);
  fill(ending);
  enter(from);
  following.send(path, work, {
    started: () => state === "unasked" && enter("running"),
    paused: () => enter("paused"),
    resumed: () => enter("running"),
    step: (step) => {
      steps.append(stepOf(step));
      enter(state);
    },
    conclusion: ({ sections, pictures }) => finish(el("div", sections.map(sectionOf)), figures(pictures)),
    failure: ({ message }) => finish(el("p.notice.bad", message)),
    end: () => ["running", "paused"].includes(state) && enter("stopped"),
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
