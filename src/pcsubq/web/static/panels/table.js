// A table: dropping one on the page, and choosing how its columns are taken.

import { byId, el, fill, plural } from "../lib/dom.js";
import { Channel, changeDetector } from "../lib/server.js";
import * as store from "../lib/store.js";

const KINDS = ["number", "yes/no", "ordered", "category"];
const AS_IT_COMES = { without: [], kinds: {}, sheet: null, rows: null };

const [chooser, status, rows] = ["file", "table-status", "columns"].map(byId);
const [uploading, previewing] = [new Channel(), new Channel()];
const hasChanged = changeDetector();
let found = { key: null, names: [] };
let limits, onColumns;

/** The columns of the table at hand, as far as they are known yet. */
export const columnNames = () => (found.key === store.work().table?.key ? found.names : []);

export function setUp(setup, listener) {
  [limits, onColumns] = [setup, listener];
  byId("table-limit").textContent = `${setup.largest_megabytes} MB`;
}

for (const button of document.querySelectorAll(".choose-file")) button.onclick = () => chooser.click();
byId("use-sample").onclick = () => use("sample", "sample");
byId("use-all").onchange = ({ target }) => choose({ without: target.checked ? [] : columnNames() });
byId("sheet").onchange = ({ target }) => choose({ ...AS_IT_COMES, sheet: target.value || null });
byId("rows").onchange = ({ target }) => choose({ rows: Math.trunc(target.value) || null });
chooser.onchange = () => {
  upload(chooser.files[0]);
  chooser.value = "";
};

const carriesFiles = (event) => event.dataTransfer.types.includes("Files");
addEventListener("dragover", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
addEventListener("dragleave", () => document.body.classList.remove("dropping"));
addEventListener("drop", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  document.body.classList.remove("dropping");
  upload(event.dataTransfer.files[0]);
});

function upload(file) {
  if (!file) return;
  if (store.mode() !== "table") store.act({}, "table");
  if (file.size > limits.largest_megabytes * 1e6) return showFailure({ message: limits.too_large });
  fill(status, el("p.note", `Opening ${file.name}…`));
  uploading.send(`tables?${new URLSearchParams({ name: file.name })}`, file, {
    kept: ({ key }) => use(key, file.name),
    failure: showFailure,
  });
}

/** The same file, chosen again, keeps what the user has said about it. */
function use(key, name) {
  const { table } = store.work();
  const fresh = table ? store.BLANK : {};
  store.act(table?.name === name ? { table: { ...table, key } } : { ...fresh, table: { key, name, ...AS_IT_COMES } }, "table");
}

const choose = (choices) => store.act({ table: { ...store.work().table, ...choices } });

export function show() {
  const { table } = store.work();
  if (!hasChanged(table)) return;
  byId("drop").hidden = Boolean(table);
  byId("table-chosen").hidden = byId("table-head").hidden = !table;
  fill(status);
  previewing.cancel();
  if (!table) return;
  if (table.key !== found.key) fill(rows);
  byId("use-all").checked = table.without.length === 0;
  byId("table-name").textContent = table.name;
  byId("table-size").textContent = "Reading…";
  [byId("sheet").value, byId("rows").value] = [table.sheet, table.rows];
  previewing.send("columns", { table }, { columns: showColumns, failure: showFailure });
}

function showFailure({ message, may_retry }) {
  if (may_retry) hasChanged.forget();
  byId("table-size").textContent = "";
  // These are the two things that a file can't always say for itself.
  if (/Sheet field|Sample size field/.test(message)) byId("table-options").open = true;
  fill(status, el("p.notice.bad", message));
}

function showColumns({ rows: count, rows_used, columns, notes, error }) {
  const { table } = store.work();
  const unused = table.without.map((name) => ({ name, kind: null, remark: "" }));
  const all = [...columns, ...unused].sort((one, other) => one.name.localeCompare(other.name));
  fill(rows, all.map((column) => row(column, table)));
  if (error) showFailure({ message: error });
  else {
    const used = rows_used < count ? `${rows_used.toLocaleString("en")} complete of ` : "";
    byId("table-size").textContent = `${used}${plural(count, "row")}, ${plural(all.length, "column")}`;
    fill(status, notes.map((note) => el("p.note", note)));
  }
  found = { key: table.key, names: all.map((column) => column.name) };
  onColumns();
}

function row({ name, kind, remark }, { without, kinds }) {
  const isUsed = !without.includes(name);
  const tick = el("input", {
    type: "checkbox", checked: isUsed, key: `use ${name}`, ariaLabel: `Use ${name}`,
    onchange: () => {
      const others = store.work().table.without.filter((each) => each !== name);
      choose({ without: tick.checked ? others : [...others, name] });
    },
  });
  const wish = Object.hasOwn(kinds, name) ? kinds[name] : "";
  const isScale = wish.includes("<");
  const chosen = isScale ? "ordered" : wish || kind;
  const onchange = ({ target }) => takeAs(name, target.value);
  const menu = el("select", { key: `kind ${name}`, ariaLabel: `Take ${name} as`, disabled: !isUsed, onchange },
    el("option", { value: "" }, chosen ? "as detected" : remark || !isUsed ? "left out" : "not known"),
    KINDS.map((value) => el("option", { value, selected: value === chosen }, value)),
  );
  // Words have no order of their own, so an ordered column may need its levels.
  const levels = (isScale || wish === "ordered") && el("input", {
    key: `levels ${name}`, ariaLabel: `The levels of ${name}, lowest first`, placeholder: "low<medium<high",
    value: isScale ? wish : "", onchange,
  });
  return el(kind ? "tr" : "tr.muted",
    el("td", tick), el("th", { scope: "row" }, name), el("td", menu), el("td.muted", levels || remark));
}

/** With no `kind`, the column is taken as it is detected. */
function takeAs(name, kind) {
  const others = Object.entries(store.work().table.kinds).filter(([each]) => each !== name);
  choose({ kinds: Object.fromEntries(kind ? [...others, [name, kind]] : others) });
}
