// Sends the user's work to the server whenever it changes, and hands each event to its panel.

import { byId, el } from "./lib/dom.js";
import { Channel, changeDetector } from "./lib/server.js";
import * as store from "./lib/store.js";
import * as answer from "./panels/answer.js";
import * as editor from "./panels/editor.js";
import * as graph from "./panels/graph.js";
import * as menus from "./panels/menus.js";
import * as model from "./panels/model.js";
import * as nextSteps from "./panels/next-steps.js";
import * as progress from "./panels/progress.js";
import * as question from "./panels/question.js";
import * as readings from "./panels/readings.js";
import * as switches from "./panels/switches.js";
import * as table from "./panels/table.js";

// Each keystroke is read at once, but a search waits this many milliseconds for the next one.
const PAUSE = { statements: 120, table: 500 };

const fetched = async (path) => (await fetch(path)).json();
const [setup, examples] = await Promise.all(["setup", "static/examples.json"].map(fetched));
const [reading, answering] = [new Channel(), new Channel()];
const [textChanged, premiseChanged, workChanged] = Array.from({ length: 3 }, changeDetector);

function update(isTyping) {
  const [mode, work] = [store.mode(), store.work()];
  document.body.dataset.mode = mode;
  for (const tab of byId("modes").children) tab.ariaPressed = tab.value === mode;
  editor.showText(work.text);
  question.showText(work.question);
  switches.show();
  table.show();
  read();
  if (premiseChanged({ ...work, question: null })) graph.clear();
  if (workChanged(mode, work)) search(isTyping ? PAUSE[mode] : 0);
}

function read() {
  const { text, off, closed } = store.work();
  const premise = { text, off, closed, columns: table.columnNames() };
  if (!textChanged(premise)) return;
  readings.expire();
  reading.send("read", premise, {
    reading: (found) => {
      readings.show(found.sentences);
      question.showReading(found);
      switches.show(found);
      if (found.sentences.some(({ taken, doubt }) => taken === "in_doubt" && !doubt)) {
        reading.send("doubts", premise, { reading: ({ sentences }) => readings.show(sentences) }, PAUSE.statements);
      }
    },
    failure: () => {
      readings.show([]); // The answer says what is wrong.
      textChanged.forget();
    },
  });
}

function search(delay) {
  const work = { ...store.work(), columns: table.columnNames() };
  const again = () => {
    table.show();
    read();
    search(0);
  };
  answering.cancel();
  progress.stop();
  answer.clear();
  readings.mark();
  graph.unmark();
  model.clear();
  menus.offerExport(null);
  if (store.mode() === "table" ? !work.table : !work.text.trim()) return welcome();

  progress.start(() => answering.cancel(), again);
  answering.send("answer", work, {
    progress: progress.show,
    check: answer.showCheck,
    verdict: (event) => {
      answer.showVerdict(event);
      question.showAsked(event.asked);
      menus.offerExport(work);
      if (event.is_claim && !work.table) model.offer(work);
    },
    why: answer.showWhy,
    grounds: readings.mark,
    graph: graph.show,
    causes: answer.showCauses,
    pair: answer.showPair,
    more_pairs: answer.showMorePairs,
    doubts: answer.showDoubts,
    unclear_question: answer.showUnclearQuestion,
    clash: answer.showClash,
    settling: nextSteps.showSettling,
    ways_out: nextSteps.showWaysOut,
    failure: (event) => answer.showFailure(event, again),
    end: () => {
      progress.stop();
      answer.finish();
      graph.showRemark("The graph will be drawn here, once there is an answer.");
    },
  }, delay);
}

function welcome() {
  answer.finish();
  graph.showRemark("The graph will be drawn here.");
  answer.showHint("What causes what?",
    el("p", "Say what is correlated and what is not, or bring a table. Or start from an example:"),
    el("div.examples", menus.exampleButtons(examples)));
}

for (const tab of byId("modes").children) tab.onclick = () => store.act({}, tab.value);
menus.showExamples(examples);
model.setUp(setup);
table.setUp(setup, read);
store.watch(update);
