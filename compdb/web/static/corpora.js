// Lists the server's corpora, and starts a new one. A page without a corpus shows only this.

import { ask, CORPUS } from "./api.js";
import { $, el, fill, quoted } from "./dom.js";
import { openIngest } from "./ingesting.js";
import { on, state } from "./state.js";

const addressOf = (corpus) => `?${new URLSearchParams({ corpus })}`;

on("corpora", async () => {
  $("#first").hidden = Boolean(state.setting);
  $("#first h2").textContent = `There is no corpus ${quoted(CORPUS)} yet`;
  const { corpora } = await ask("choices");
  $("#existing").hidden = !corpora.length;
  fill($("#existing ul"), corpora.map((name) => el("li", {}, el("a", { class: "text", href: addressOf(name), "aria-current": name === CORPUS ? "page" : null }, name))));
});

$("#first button").addEventListener("click", () => openIngest());
$("#new-corpus").addEventListener("submit", (event) => {
  event.preventDefault();
  location.assign(addressOf(event.target.elements.corpus.value.trim()));
});
