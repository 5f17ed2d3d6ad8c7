// The fields for the selected term's spelling, translation and note. What is typed in them is kept
// as a draft until it is entered or cancelled.

import { perform, seenOf } from "./deciding.js";
import { $, quoted, tidy } from "./dom.js";
import { chooseLanguages, noLanguage, readLanguage, typingLanguage } from "./languages.js";
import { advance, reveal } from "./list.js";
import { say, warn, withdraw } from "./notices.js";
import { accepting, preferredIn, withPreferred } from "./renderings.js";
import { on, recall, remember, remembered, state, stateOf } from "./state.js";

const NAMES = ["term", "translation", "language", "note"];

const form = $("#editor");
const fields = form.elements;
let row = null; // whose values the fields hold
let shown = null; // that row, as it was when they were filled
let filled = {}; // the fields before the reviewer typed
let isDormant = false; // they hold an earlier draft, which merely passing by must not save

const draftName = () => `draft/${shown.term}`;
const typed = () => ({
  term: tidy(fields.term.value) || shown?.term,
  translation: tidy(fields.translation.value),
  note: fields.note.value.trim(),
});
const edited = () => Object.keys(filled).filter((name) => typed()[name] !== filled[name]);

function fillFields() {
  const language = typingLanguage();
  fields.term.value = shown?.term ?? "";
  fields.translation.value = (shown && preferredIn(shown, language)?.text) ?? "";
  fields.note.value = shown?.note ?? "";
  fields.language.value = fields.translation.lang = language;
  filled = typed();
}

function show() {
  row = state.current;
  shown = row && stateOf(row);
  const draft = row && recall(draftName());
  if (draft) [shown, row.seen] = [draft.shown, draft.seen];
  fillFields();
  isDormant = Boolean(draft) && !form.contains(document.activeElement);
  if (!draft) return;
  filled = draft.filled;
  for (const name of NAMES) fields[name].value = draft.values[name];
}

function keepDraft() {
  if (!row) return;
  const values = Object.fromEntries(NAMES.map((name) => [name, fields[name].value]));
  remember(draftName(), edited().length ? { row, shown, seen: seenOf(row), filled, values } : null);
}

/** Goes back to what an earlier page left typed. */
export function resumeDraft() {
  const [draft] = remembered("draft/").map(recall);
  if (!draft) return;
  reveal({ ...draft.row, key: null, stamp: null });
  edit(edited()[0] ?? "note");
  say("This was typed, but not entered. Enter saves it, and Esc discards it.");
}

export function edit(name) {
  if (!state.current) return;
  const field = fields[name];
  field.focus();
  const isReplaced = name === "translation" && !edited().includes(name);
  field.setSelectionRange(isReplaced ? 0 : field.value.length, field.value.length);
}

/** The language in its field, which becomes the usual one; null if the field names none. */
function takeLanguage() {
  const language = readLanguage(fields.language.value);
  if (!language) return null;
  fields.language.value = fields.translation.lang = language;
  if (language === typingLanguage()) return language;
  const wasUntouched = !edited().includes("translation");
  filled.translation = (shown && preferredIn(shown, language)?.text) ?? "";
  if (wasUntouched) fields.translation.value = filled.translation;
  queueMicrotask(() => chooseLanguages("into", language)); // which may reload the list
  return language;
}

/** Saves what was typed, and says whether that decided the term. */
function commit() {
  if (!row || isDormant || !edited().length) return false;
  const language = takeLanguage();
  const [values, names, own, before] = [typed(), edited(), row, shown];
  if (names.includes("translation") && !language) {
    const back = { "Go back to it": () => resumeDraft() };
    warn("language", `What you typed for ${quoted(before.term)} is not saved yet. ${noLanguage(fields.language.value)}`, back);
    return false;
  }
  withdraw("language");
  remember(draftName(), null);
  filled = values;
  if (!names.length) return false;
  const edits = {};
  if (names.includes("term")) edits.term = values.term;
  if (names.includes("note")) edits.note = values.note;
  if (names.includes("translation")) edits.translations = withPreferred(before, language, values.translation);
  if (edits.term || (edits.translations && values.translation)) Object.assign(edits, accepting(seenOf(own)));
  const title = edits.term ? `Corrected ${quoted(before.term)} to ${quoted(edits.term)}`
    : `${edits.status ? "Accepted" : "Edited"} ${quoted(before.term)}${edits.translations && values.translation ? ` as ${quoted(values.translation)}` : ""}`;
  const { term, note, translations, fields: details } = before;
  perform(title, [{ row: own, fields: edits, seen: { term, note, translations, fields: details } }]);
  return Boolean(edits.status);
}

function finish() {
  const isNeeded = edited().includes("translation") || fields.language.value !== typingLanguage();
  if (isNeeded && !takeLanguage()) {
    fields.language.focus();
    fields.language.select();
    return say(noLanguage(fields.language.value));
  }
  const isDecided = commit();
  $("#list").focus();
  if (isDecided) advance();
}

form.addEventListener("focusin", () => (isDormant = false));
form.addEventListener("input", keepDraft);
form.addEventListener("keydown", (event) => {
  if (event.isComposing) return;
  if (event.key === "Escape") {
    remember(draftName(), null);
    withdraw("language");
    show();
  } else if (event.key === "Enter" && !event.shiftKey) {
    event.preventDefault();
    finish();
  }
});
// Turning to another window, to look a word up, is not leaving the form.
form.addEventListener("focusout", ({ relatedTarget }) => {
  if (!document.hasFocus() || form.contains(relatedTarget)) return;
  commit();
  show();
});
fields.language.addEventListener("change", takeLanguage);

const showIfIdle = () => form.contains(document.activeElement) || show();

on("leaving", commit);
on("selected", show);
on("changed", showIfIdle);
on("languages", showIfIdle);
