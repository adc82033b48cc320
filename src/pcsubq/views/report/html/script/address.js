// The address holds every choice, as in #traces?strategy=pc-subq&show=wrong&row=27. A control
// only changes the address, and the page is drawn from the address alone. So a link, a reload and
// Back all show what they should, and no control can disagree with what stands under it.

function parseAddress(hash) {
  const [, section, query] = hash.match(/^#?([^?]*)\??(.*)$/s);
  // A plus stands for itself, as in a strategy's name, and not for a space.
  return { ...Object.fromEntries(new URLSearchParams(query.replaceAll("+", "%2B"))), section };
}

let address = parseAddress(location.hash);

/** The present address with these changes, as text. An empty value removes a choice. */
function addressWith(changes) {
  const { section, ...choices } = { ...address, ...changes };
  const readable = (text) => encodeURIComponent(text).replace(/%(2B|2F|3A)/g, decodeURIComponent);
  const query = Object.entries(choices)
    .filter(([, value]) => value !== "")
    .map((choice) => choice.map(readable).join("="));
  return query.length > 0 ? `#${section}?${query.join("&")}` : `#${section}`;
}

/** Changes the address. With `replace`, as for a keystroke, Back passes over the change. */
function go(changes, { replace = false, ...manner } = {}) {
  const next = addressWith(changes);
  address = parseAddress(next);
  try {
    history[replace || next === location.hash ? "replaceState" : "pushState"]({}, "", next);
  } catch {
    // Safari refuses many changes in a short time, and a sandboxed frame refuses all of them.
  }
  dispatchEvent(new CustomEvent("address", { detail: manner }));
}

/** Follows the browser. It restores its own place in an entry of the history that it has seen. */
function arrive() {
  const scroll = history.state === null;
  address = parseAddress(location.hash);
  dispatchEvent(new CustomEvent("address", { detail: { scroll } }));
  if (scroll) history.replaceState({}, "");
}
