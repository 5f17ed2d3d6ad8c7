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
