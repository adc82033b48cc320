// Draws the page from its address, and has each control change the address.

/** Sets a choice of strategy from the address, and shows the panel that goes with it. */
function showChoice(select) {
  const options = [...select.options];
  const wanted = address[select.name];
  const chosen = options.find((option) => option.value === wanted) ?? options.find((option) => option.defaultSelected);
  chosen.selected = true;
  const section = select.closest("section");
  section.querySelectorAll(".panel").forEach((panel, place) => (panel.hidden = place !== chosen.index));
  const notice = section.querySelector(".unknown-choice");
  notice.hidden = !wanted || wanted === chosen.value;
  notice.textContent = `This report has no "${wanted}" to show here. It shows ${chosen.text} instead.`;
}

addEventListener("address", async ({ detail: { scroll, enter } }) => {
  all("select.choice").forEach(showChoice);
  await showBrowser();
  if (enter) $("#trace").focus({ preventScroll: true });
  if (!scroll) return;
  const isStacked = $("#trace").offsetLeft === $(".rows").offsetLeft;
  const isRow = address.section === "traces" && address.row;
  (isRow && isStacked ? $("#trace") : document.getElementById(address.section))?.scrollIntoView();
});

for (const select of all("select.choice")) {
  select.onchange = () => {
    const section = select.closest("section").id;
    const row = section === "traces" && opened ? { row: opened.index } : {};
    go({ section, [select.name]: select.value, ...row });
  };
}

$("#trace-filter").onchange = ({ target }) => go({ section: "traces", show: target.value, row: "" });
$("#trace-search").oninput = ({ target }) =>
  go({ section: "traces", find: target.value, row: "" }, { replace: "find" in address });
$("#trace-list").onkeydown = moveInList;
$("#trace-list").onscroll = listAsScrolled;

addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const target = parseAddress(link.hash);
  if (link.closest("#trace-list")) {
    // Enter leads on into the trace. A click leaves the arrow keys to the list.
    go({ section: "traces", row: target.row }, { scroll: true, enter: event.detail === 0 });
  } else {
    document.getElementById(target.section).focus({ preventScroll: true });
    go(target, { scroll: true });
  }
});

addEventListener("popstate", arrive);
arrive();

all(".packed-stories").forEach(async (holder) => {
  const stories = await unpack(holder);
  const draw = (row) => make("article.trace", drawTrace(row, stories, `Story ${row.index + 1}`));
  holder.append(...stories.rows.map(draw));
});
