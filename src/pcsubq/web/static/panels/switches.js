// The switches for hidden causes and for closedness. Each shows what the text says, until the
// user overrides that.

import { byId } from "../lib/dom.js";
import * as store from "../lib/store.js";

const SETTINGS = ["hidden_causes", "closed"];
let stated = { hidden_causes: true, closed: false };

for (const name of SETTINGS) {
  byId(name).onchange = ({ target: { checked } }) =>
    store.act({ [name]: checked === stated[name] ? null : checked });
}

byId("reset").onclick = () => {
  store.act({ hidden_causes: null, closed: null });
  byId("hidden_causes").focus();
};

/** `reading` is what the text comes to, where that is new. */
export function show(reading) {
  if (reading) {
    stated = reading;
    byId("closed").disabled = reading.whole_graph && store.work().closed === null;
  }
  for (const name of SETTINGS) {
    byId(name).checked = store.work()[name] ?? stated[name];
  }
  byId("reset").hidden = SETTINGS.every((name) => store.work()[name] === null);
}
