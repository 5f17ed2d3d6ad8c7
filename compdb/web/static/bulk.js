// Rejects every undecided term that has a word, after showing them all.

import { ask } from "./api.js";
import { perform } from "./deciding.js";
import { $, counted, debounced, el, fill, number, percent, quoted } from "./dom.js";
import { decision } from "./intents.js";
import { advance } from "./list.js";
import { isPending } from "./saving.js";
import { state } from "./state.js";

const dialog = $("#bulk");
const { word: field, confirm } = $("form", dialog).elements;
const outcome = $(".outcome", dialog);
let shown = null; // the preview, once it is that of the typed word

function ticked() {
  const boxes = dialog.querySelectorAll(".preview input");
  return shown?.rows.filter((row, at) => boxes[at].checked) ?? [];
}

function drawCount() {
  const count = ticked().length;
  confirm.disabled = !count;
  confirm.textContent = count ? `Reject ${counted(count, "term")}` : "Reject";
}

function forget() {
  shown = null;
  drawCount();
}

async function preview() {
  const word = field.value.trim();
  let found = { rows: [] };
  let text = "";
  try {
    if (word) found = await ask("with_word", { word, filters: state.filters });
  } catch (failure) {
    text = failure.message;
  }
  if (word !== field.value.trim()) return;
  shown = { ...found, word, rows: found.rows.filter((row) => !isPending(row)) };
  const rest = found.more ? " These are the best; do it again for the others." : "";
  const likely = shown.rows.filter((row) => row.proposed).length;
  const caution = likely ? ` ${number(likely)} of them ${likely === 1 ? "is" : "are"} proposed.` : "";
  const where = ["within", "not_within", "words", "kind", "since"].some((name) => state.filters[name]) ? " under the filters" : "";
  const summary = `${counted(shown.rows.length, "undecided term")} with ${quoted(word)}${where}.`;
  outcome.textContent = text || (word && summary + caution + rest);
  fill($(".preview", dialog), shown.rows.map((row) =>
    el("label", { class: row.proposed ? "" : "unproposed" },
      el("input", { type: "checkbox", checked: "" }),
      el("bdi", { class: "text" }, row.term),
      el("small", {}, percent(row.probability)))));
  drawCount();
}

function choose(word) {
  field.value = word;
  field.select();
  field.focus();
  forget();
  preview();
}

export function openBulk() {
  const words = state.current?.term.split(" ") ?? [];
  fill($(".words", dialog), words.map((word) => el("button", { type: "button", click: () => choose(word) }, word)));
  fill($(".preview", dialog));
  outcome.textContent = "";
  dialog.showModal();
  choose(words[0] ?? "");
}

field.addEventListener("input", forget);
field.addEventListener("input", debounced(preview, 200));
field.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const words = [...$(".words", dialog).children].map((button) => button.textContent);
  if (!step || !words.length) return;
  event.preventDefault();
  choose(words.at((words.indexOf(field.value) + step) % words.length));
});
dialog.addEventListener("change", drawCount);
dialog.addEventListener("submit", (event) => {
  event.preventDefault();
  const rows = ticked();
  dialog.close();
  // These are the preview's own rows, so each change carries the term as the preview showed it.
  const edits = rows.map((row) => ({ row, intents: [decision("rejected", shown.reason)], title: `Rejected ${quoted(row.term)}` }));
  const summary = `${counted(rows.length, "term")} with ${quoted(shown.word)}`;
  perform(`Rejected ${summary}`, edits, { summary });
  if (rows.some((row) => row.id === state.current?.id)) advance();
});
