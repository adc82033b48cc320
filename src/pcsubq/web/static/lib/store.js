// The user's work. Each entry of the browser's history has its own copy, so Back undoes a click.
// The latest is also kept for the next visit.

import { follower, lengthOf, replaced } from "./text.js";

const FORMAT = 1;
const LATEST = "pcsubq";
export const BLANK = { text: "", off: [], question: "", hidden_causes: null, closed: null, table: null };

const listeners = [];
let state = stored("sessionStorage", history.state?.entry) ?? stored("localStorage", LATEST)
  ?? { format: FORMAT, mode: "statements", statements: BLANK, table: BLANK };

/** Whether the user starts from "statements" or from a "table". Each has its own work. */
export const mode = () => state.mode;
export const work = () => state[state.mode];

/** Calls `listener(isTyping)` now, and after each change. */
export function watch(listener) {
  listeners.push(listener);
  listener(false);
}

/** A keystroke, which changes the history's present entry. */
export function type(changes) {
  change({ [state.mode]: { ...work(), ...changes } }, true);
}

/** A click, which Back undoes. */
export function act(changes, inMode = state.mode) {
  history.pushState(newEntry(), "");
  change({ mode: inMode, [inMode]: { ...state[inMode], ...changes } }, false);
}

/** The changes that give the work this text. A sentence that is edited is switched back on. */
export function withText(text, caret) {
  return { text, off: work().off.map(follower(work().text, text, caret)).filter(Boolean) };
}

export function replace(span, words) {
  act(withText(replaced(work().text, span, words), span[0] + lengthOf(words)));
}

function change(parts, isTyping) {
  state = { ...state, ...parts };
  save("sessionStorage", history.state.entry);
  save("localStorage", LATEST);
  for (const listener of listeners) listener(isTyping);
}

function newEntry() {
  return { entry: `pcsubq ${crypto.randomUUID()}` };
}

// A browser may forbid either storage, or have no room left in it. The page then works without.

function stored(storage, key) {
  try {
    const found = JSON.parse(window[storage].getItem(key));
    return found?.format === FORMAT ? found : null;
  } catch {
    return null;
  }
}

function save(storage, key) {
  try {
    window[storage].setItem(key, JSON.stringify(state));
  } catch (error) {
    if (error.name !== "QuotaExceededError" || storage !== "sessionStorage" || !sessionStorage.length) return;
    sessionStorage.clear(); // The present matters more than the way back.
    save(storage, key);
  }
}

function arrive() {
  if (!history.state?.entry) history.replaceState(newEntry(), "");
  change(stored("sessionStorage", history.state.entry) ?? {}, false);
}

addEventListener("popstate", arrive);
arrive();
