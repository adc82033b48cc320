// The trace browser. Text from datasets and models enters the page only as text nodes.
"use strict";

const ROWS_AT_A_TIME = 100;
const $ = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];

/** An element from "tag.class.class" and its children. Children that are false are left out. */
function make(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  element.append(...children.flat().filter(Boolean));
  return element;
}

async function unpack(holder) {
  const letters = atob(holder.dataset.packed);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

// One trace

const words = (name) => name.replaceAll("_", " ");

const LAPSES = {
  form: "its reply had no answer that could be read in full",
  loop: "its reply went round a loop",
  default_limit: "its reply passed the default length",
};

const FLIPS = {
  flips: "Hidden causes: flips to 0",
  stays_1: "Hidden causes: stays 1",
  stays_0: "Hidden causes: stays 0",
  no_dag: "Hidden causes: no DAG fits",
};

function resultTag(row) {
  if (row.status === "needs_calls") return make("span.tag.form", "needs new calls");
  if (row.prediction === null) return make("span.tag.form", words(row.status));
  if (row.wrong) return make("span.tag.bad", "wrong");
  const labelled = (row.corrected_label ?? row.label) !== null;
  return labelled ? make("span.tag.good", "right") : make("span.tag", "ungraded");
}

function gradeTag(grade, yes, no) {
  return grade !== null && make(grade ? "span.tag.good" : "span.tag.bad", grade ? yes : no);
}

function difference(name, items) {
  return items.length > 0 && make("p.difference", `${name}: ${items.join(", ")}`);
}

/** How an answer differs from what follows or, if it does follow, from the truth. */
function mistakes(step, answer) {
  const whollyOther = step.extra.length === 1 && step.extra[0] === answer;
  if (whollyOther && step.missing.length > 0)
    return difference(step.follows === false ? "Should be" : "The truth is", step.missing);
  return [difference("Missing", step.missing), difference("Extra", step.extra)];
}

/** Partial credit, against what the answer's Missing and Extra go by. */
function credit(step) {
  const slipped = step.follows === false;
  const { shared, given, wanted } = (slipped ? step.follows_items : step.correct_items) ?? {};
  const isWhole = shared === given && shared === wanted;
  if (isWhole || (given === 1 && wanted === 1)) return false;
  const against = slipped ? "what follows from the input" : "the truth";
  return make("p.remark", `Precision ${shared}/${given} and recall ${shared}/${wanted}, against ${against}.`);
}

function diagnosis(row, steps) {
  if (steps.length < 2) return false;
  const slip = steps.find((step) => step.number === row.first_slip);
  if (slip) return `The model first slips at step ${slip.number}: ${slip.title}.`;
  const lapse = steps.find((step) => step.status !== "answered");
  if (lapse) return `No step slips, but step ${lapse.number} has no usable answer.`;
  const limit = row.wrong && steps.every((step) => step.follows);
  if (limit && row.flip === "flips")
    return "Every step follows, but PC assumes no hidden common causes, and this row allows them.";
  return limit && "Every step follows, so the wrong answer is the procedure's limit.";
}

/** A fold whose contents are built when it is first opened. */
function fold(title, contents) {
  const details = make("details", make("summary", title));
  details.addEventListener("toggle", () => details.append(...contents()), { once: true });
  return details;
}

function drawCall(call, texts) {
  const parts = {
    Prompt: call.prompt.map((paragraph) => texts[paragraph]).join("\n\n"),
    Thinking: texts[call.thinking],
    Reply: texts[call.reply] || "(empty)",
  };
  return Object.entries(parts).flatMap(([name, text]) =>
    text ? [make("h4", name), make("pre", text)] : [],
  );
}

function drawStep(step, row, texts) {
  const slipped = step.number === row.first_slip;
  const reasoning = texts[step.reasoning];
  const why = reasoning && fold("Reasoning", () => [make("pre", reasoning)]);
  if (why && (slipped || row.steps.length === 1)) why.open = true;
  return make(
    slipped ? "div.step.first-slip" : "div.step",
    make(
      "div.line",
      make("strong", `${step.number}. ${step.title}`),
      slipped && make("span.tag.slip", "first slip"),
      step.asked_again && make("span.tag.form", "asked again"),
      step.status !== "answered" && make("span.tag.form", words(step.status)),
      gradeTag(step.follows, "follows", "doesn't follow"),
      gradeTag(step.correct, "correct", "not correct"),
    ),
    make("pre.answer", texts[step.answer] || "(no answer)"),
    mistakes(step, texts[step.answer]),
    credit(step),
    step.asked_again &&
      make("p.remark", `The model was asked again for the answer alone: ${LAPSES[step.asked_again]}.`),
    why,
    step.calls.length > 0 &&
      fold("Prompt and reply", () => step.calls.flatMap((call) => drawCall(call, texts))),
  );
}

function drawGraph(caption, graph, other, lacking) {
  const figure = make("figure", make("figcaption", caption));
  if (!graph) return figure.append("No graph could be read."), figure;
  const picture = graph.svg && new DOMParser().parseFromString(graph.svg, "image/svg+xml");
  figure.append(picture ? picture.documentElement : graph.edges.join(", "));
  const apart = other ? graph.edges.filter((edge) => !other.edges.includes(edge)) : [];
  for (const title of figure.querySelectorAll("g > title"))
    title.parentNode.classList.toggle("apart", apart.includes(title.textContent));
  figure.append(difference(lacking, apart) || "");
  return figure;
}

function drawTrace(row, { texts, steps, graphs }, title) {
  const shown = (label, verdict) => label !== null && `${label}${verdict ? ` (${verdict})` : ""}`;
  const other = row.verdict_without_hidden_causes;
  const facts = {
    Premise: texts[row.premise],
    Hypothesis: row.hypothesis,
    "Read as": row.relation && words(row.relation),
    Form: row.form,
    Answer: shown(row.prediction, row.model_verdict) || `none: ${row.note ?? words(row.status)}`,
    "Published label": shown(row.label, row.published_verdict),
    "Corrected label": shown(row.corrected_label, row.verdict) || `none: ${row.error}`,
    "Without hidden causes": row.flip && (row.flip === "no_dag" ? "no graph fits" : shown(Number(other === "always"), other)),
  };
  const own = row.steps.map((step) => steps[step]);
  const cause = diagnosis(row, own);
  const [found, truth] = [graphs[row.graph], graphs[row.true_graph]];
  return [
    make("div.line", make("h3", title), resultTag(row)),
    make(
      "dl",
      Object.entries(facts).flatMap(([name, text]) =>
        text ? [make("dt", name), make("dd", text)] : [],
      ),
    ),
    cause && make("p.diagnosis", cause),
    (found || truth) &&
      make(
        "div.pair.graphs",
        drawGraph("The model's graph", found, truth, "Not in the true graph"),
        truth && drawGraph(`The true graph${row.hidden_causes ? ", if nothing is hidden" : ""}`, truth, found, "Not in the model's"),
      ),
    ...own.map((step) => drawStep(step, row, texts)),
  ].filter(Boolean);
}

// The list of rows

const unpacked = new Map();
let data;
let filters;

function filtersFor({ rows, steps }) {
  const values = (name) => [...new Set(rows.map((row) => row[name]))].filter((v) => v !== null);
  return new Map([
    ["All rows", () => true],
    ["Wrong rows", (row) => row.wrong],
    ["No usable answer", (row) => row.wrong && row.prediction === null],
    ["A step was asked again", (row) => row.steps.some((step) => steps[step].asked_again)],
    ...(values("status").includes("needs_calls")
      ? [["Needs new calls", (row) => row.status === "needs_calls"]]
      : []),
    ...values("flip")
      .sort()
      .map((flip) => [FLIPS[flip], (row) => row.flip === flip]),
    ["Published label is wrong", (row) => row.label === 1 - (row.corrected_label ?? NaN)],
    ["No exact verdict", (row) => row.verdict === null],
    ...values("first_slip")
      .sort((a, b) => a - b)
      .map((step) => [`First slip at step ${step}`, (row) => row.first_slip === step]),
    ...values("relation")
      .sort()
      .map((name) => [`Relation: ${words(name)}`, (row) => row.relation === name]),
  ]);
}

function listRow(row) {
  const button = make(
    "button",
    make(
      "span.line",
      make("strong", `Row ${row.index}`),
      row.first_slip !== null && make("span.tag", `slip at ${row.first_slip}`),
      row.flip === "flips" && make("span.tag", "flips"),
      resultTag(row),
    ),
    row.hypothesis.slice(0, 200),
  );
  button.onclick = () => {
    $("#trace-list [aria-current]")?.removeAttribute("aria-current");
    button.setAttribute("aria-current", "true");
    $("#trace").replaceChildren(...drawTrace(row, data, `Row ${row.index}`));
  };
  return button;
}

function listMore(rows) {
  $("#trace-list").append(...rows.slice(0, ROWS_AT_A_TIME).map(listRow));
  if (rows.length <= ROWS_AT_A_TIME) return;
  const more = make("button.more", "Show more");
  more.onclick = () => (more.remove(), listMore(rows.slice(ROWS_AT_A_TIME)));
  $("#trace-list").append(more);
}

function listRows() {
  const query = $("#trace-search").value.trim().toLowerCase();
  const matches = /^\d+$/.test(query)
    ? (row) => row.index === Number(query)
    : (row) => `${row.hypothesis} ${data.texts[row.premise]}`.toLowerCase().includes(query);
  const rows = data.rows.filter(filters.get($("#trace-filter").value)).filter(matches);
  $("#trace-count").textContent = `${rows.length} of ${data.rows.length} rows`;
  $("#trace-list").replaceChildren();
  $("#trace").replaceChildren(rows.length ? "" : "No row matches.");
  listMore(rows);
  $("#trace-list button")?.click();
}

async function chooseStrategy() {
  const chosen = $("#trace-strategy").value;
  if (!unpacked.has(chosen)) unpacked.set(chosen, unpack(all(".packed-traces")[chosen]));
  const arrived = await unpacked.get(chosen);
  if (chosen !== $("#trace-strategy").value) return; // Another was chosen meanwhile.
  data = arrived;
  filters = filtersFor(data);
  const kept = $("#trace-filter").value;
  const options = [...filters.keys()].map((name) => new Option(name, name, false, name === kept));
  $("#trace-filter").replaceChildren(...options);
  listRows();
}

// The rest of the page

function onChoice(selector, show) {
  const select = $(selector);
  if (!select) return;
  select.onchange = () => show(select);
  show(select);
}

onChoice("#breakdown-strategy", (select) =>
  all(".breakdown").forEach((panel, i) => (panel.hidden = i !== select.selectedIndex)),
);
onChoice("#paired-strategy", (select) => {
  const name = select.selectedOptions[0].textContent;
  for (const line of all("#comparisons tbody tr"))
    line.hidden = line.cells[0].textContent !== name && line.cells[1].textContent !== name;
});
onChoice("#trace-strategy", chooseStrategy);
$("#trace-filter").onchange = $("#trace-search").oninput = listRows;

all(".packed-stories").forEach(async (holder) => {
  const stories = await unpack(holder);
  const draw = (row) => make("article.trace", drawTrace(row, stories, `Story ${row.index + 1}`));
  holder.append(...stories.rows.map(draw));
});
