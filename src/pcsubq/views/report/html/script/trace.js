// One row's trace: its question, its graphs and its steps.

const LAPSES = {
  form: "its reply had no answer that could be read in full",
  loop: "its reply went round a loop",
  default_limit: "its reply passed the default length",
};

function resultBadge(row) {
  if (row.status === "needs_calls") return badge("needs new calls", "form");
  if (row.prediction === null) return badge(words(row.status), "form");
  if (row.wrong) return badge("wrong", "bad");
  const labelled = (row.corrected_label ?? row.label) !== null;
  return labelled ? badge("right", "good") : badge("ungraded");
}

function gradeBadge(grade, yes, no) {
  return grade !== null && (grade ? badge(yes, "good") : badge(no, "bad"));
}

/** How an answer differs from what follows from its input or, if it does follow, from the truth. */
function drawMistakes(step, answer) {
  if (step.missing.length + step.extra.length === 0) return false;
  const slipped = step.follows === false;
  const { shared, given, wanted } = (slipped ? step.follows_items : step.correct_items) ?? {};
  // An item may have commas of its own.
  const listed = (items) => items.join(items.some((item) => item.includes(", ")) ? ";  " : ", ");
  const whollyOther = step.extra.length === 1 && step.extra[0] === answer && step.missing.length > 0;
  const differences = whollyOther
    ? { "Should be": listed(step.missing) }
    : {
        Missing: listed(step.missing),
        Extra: listed(step.extra),
        Credit: given + wanted > 2 && `precision ${shared}/${given}, recall ${shared}/${wanted}`,
      };
  return make(
    "div.mistakes",
    make("p", slipped ? "Against what follows from this step's input:" : "Against the truth for the premise:"),
    definitions("dl", differences),
  );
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

/** A call opens on its question. What the prompt has before that is folded away above it. */
function drawCall(call, number, step, texts) {
  const paragraphs = call.prompt.map((paragraph) => texts[paragraph]);
  const before = paragraphs.slice(0, step.question).join("\n\n");
  const of = step.calls.length > 1 ? `, call ${number + 1} of ${step.calls.length}` : "";
  return make(
    "div.call",
    make("h4", `Prompt${of}`),
    before && fold("Its instructions and any demonstrations", () => make("pre.lead-in", before)),
    make("pre.question", paragraphs.slice(step.question).join("\n\n")),
    texts[call.thinking] && [make("h4", "Thinking"), make("pre", texts[call.thinking])],
    make("h4", "Reply"),
    make("pre.reply", texts[call.reply] || "(empty)"),
  );
}

function drawStep(step, row, texts) {
  const slipped = step.number === row.first_slip;
  const reasoning = texts[step.reasoning];
  const why = reasoning && fold("Reasoning", () => make("pre", reasoning));
  if (why && (slipped || row.steps.length === 1)) why.open = true;
  return make(
    slipped ? "div.step.first-slip" : "div.step",
    make(
      "div.line",
      make("strong", `${step.number}. ${step.title}`),
      slipped && badge("first slip", "bad", "solid"),
      step.asked_again && badge("asked again", "form"),
      step.status !== "answered" && badge(words(step.status), "form"),
      gradeBadge(step.follows, "follows", "doesn't follow"),
      gradeBadge(step.correct, "correct", "not correct"),
    ),
    make("pre.answer", texts[step.answer] || "(no answer)"),
    drawMistakes(step, texts[step.answer]),
    step.asked_again &&
      make("p.note", `The model was asked again for the answer alone: ${LAPSES[step.asked_again]}.`),
    why,
    step.calls.length > 0 &&
      fold("Prompt and reply", () => step.calls.map((call, n) => drawCall(call, n, step, texts))),
  );
}

function drawGraph(caption, graph, other, lacking) {
  const title = make("figcaption", caption);
  if (!graph) return make("figure", title, make("p.note", "No graph could be read."));
  const picture = graph.svg && new DOMParser().parseFromString(graph.svg, "image/svg+xml");
  const apart = other ? graph.edges.filter((edge) => !other.edges.includes(edge)) : [];
  return make(
    "figure",
    title,
    picture ? picture.documentElement : graph.edges.join(", "),
    apart.length > 0 && make("p.note", `${lacking}: ${apart.join(", ")}`),
  );
}

function drawFacts(row, texts) {
  const shown = (label, verdict) => label !== null && `${label}${verdict ? ` (${verdict})` : ""}`;
  const other = row.verdict_without_hidden_causes;
  return definitions("dl.facts", {
    Premise: texts[row.premise],
    Hypothesis: row.hypothesis,
    "Read as": row.relation && words(row.relation),
    Form: row.form,
    Answer: shown(row.prediction, row.model_verdict) || `none: ${row.note ?? words(row.status)}`,
    "Published label": shown(row.label, row.published_verdict),
    "Corrected label": shown(row.corrected_label, row.verdict) || `none: ${row.error}`,
    "Without hidden causes":
      row.flip && (row.flip === "no_dag" ? "no graph fits" : shown(Number(other === "always"), other)),
  });
}

/** `source` names the strategy and its model, and stays in sight beside the title. */
function drawTrace(row, { texts, steps, graphs }, title, source) {
  const own = row.steps.map((step) => steps[step]);
  const cause = diagnosis(row, own);
  const [truth, found] = graphs[row.graphs];
  const trueCaption = `The true graph${row.hidden_causes ? ", if nothing is hidden" : ""}`;
  return [
    make("header", make("div.line", make("h3", title), resultBadge(row)), source && make("p.source", source)),
    drawFacts(row, texts),
    cause && make("p.notice.info.diagnosis", cause),
    (found || truth) &&
      make(
        "div.graphs",
        drawGraph("The model's graph", found, truth, "Not in the true graph"),
        truth && drawGraph(trueCaption, truth, found, "Not in the model's"),
      ),
    ...own.map((step) => drawStep(step, row, texts)),
  ].filter(Boolean);
}
