// The search box and the filters. They live in the address, so a reload keeps them.

import { $, capitalised, debounced, el, fill } from "./dom.js";
import { documentName } from "./documents.js";
import { typingLanguage } from "./languages.js";
import { reload } from "./list.js";
import { emit, on, state } from "./state.js";

const form = $("#filters");
const fields = form.elements;
const NAMES = ["search", "status", "scope", "excluded", "words", "kind", "age", "since"];
let loaded = Promise.resolve();

const isSet = (name) => fields[name].value !== (name === "status" ? "undecided" : "");
export const hasFilters = () => NAMES.some(isSet);

const chosen = (names) => names.filter(isSet).map((name) => fields[name].selectedOptions[0].text);

/** The chosen job or document, and the one that is left out; empty for the whole corpus. */
export const describeTexts = () => [...chosen(["scope"]).map((name) => `In ${name}`), ...chosen(["excluded"])].join(" · ");

/** All but the status and the search. */
export const describeTerms = () =>
  [describeTexts(), ...chosen(["words", "kind"]), state.filters.since && `first seen since ${state.filters.since}`].filter(Boolean).join(" · ");

export function describeFilters() {
  const { search } = state.filters;
  return [fields.status.selectedOptions[0].text, describeTerms(), search && `matching “${search}”`].filter(Boolean).join(" · ");
}

/** "Not translated" is always about the language that is typed into, wherever it is counted. */
export const withLanguage = (filters) => ({ ...filters, to: typingLanguage() || null });

function texts({ value }) {
  const [, kind, name] = value.match(/^(\w+):(.*)$/s) ?? [];
  return kind ? { [kind]: name } : null;
}

function since() {
  if (fields.age.value === "date") return (fields.since.checkValidity() && fields.since.value) || null;
  if (!fields.age.value) return null;
  const day = new Date();
  day.setDate(day.getDate() - fields.age.value);
  return day.toLocaleDateString("sv"); // which is year-month-day
}

function apply(options) {
  const filters = {
    search: fields.search.value.trim(),
    status: fields.status.value,
    words: Number(fields.words.value) || null,
    kind: fields.kind.value || null,
    within: texts(fields.scope),
    not_within: texts(fields.excluded),
    since: since(),
    to: (fields.status.value === "untranslated" && typingLanguage()) || null,
  };
  $("#since").hidden = fields.age.value !== "date";
  for (const each of NAMES) fields[each].classList.toggle("set", isSet(each));
  const query = new URLSearchParams(NAMES.filter(isSet).map((each) => [each, fields[each].value]));
  history.replaceState(null, "", `#${query}`);
  if (JSON.stringify(filters) === JSON.stringify(state.filters)) return loaded;
  if (JSON.stringify(filters.within) !== JSON.stringify(state.filters.within)) emit("scope");
  state.filters = filters;
  emit("filtered");
  return (loaded = reload(options));
}

export function setFilter(name, value) {
  fields[name].value = value;
  apply();
}

/** Clears them all, but for those in `kept`. */
export function clearFilters(kept = {}) {
  form.reset();
  for (const [name, value] of Object.entries(kept)) fields[name].value = value;
  apply();
}

export function restoreFilters() {
  for (const [name, value] of new URLSearchParams(location.hash.slice(1))) {
    const field = NAMES.includes(name) && fields[name];
    if (field) field.value = value;
    if (field?.selectedIndex < 0) field.selectedIndex = 0;
  }
  return apply();
}

function offer(field, ...options) {
  const { value } = field;
  fill(field, field.options[0], options);
  field.value = value;
  if (field.selectedIndex >= 0) return;
  field.value = "";
  apply({ keepsSelected: true });
}

on("setting", () => {
  const { documents, labels, kinds } = state.setting;
  const group = (label, options) => options.length > 0 && el("optgroup", { label }, options);
  for (const [field, prefix] of [[fields.scope, ""], [fields.excluded, "Not in "]]) {
    offer(field,
      group("Jobs", labels.map((label) => el("option", { value: `label:${label}` }, prefix + label))),
      group("Documents", documents.map(({ id, path }) => el("option", { value: `document:${id}` }, prefix + documentName(path)))));
  }
  offer(fields.kind, kinds.map((value) => el("option", { value }, `${capitalised(value)}s`)));
});
on("languages", () => state.filters.status === "untranslated" && apply({ keepsSelected: true }));

// After a choice with the mouse, the keys should work at once. With the keyboard, Enter ends it.
let isByPointer = false;
form.addEventListener("pointerdown", () => (isByPointer = true));
form.addEventListener("change", ({ target }) => {
  apply();
  if (isByPointer && target.matches("select")) (target.value === "date" ? fields.since : $("#list")).focus();
});
fields.search.addEventListener("input", debounced(apply, 120));
form.addEventListener("keydown", (event) => {
  isByPointer = false;
  const leaves = event.key === "Enter" || (event.key === "ArrowDown" && event.target === fields.search);
  if (!leaves) return;
  event.preventDefault();
  apply();
  $("#list").focus();
});
