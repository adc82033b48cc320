// Which rows the list shows. A filter's name is in the address, as "wrong" or "slip:5".

const PLAIN_FILTERS = new Map([
  ["", ["All rows", () => true]],
  ["wrong", ["Wrong rows", (row) => row.wrong]],
  ["unusable", ["No usable answer", (row) => row.wrong && row.prediction === null]],
  ["again", ["A step was asked again", (row, data) => row.steps.some((n) => data.steps[n].asked_again)]],
  ["needs-calls", ["Needs new calls", (row) => row.status === "needs_calls"]],
  ["mislabelled", ["Published label is wrong", (row) => row.label === 1 - (row.corrected_label ?? NaN)]],
  ["undecided", ["No exact verdict", (row) => row.verdict === null]],
]);

const FLIPS = new Map([
  ["flips", "flips to 0"],
  ["stays_1", "stays 1"],
  ["stays_0", "stays 0"],
  ["no_dag", "no DAG fits"],
]);

// Each of these gives a filter for every value of one field of the rows.
const FIELD_FILTERS = new Map([
  ["flip", ["flip", (flip) => `Hidden causes: ${FLIPS.get(flip) ?? flip}`]],
  ["slip", ["first_slip", (step) => `First slip at step ${step}`]],
  ["relation", ["relation", (name) => `Relation: ${words(name)}`]],
  ["variables", ["variables", (count) => `${count} variables`]],
]);

/** The filter of that name. One that is not known lets every row through. */
function filterNamed(name) {
  const [kind, value] = name.split(":");
  if (value && FIELD_FILTERS.has(kind)) {
    const [field, title] = FIELD_FILTERS.get(kind);
    return { name, title: title(value), passes: (row) => String(row[field]) === value };
  }
  if (!PLAIN_FILTERS.has(name)) return filterNamed("");
  const [title, passes] = PLAIN_FILTERS.get(name);
  return { name, title, passes };
}

/** The filters that let some row through, and the chosen one even if it doesn't. */
function filtersFor(data, chosen) {
  const ofFields = [...FIELD_FILTERS].flatMap(([kind, [field]]) =>
    [...new Set(data.rows.map((row) => row[field]))]
      .filter((value) => value !== null)
      .map((value) => `${kind}:${value}`)
      .sort(new Intl.Collator("en", { numeric: true }).compare),
  );
  return [...new Set([...PLAIN_FILTERS.keys(), ...ofFields, chosen.name])]
    .map(filterNamed)
    .filter(({ name, passes }) => [chosen.name, ""].includes(name) || data.rows.some((row) => passes(row, data)));
}

/** The row that a search names, as "27", "Row 27" or "#27" do. */
function rowNamedBy(search) {
  return search.trim().match(/^(?:row)?\s*#?(\d+)$/i)?.[1];
}

/** The rows to list. A row that is asked for by its number is found under any filter. */
function matchingRows(data, filter, search) {
  const named = rowNamedBy(search);
  if (named) return data.rows.filter((row) => row.index === Number(named));
  const query = search.trim().toLowerCase();
  const hasWords = (row) => `${row.hypothesis} ${data.texts[row.premise]}`.toLowerCase().includes(query);
  return data.rows.filter((row) => filter.passes(row, data) && (!query || hasWords(row)));
}
