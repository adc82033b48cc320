// The list of rows, and the trace that is open beside it.

const ROWS_AT_A_TIME = 100;
const unpacked = new Map();

// What is on show, so that a change of address draws again only what it must.
let listed = { name: null, rows: [] };
let opened = null;

function rowLink(row) {
  const link = make(
    "a",
    make(
      "span.line",
      make("strong", `Row ${row.index}`),
      row.first_slip !== null && badge(`slip at ${row.first_slip}`),
      row.flip === "flips" && badge("flips"),
      resultBadge(row),
    ),
    row.hypothesis.slice(0, 200),
  );
  link.href = addressWith({ section: "traces", strategy: $("#trace-strategy").value, row: row.index });
  link.tabIndex = -1;
  return link;
}

/** Makes the list reach well past that place. Thousands of rows at once would slow each keystroke. */
function listPast(place) {
  const list = $("#trace-list");
  list.append(...listed.rows.slice(list.childElementCount, place + ROWS_AT_A_TIME).map(rowLink));
}

function listAsScrolled({ target: list }) {
  const isNearEnd = list.scrollTop + 2 * list.clientHeight > list.scrollHeight;
  if (isNearEnd) listPast(list.childElementCount);
}

function showList(data, strategy) {
  const filter = filterNamed(address.show ?? "");
  const search = address.find ?? "";
  const name = JSON.stringify([strategy, filter.name, search]);
  if (name !== listed.name) {
    const rows = matchingRows(data, filter, search);
    listed = { name, rows };
    $("#trace-list").replaceChildren();
    $("#trace-count").textContent = `${rows.length} of ${data.rows.length} rows`;
    $("#trace-filter").replaceChildren(...filtersFor(data, filter).map((each) => new Option(each.title, each.name)));
  }
  $("#trace-filter").value = filter.name;
}

/** Marks the open row in the list. The list is one stop for Tab, and that is the row. */
function markInList(row) {
  const list = $("#trace-list");
  const place = listed.rows.indexOf(row);
  const hadFocus = list.contains(document.activeElement);
  listPast(Math.max(0, place));
  for (const link of list.querySelectorAll("[tabindex='0']")) {
    link.removeAttribute("aria-current");
    link.tabIndex = -1;
  }
  const link = list.children[Math.max(0, place)];
  if (!link) return;
  link.tabIndex = 0;
  if (place >= 0) link.setAttribute("aria-current", "true");
  const lowest = link.offsetTop + link.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(link.offsetTop, Math.max(list.scrollTop, lowest));
  if (hadFocus) link.focus({ preventScroll: true });
}

function showTrace(row, data, source) {
  const trace = $("#trace");
  if (row && row === opened) return;
  opened = row;
  const wanted = address.row ?? rowNamedBy(address.find ?? "");
  const lacking = wanted ? `This page has no row ${wanted} for ${source}.` : `No row of ${source} matches.`;
  trace.replaceChildren(...(row ? drawTrace(row, data, `Row ${row.index}`, source) : [make("p.note", lacking)]));
}

async function showBrowser() {
  const drawnFor = address;
  const choice = $("#trace-strategy");
  if ($("#trace-search").value !== (address.find ?? "")) $("#trace-search").value = address.find ?? "";
  if (!unpacked.has(choice.value)) unpacked.set(choice.value, unpack(all(".packed-traces")[choice.selectedIndex]));
  const data = await unpacked.get(choice.value);
  if (address !== drawnFor) return; // The address has changed again meanwhile.
  showList(data, choice.value);
  // A row stays open under another strategy, even one whose filter would leave it out.
  const row = address.row ? data.rows.find((each) => String(each.index) === address.row) : listed.rows[0];
  markInList(row);
  showTrace(row, data, choice.selectedOptions[0].dataset.source);
}

function moveInList(event) {
  const place = listed.rows.indexOf(opened);
  const last = listed.rows.length - 1;
  const moves = { ArrowDown: place + 1, ArrowUp: place - 1, PageDown: place + 10, PageUp: place - 10, Home: 0, End: last };
  if (!(event.key in moves) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const row = listed.rows[Math.max(0, Math.min(last, moves[event.key]))];
  go({ section: "traces", row: row.index }, { replace: true });
}
