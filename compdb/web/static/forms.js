// The small forms and lists of a team server's first page.

import { el, fill } from "./dom.js";

export const field = (label, name, attributes = {}) => el("label", {}, label, el("input", { name, required: "", ...attributes }));

export const newPassword = (label, name, attributes = {}) =>
  field(label, name, { type: "password", minlength: 8, autocomplete: "new-password", ...attributes });

/** `options` maps values to their labels. */
export const choice = (label, name, options) =>
  el("label", {}, label, el("select", { name, required: "" }, Object.entries(options).map(([value, text]) => el("option", { value }, text))));

/** `act` gets the fields' values. What it gives is shown below the form, and so is its failure. */
export function form(fields, label, act, { question } = {}) {
  const outcome = el("p", { class: "outcome text", role: "status" });
  const button = el("button", {}, label);
  const submit = async (event) => {
    event.preventDefault();
    if (button.disabled || (question && !confirm(question))) return;
    button.disabled = true;
    try {
      fill(outcome, await act(Object.fromEntries(new FormData(event.target))));
      outcome.classList.remove("failed");
      event.target.reset();
    } catch (failure) {
      fill(outcome, failure.message).classList.add("failed");
    }
    button.disabled = false;
  };
  return el("form", { class: "inline", submit }, fields, button, outcome);
}

export const row = (text, ...actions) => el("div", { class: "row" }, el("span", { class: "text" }, text), actions);

/** An element that `draw` fills from the server, now and at each `reload`. */
export function loaded(draw) {
  const element = el("div");
  const reload = async () => void fill(element, await draw(reload).catch((failure) => el("p", { class: "outcome failed" }, failure.message)));
  reload();
  return { element, reload };
}

/** Its content is made when it is first opened. */
export function folded(title, content) {
  const body = el("div");
  return el("details", { toggle: () => body.hasChildNodes() || fill(body, content()) }, el("summary", {}, title), body);
}
