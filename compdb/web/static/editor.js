// The fields for the selected term's spelling, translation and note. What is typed in them is kept
// as a draft until it is entered or cancelled.

import { asSeen, perform } from "./deciding.js";
import { $, quoted, tidy } from "./dom.js";
import { accepting, firstSense, note, preferredIn, translation } from "./intents.js";
import { chooseLanguages, noLanguage, readLanguage, typingLanguage } from "./languages.js";
import { advance, reveal } from "./list.js";
import { say, warn, withdraw } from "./notices.js";
import { may, on, recall, recordOf, remember, remembered, state } from "./state.js";

const NAMES = ["term", "translation", "language", "note"];

const form = $("#editor");
const fields = form.elements;
let row = null; // whose values the fields hold
let shown = null; // that row, as it was when they were filled
let filled = {}; // the fields before the reviewer typed
let isDormant = false; // they hold an earlier draft, which is not saved unless the form gets the focus
let isPointerDown = false;

const draftName = () => `typed/${shown.term}`;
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
  shown = row && recordOf(row);
  const kept = row && recall(draftName());
  if (kept) [shown, row.seen] = [kept.shown, kept.seen];
  fillFields();
  isDormant = Boolean(kept) && !form.contains(document.activeElement);
  if (!kept) return;
  filled = kept.filled;
  for (const name of NAMES) fields[name].value = kept.values[name];
}

function draft() {
  const values = Object.fromEntries(NAMES.map((name) => [name, fields[name].value]));
  return edited().length ? { shown, seen: row.seen, filled, values } : null;
}

/** Goes back to what was typed and not saved. */
export function resumeDraft(kept = remembered("typed/").map(recall)[0]) {
  if (!kept) return;
  reveal({ ...kept.shown });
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

/** The typed translation takes the place of the one that the field held. */
function translating(language, text) {
  const [old, sense] = [preferredIn(shown, language), firstSense(shown)];
  return [old && translation(language, old.text, null, sense), text && translation(language, text, "preferred", sense)].filter(Boolean);
}

/** Saves what was typed, on the term that it was typed for. */
function commit() {
  if (!row || isDormant || !edited().length) return;
  const language = takeLanguage();
  const [values, names, seen, kept] = [typed(), edited(), asSeen(row, shown), { name: draftName(), value: draft(), event: "resume typing" }];
  if (names.includes("translation") && !language) {
    const back = { "Go back to it": () => resumeDraft(kept.value) };
    return warn("language", `What you typed for ${quoted(seen.term)} is not saved yet. ${noLanguage(fields.language.value)}`, back);
  }
  withdraw("language");
  remember(kept.name, null);
  filled = values;
  if (!names.length) return;
  const [term, text] = ["term", "translation"].map((name) => names.includes(name) && values[name]);
  const accept = term || text ? accepting(seen) : [];
  const intents = [
    names.includes("note") && note(seen, values.note),
    names.includes("translation") && translating(language, text),
    accept,
    term && { kind: "correct", term },
  ].flat().filter(Boolean);
  const title = term ? `Corrected ${quoted(seen.term)} to ${quoted(term)}`
    : `${accept.length ? "Accepted" : text ? "Translated" : "Edited"} ${quoted(seen.term)}${text ? ` as ${quoted(text)}` : ""}`;
  perform(title, [{ row, intents, seen }], { draft: kept });
}

function finish(goesOn) {
  const isNeeded = edited().includes("translation") || fields.language.value !== typingLanguage();
  if (isNeeded && !takeLanguage()) {
    fields.language.focus();
    fields.language.select();
    return say(noLanguage(fields.language.value));
  }
  commit();
  $("#list").focus();
  if (goesOn) advance();
}

/** Saves once the focus has left the form. Turning to another window, to look a word up, is not that. */
function leave() {
  if (!form.matches(".typing") || form.contains(document.activeElement)) return;
  form.classList.remove("typing");
  if (fields.language.value !== typingLanguage()) takeLanguage();
  commit();
  show();
}

form.addEventListener("focusin", () => {
  isDormant = false;
  form.classList.add("typing");
});
form.addEventListener("input", () => row && remember(draftName(), draft()));
form.addEventListener("keydown", (event) => {
  if (event.key === "Escape") {
    remember(draftName(), null);
    withdraw("language");
    show();
  } else if (event.key === "Enter" && !event.shiftKey) {
    event.preventDefault();
    finish(event.ctrlKey || event.metaKey);
  }
});
form.addEventListener("focusout", ({ relatedTarget }) => isPointerDown || form.contains(relatedTarget) || leave());
fields.language.addEventListener("change", () => isPointerDown || takeLanguage());

// Saving redraws the page, and a click is lost if its target is replaced or moves before the button
// comes up. So a click saves only when it is complete, just before its own action.
addEventListener("pointerdown", ({ target }) => (isPointerDown = !form.contains(target)), true);
addEventListener("click", leave, true);
for (const name of ["pointerup", "pointercancel", "keydown"]) {
  addEventListener(name, () => {
    if (isPointerDown) setTimeout(leave);
    isPointerDown = false;
  }, true);
}

const showIfIdle = () => form.matches(".typing") || show();

on("resume typing", resumeDraft);
on("setting", () => ["term", "translation", "note"].forEach((name) => (fields[name].readOnly = !may("decide"))));
on("leaving", commit);
on("selected", show);
on("changed", showIfIdle);
on("languages", showIfIdle);
