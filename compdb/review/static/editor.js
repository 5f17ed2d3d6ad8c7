// The fields for the selected term's spelling, translation and note.

import { ask } from "./api.js";
import { CORRECTED, perform } from "./deciding.js";
import { $, quoted, tidy } from "./dom.js";
import { advance, include } from "./list.js";
import { say, warn } from "./notices.js";
import { on, state, storageKey } from "./state.js";

const form = $("#editor");
const fields = form.elements;
let row = null; // whose values the fields hold
let language = "";
let filled = {}; // as they were before the reviewer typed

const preferred = ({ translations }) =>
  translations.find((each) => each.language === language && each.usage === "preferred");
const typed = () => ({
  term: tidy(fields.term.value),
  translation: tidy(fields.translation.value),
  note: fields.note.value.trim(),
});
const isEdited = () => Object.entries(typed()).some(([name, value]) => value !== filled[name]);

function show() {
  row = state.current;
  fields.term.value = row?.term ?? "";
  fields.translation.value = (row && preferred(row)?.text) ?? "";
  fields.note.value = row?.note ?? "";
  fields.language.value = fields.translation.lang = language;
  filled = typed();
}

export function edit(name) {
  if (!state.current) return;
  const field = fields[name];
  field.focus();
  field.setSelectionRange(name === "translation" ? 0 : field.value.length, field.value.length);
}

/** False if what is typed is no language code. */
function readLanguage() {
  const code = fields.language.value.trim().replaceAll("_", "-");
  if (!/^[a-z]{2,3}(-[a-z0-9]{2,8}){0,3}$/i.test(code)) return false;
  const region = (part) => (part.length === 2 ? part.toUpperCase() : part);
  const script = (part) => (part.length === 4 ? part[0].toUpperCase() + part.slice(1) : part);
  const [main, ...rest] = code.toLowerCase().split("-");
  const wasUntouched = typed().translation === filled.translation;
  language = fields.language.value = [main, ...rest.map(region).map(script)].join("-");
  localStorage.setItem(storageKey("language"), language);
  filled.translation = (row && preferred(row)?.text) ?? "";
  if (wasUntouched) fields.translation.value = filled.translation;
  return true;
}

function withTranslation(target, text) {
  const isReplaced = (each) => each === preferred(target) || (each.language === language && each.text === text);
  const others = target.translations.filter((each) => !isReplaced(each));
  return text ? [...others, { language, text, usage: "preferred" }] : others;
}

/** A new spelling or a translation accepts an undecided term; a note alone decides nothing. */
function editsTo(target, values, before) {
  const edits = {};
  if (values.note !== before.note) edits.note = values.note;
  if (values.term !== before.term) edits.term = values.term;
  if (values.translation !== before.translation) edits.translations = withTranslation(target, values.translation);
  const isWanted = edits.term || (edits.translations && values.translation);
  if (isWanted && ["undecided", "deferred"].includes(target.status)) edits.status = "accepted";
  return edits;
}

/** Other words make another term. The candidate is then rejected in its favour. */
async function respell(edited, values, before) {
  let other;
  try {
    other = await ask("spelled", { spelling: values.term });
  } catch (failure) {
    const retry = { "Try again": () => respell(edited, values, before), Dismiss() {} };
    return warn(`spelling ${edited.id}`, `${quoted(values.term)} was not saved. ${failure.message}`, retry);
  }
  const title = `Corrected ${quoted(before.term)} to ${quoted(values.term)}`;
  if (other.id === edited.id) return perform(title, [[edited, editsTo(edited, values, before)]]);
  other = state.rows.find((each) => each.id === other.id && each.entry === other.entry) ?? other;
  const note = [edited.note, `${CORRECTED}${quoted(values.term)}.`].filter(Boolean).join("\n");
  const carried = editsTo(other, values, { term: other.term, note: before.note, translation: "" });
  if (state.rows.includes(edited)) include(other);
  perform(title, [[edited, { status: "rejected", note }], [other, { ...carried, status: "accepted" }]]);
}

/** Saves what was typed, and says whether that decided the term. */
function commit() {
  if (row && !typed().term) fields.term.value = row.term;
  if (!row || !isEdited()) return false;
  const [edited, values, before] = [row, typed(), filled];
  if (values.translation !== before.translation && !language) {
    warn("language", `The translation ${quoted(values.translation)} was not saved: it needs a language.`);
    values.translation = before.translation;
  }
  filled = typed();
  const edits = editsTo(edited, values, before);
  const verb = edits.status ? "Accepted" : "Edited";
  if (edits.term) respell(edited, values, before);
  else if (Object.keys(edits).length) perform(`${verb} ${quoted(edited.term)}`, [[edited, edits]]);
  return Boolean(edits.status);
}

function finish() {
  if (!readLanguage() && typed().translation !== filled.translation) {
    fields.language.focus();
    return say("Which language is that? Type its code, such as de or pt-BR, and press Enter.");
  }
  const isDecided = commit();
  $("#list").focus();
  if (isDecided) advance();
}

form.addEventListener("keydown", (event) => {
  if (event.isComposing) return;
  if (event.key === "Escape") {
    show();
  } else if (event.key === "Enter" && !event.shiftKey) {
    event.preventDefault();
    finish();
  }
});
// Turning to another window, to look a word up, is not leaving the form.
form.addEventListener("focusout", ({ relatedTarget }) => {
  if (document.hasFocus() && !form.contains(relatedTarget)) commit();
});
fields.language.addEventListener("change", readLanguage);

on("leaving", commit);
on("selected", show);
on("changed", () => form.contains(document.activeElement) || show());
on("setting", () => {
  language ||= localStorage.getItem(storageKey("language")) ?? state.setting.targets[0] ?? "";
});
