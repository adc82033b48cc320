// Builds elements. A string only ever becomes text, so nothing that a user typed is markup.

export const byId = (id) => document.getElementById(id);

/** `el("button.quiet", { onclick }, "Stop")`. Children that are null or false are skipped. */
export function el(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  const properties = rest[0]?.constructor === Object ? rest.shift() : {};
  const { key, ...others } = properties;
  if (key) element.dataset.key = key;
  Object.assign(element, others);
  element.append(...present(rest));
  return element;
}

const present = (children) => children.flat(Infinity).filter(Boolean);

/** Gives `parent` new children. The keyboard's focus moves to the one with the same `key`. */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  parent.replaceChildren(...present(children));
  if (!focused || focused.isConnected) return;
  const { key } = focused.dataset;
  const heir = [...parent.querySelectorAll("[data-key]")].find((each) => each.dataset.key === key);
  (heir ?? parent).focus({ preventScroll: true });
}

// The one exception: the server draws each graph, and has escaped the names in it.
const fromServer = { createHTML: (svg) => svg };
const policy = window.trustedTypes?.createPolicy("picture", fromServer) ?? fromServer;

export function svgOf(source) {
  const parsed = new DOMParser().parseFromString(policy.createHTML(source), "image/svg+xml");
  return document.importNode(parsed.documentElement, true);
}

const ROOMY = 260; // pixels; wider pictures shrink to stand side by side, so they can be enlarged

export function figures(pictures) {
  if (!pictures.length) return null;
  const row = () => el("div.figures", pictures.map(({ caption, svg }) => el("figure", el("figcaption", caption), svgOf(svg))));
  const shown = row();
  if (shown.querySelector("svg").getAttribute("width") <= ROOMY) return shown;
  const dialog = el("dialog", { ariaLabel: "The graphs, enlarged" });
  const onclick = () => {
    fill(dialog, el("button", { onclick: () => dialog.close() }, "Close"), row());
    dialog.showModal();
  };
  return el("div", shown, el("button.link.enlarge", { onclick }, "Enlarge"), dialog);
}

/** Lines that the server has indented, as it does a proof by cases. */
export function indented(lines) {
  return el("div.lines", lines.map((line) => {
    const paragraph = el("p", line.trimStart());
    paragraph.style.setProperty("--depth", line.search(/\S|$/) / 2);
    return paragraph;
  }));
}

export const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
