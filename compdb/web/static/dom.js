// Builds elements. Text only ever enters the page as text nodes, so markup in it stays text.

export const $ = (selector, root = document) => root.querySelector(selector);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (value != null) element.setAttribute(name, value);
  }
  return fill(element, children);
}

/** Replaces an element's children. Arrays are flattened; null, false and "" are left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export const el = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const kbd = (key) => el("kbd", { "aria-hidden": true }, key);

/** Text for screen readers alone. */
export const unseen = (text) => el("span", { class: "unseen" }, text);

export const number = new Intl.NumberFormat("en").format;
export const day = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium" }).format;
export const moment = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" }).format;
export const counted = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
export const percent = (share) => (share > 0 && share < 0.005 ? "<1%" : `${Math.round(share * 100)}%`);
export const quoted = (text) => `“${text}”`;
export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

/** As the database keeps a term. */
export const tidy = (text) => text.normalize().replace(/[ \t-\r\u00a0\u202f]+/g, " ").trim();

export function debounced(act, milliseconds) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(act, milliseconds);
  };
}

/** Runs `act` one at a time. Calls that come meanwhile make one more run. */
export function inTurn(act) {
  let [isRunning, isWanted] = [false, false];
  return async function run() {
    isWanted = isRunning;
    if (isRunning) return;
    isRunning = true;
    try {
      await act();
    } finally {
      isRunning = false;
    }
    if (isWanted) await run();
  };
}

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** A sentence with its term marked. */
export const marked = ({ before, match, after }, lang) =>
  el("p", { class: "text sentence", lang, dir: "auto" }, before, match && el("mark", {}, match), after);

export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const decoded = (base64) => Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
