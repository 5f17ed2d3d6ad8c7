// Adds a term that the list has missed. Words selected in a sentence are offered first.

import { ask } from "./api.js";
import { perform } from "./deciding.js";
import { $, counted, debounced, quoted, tidy } from "./dom.js";
import { reveal } from "./list.js";
import { state } from "./state.js";

const dialog = $("#add");
const field = $("input", dialog);
const outcome = $(".outcome", dialog);

export function openAdd(text = getSelection().toString()) {
  field.value = tidy(text).slice(0, field.maxLength);
  outcome.textContent = "";
  dialog.showModal();
  preview();
}

async function look() {
  const spelling = tidy(field.value);
  try {
    const row = spelling && (await ask("spelled", { spelling }));
    return spelling === tidy(field.value) && row;
  } catch (failure) {
    outcome.textContent = failure.message;
  }
}

async function preview() {
  const row = await look();
  if (!row) return;
  const decided = row.status === "undecided" ? "" : ` It is ${row.status} already, as ${quoted(row.term)}.`;
  const uses = row.frequency ? `${counted(row.frequency, "use")} in ${counted(row.documents, "document")}.` : "";
  outcome.textContent = (uses || "It has not been counted in any document. The entry will apply to later text too.") + decided;
}

field.addEventListener("input", debounced(preview, 200));
dialog.addEventListener("submit", async (event) => {
  event.preventDefault();
  const found = await look();
  if (!found || !dialog.open) return;
  dialog.close();
  const term = tidy(field.value);
  reveal(found);
  if (state.current.status !== "accepted") perform(`Added ${quoted(term)}`, [[state.current, { term, status: "accepted" }]]);
});
