// Tells the reviewer what happened: in passing, or in a banner that stays.

import { $, el } from "./dom.js";
import { on } from "./state.js";
import { focusView } from "./views.js";

const banners = new Map();

export function say(text) {
  $("#last").textContent = $("#last").title = text;
  $("#spoken").replaceChildren(el("p", {}, text));
}

/** Shows a banner, in place of any with the same name. `choices` maps labels to actions. */
export function warn(name, content, choices = { Dismiss() {} }) {
  const text = el("div", { class: "said" }, content);
  if (banners.get(name)?.firstChild.textContent === text.textContent) return;
  withdraw(name);
  const buttons = Object.entries(choices).map(([label, act]) => {
    const click = () => {
      withdraw(name);
      focusView();
      act();
    };
    return el("button", { click }, label);
  });
  banners.set(name, el("div", { class: "notice" }, text, buttons));
  $("#notices").append(banners.get(name));
}

export function withdraw(name) {
  banners.get(name)?.remove();
  banners.delete(name);
}

on("storage full", () => warn("storage", "This browser has no room to keep unsaved changes. Leave this tab open until all is saved."));
