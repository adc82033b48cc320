// Builds elements. Text from datasets and models enters the page only as text nodes.
"use strict";

const $ = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const words = (name) => name.replaceAll("_", " ");

/** An element from "tag.class.class" and its children. Children that are false are left out. */
function make(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

function badge(text, ...tones) {
  return make(["span.badge", ...tones].join("."), text);
}

/** A list of names and values, without the values that are false or empty. */
function definitions(name, values) {
  const entries = Object.entries(values).filter(([, value]) => value);
  return make(name, entries.map(([term, value]) => [make("dt", term), make("dd", value)]));
}

/** A fold whose contents are built when it is first opened. */
function fold(title, contents) {
  const details = make("details", make("summary", title));
  details.addEventListener("toggle", () => details.append(make("div", contents())), { once: true });
  return details;
}

/** The data that traces.py packed into an element. */
async function unpack(holder) {
  const letters = atob(holder.dataset.packed);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}
