// Tells the reviewer what happened: in passing, or in a banner that stays.

import { $, el } from "./dom.js";

const banners = new Map();

export function say(text) {
  $("#last").textContent = text;
  $("#spoken").replaceChildren(el("p", {}, text));
}

/** Shows a banner, in place of any with the same name. `choices` maps labels to actions. */
export function warn(name, text, choices = { Dismiss() {} }) {
  if (banners.get(name)?.firstChild.textContent === text) return;
  withdraw(name);
  const buttons = Object.entries(choices).map(([label, act]) => {
    const click = () => {
      withdraw(name);
      $("#list").focus();
      act();
    };
    return el("button", { click }, label);
  });
  banners.set(name, el("div", { class: "notice" }, el("span", {}, text), buttons));
  $("#notices").append(banners.get(name));
}

export function withdraw(name) {
  banners.get(name)?.remove();
  banners.delete(name);
}
