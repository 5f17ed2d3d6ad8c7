// The search box and the filters. They live in the address, so a reload keeps them.

import { $, debounced, el, fill } from "./dom.js";
import { reload } from "./list.js";
import { emit, isRanked, on, state } from "./state.js";

const form = $("#filters");
const fields = form.elements;
const NAMES = ["search", "status", "scope", "words", "age", "since"];
let sharedFolder = "";
let loaded = Promise.resolve();

const isSet = (name) => fields[name].value !== (name === "status" ? "undecided" : "");
export const hasFilters = () => NAMES.some(isSet);

/** A path without the folder that all documents share. */
export const documentName = (path) => (path.startsWith(sharedFolder) ? path.slice(sharedFolder.length) : path);

export function describeFilters() {
  const chosen = ["status", "scope", "words"].map((name) => fields[name].selectedOptions[0].text);
  const { search, since } = state.filters;
  return [...chosen, since && `first seen since ${since}`, search && `matching “${search}”`].filter(Boolean).join(" · ");
}

function since() {
  if (fields.age.value === "date") return (fields.since.checkValidity() && fields.since.value) || null;
  if (!fields.age.value) return null;
  const day = new Date();
  day.setDate(day.getDate() - fields.age.value);
  return day.toLocaleDateString("sv"); // which is year-month-day
}

function apply() {
  const [, kind, name] = fields.scope.value.match(/^(\w+):(.*)$/s) ?? [];
  const filters = {
    search: fields.search.value.trim(),
    status: fields.status.value,
    words: Number(fields.words.value) || null,
    document: kind === "document" ? name : null,
    label: kind === "label" ? name : null,
    since: since(),
  };
  fields.words.options[0].text = isRanked(filters) ? `${state.setting.shortest}–5 words` : "Any length";
  $("#since").hidden = fields.age.value !== "date";
  for (const each of NAMES) fields[each].classList.toggle("set", isSet(each));
  const query = new URLSearchParams(NAMES.filter(isSet).map((each) => [each, fields[each].value]));
  history.replaceState(null, "", `#${query}`);
  if (JSON.stringify(filters) === JSON.stringify(state.filters)) return loaded;
  if (filters.document !== state.filters.document || filters.label !== state.filters.label) emit("scope");
  state.filters = filters;
  return (loaded = reload());
}

export function setFilter(name, value) {
  fields[name].value = value;
  apply();
}

export function clearFilters() {
  form.reset();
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

on("setting", () => {
  const { documents, labels, targets } = state.setting;
  const [first = "", last = ""] = [documents[0]?.path, documents.at(-1)?.path]; // they are sorted
  const differing = first.split("").findIndex((character, at) => character !== last[at]);
  sharedFolder = first.slice(0, differing < 0 ? undefined : differing).replace(/[^/\\]*$/, "");
  const group = (label, options) => options.length > 0 && el("optgroup", { label }, options);
  const chosen = fields.scope.value;
  fill(
    fields.scope,
    el("option", { value: "" }, "All documents"),
    group("Jobs", labels.map((label) => el("option", { value: `label:${label}` }, label))),
    group("Documents", documents.map(({ id, path }) => el("option", { value: `document:${id}` }, documentName(path)))),
  );
  fields.scope.value = chosen;
  if (fields.scope.selectedIndex < 0) setFilter("scope", "");
  fill($("#targets"), targets.map((value) => el("option", { value })));
});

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
  if (!leaves || event.isComposing) return;
  event.preventDefault();
  apply();
  $("#list").focus();
});
