// Adds a term that the list has missed. Words selected in a sentence are offered first.

import { ask } from "./api.js";
import { perform } from "./deciding.js";
import { $, counted, debounced, quoted, tidy } from "./dom.js";
import { decision } from "./intents.js";
import { reveal } from "./list.js";
import { recall, recordOf, remember, state } from "./state.js";

const BLANK = { status: "undecided", note: "", translations: [], fields: [], reason: "", entry: null, deciders: [], source: null, parts: {} };

const dialog = $("#add");
const field = $("input", dialog);
const outcome = $(".outcome", dialog);
let shown = null; // the row that the dialog describes, once the server has told of it

export function openAdd(text = getSelection().toString()) {
  field.value = tidy(text).slice(0, field.maxLength);
  [outcome.textContent, shown] = ["", null];
  dialog.showModal();
  preview();
}

export const resumeAdd = () => recall("add") && openAdd(recall("add"));

function describe({ row, similar }) {
  const uses = row.frequency ? `${counted(row.frequency, "use")} in ${counted(row.documents, "document")}.`
    : "It has not been counted in any document. The entry will apply to later text too.";
  const decided = row.status !== "undecided" && `It is ${row.status} already, as ${quoted(row.term)}.`;
  const alike = similar.length > 0 && `Check the spelling: the list has ${similar.map(quoted).join(" and ")}.`;
  return [alike, decided, uses].filter(Boolean).join(" ");
}

async function preview() {
  const spelling = tidy(field.value);
  const answer = spelling && (await ask("spelled", { spelling }).catch((failure) => failure));
  if (spelling !== tidy(field.value)) return;
  shown = answer.row;
  outcome.textContent = answer.row ? describe(answer) : answer.message;
}

field.addEventListener("input", () => {
  shown = null;
  remember("add", field.value);
});
field.addEventListener("input", debounced(preview, 200));
dialog.addEventListener("close", () => remember("add", null));
dialog.addEventListener("submit", (event) => {
  event.preventDefault();
  const term = tidy(field.value);
  if (!/\p{L}/u.test(term)) return (outcome.textContent = "A term needs a word.");
  dialog.close();
  // If the server has not answered yet, the reviewer has seen no entry, and so can overrule none.
  const row = shown ?? { ...BLANK, term, id: `typed ${term}`, typed: true };
  const seen = recordOf(row);
  reveal(row);
  if (seen.status !== "accepted") perform(`Added ${quoted(row.term)}`, [{ row: state.current, intents: [decision("accepted")], seen }]);
});
