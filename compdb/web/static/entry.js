// Edits an entry whole: its senses, with their fields and translations. What is typed is kept as a
// draft for its term until it is saved or discarded.

import { perform } from "./deciding.js";
import { $, capitalised, el, fill, quoted, tidy } from "./dom.js";
import { decision, note, sensesOf, translation } from "./intents.js";
import { noLanguage, readLanguage, typingLanguage } from "./languages.js";
import { say } from "./notices.js";
import { on, recall, recordOf, remember } from "./state.js";

const OTHER = "fields."; // before the name of a field that has no column of its own
const FIELDS = {
  part_of_speech: "Part of speech", domain: "Domain", acronym: "Acronym", long_form: "Long form",
  concept: "Concept, shared by synonyms", external_id: "Id in its termbase", definition: "Definition", note: "Note on this sense",
};
const LONG = ["definition", "note"];

const dialog = $("#entry");
const outcome = $(".outcome", dialog);
let draft = null; // the row as it was `seen`, and the `form` that the controls write to
let edited = null; // the row itself

const draftName = ({ term }) => `entry draft/${term}`;
const keep = () => remember(draftName(draft.seen), draft);

function senseOf({ fields, translations }, number) {
  const values = fields.filter(({ sense }) => sense === number);
  return {
    number,
    values: Object.fromEntries(values.filter(({ name }) => !name.startsWith(OTHER)).map(({ name, value }) => [name, value])),
    others: values.filter(({ name }) => name.startsWith(OTHER)).map(({ name, value }) => ({ name: name.slice(OTHER.length), value })),
    translations: translations.filter(({ sense }) => sense === number).map((each) => ({ ...each })),
  };
}

export function openEntry(row) {
  if (!row) return;
  const [seen, kept] = [recordOf(row), recall(draftName(row))];
  const numbers = sensesOf(seen);
  const senses = (numbers.length ? numbers : [1]).map((number) => senseOf(seen, number));
  [edited, draft] = [row, kept ?? { seen, form: { term: seen.term, status: seen.status, note: seen.note, senses } }];
  outcome.textContent = kept ? "This is what you typed earlier. It is not saved yet." : "";
  remember("open entry", seen);
  draw();
  dialog.showModal();
}

/** Opens the entry that was open when the page was reloaded. */
export const resumeEntry = () => openEntry(recall("open entry"));

/** A control that writes to `object[name]`. */
function bound(tag, object, name, attributes = {}, children = []) {
  const property = attributes.type === "checkbox" ? "checked" : "value";
  const control = el(tag, attributes, children);
  control[property] = object[name] ?? "";
  control.addEventListener("input", () => {
    object[name] = control[property];
    keep();
  });
  return control;
}

const options = (values) => values.map((value) => el("option", { value }, capitalised(value)));

/** A button that changes the form's shape. `focus` picks the control to go on in. */
function reshaping(label, act, focus, attributes = {}) {
  const click = () => {
    act();
    keep();
    draw();
    ([...dialog.querySelectorAll(focus)].at(-1) ?? $(".primary", dialog)).focus();
  };
  return el("button", { type: "button", class: "quiet", click, ...attributes }, label);
}

function senseFields(sense, at, senses) {
  const own = `fieldset:nth-of-type(${at + 1})`;
  const removing = (list, item, what) => reshaping("✕", () => list.splice(list.indexOf(item), 1), `${own} .adding button`, { "aria-label": `Remove ${what}` });
  const newUsage = () => (sense.translations.some(({ language, usage }) => language === typingLanguage() && usage === "preferred") ? "admitted" : "preferred");
  return el("fieldset", {},
    el("legend", {}, `Sense ${sense.number}`),
    sense.translations.map((each) => el("div", { class: "line" },
      bound("input", each, "language", { list: "targets", size: 7, "aria-label": "Language", placeholder: "de", spellcheck: false }),
      bound("input", each, "text", { class: "wide", lang: each.language || null, dir: "auto", maxlength: 500, "aria-label": "Translation", placeholder: "Translation" }),
      bound("select", each, "usage", { "aria-label": "Usage" }, options(["preferred", "admitted", "forbidden"])),
      removing(sense.translations, each, "this translation"))),
    el("div", { class: "details" }, Object.entries(FIELDS).map(([name, label]) =>
      el("label", { class: LONG.includes(name) ? "long" : null }, label, bound(LONG.includes(name) ? "textarea" : "input", sense.values, name, { dir: "auto", maxlength: 10000 })))),
    sense.others.map((each) => el("div", { class: "line other" },
      bound("input", each, "name", { size: 14, maxlength: 200, "aria-label": "Field’s name", placeholder: "Field" }),
      bound("input", each, "value", { class: "wide", dir: "auto", maxlength: 10000, "aria-label": "Field’s value", placeholder: "Value" }),
      removing(sense.others, each, "this field"))),
    el("div", { class: "adding" },
      el("label", {}, bound("input", sense.values, "do_not_translate", { type: "checkbox" }), "Do not translate"),
      reshaping("Add a translation", () => sense.translations.push({ language: typingLanguage(), text: "", usage: newUsage() }), `${own} .line:not(.other) .wide`),
      reshaping("Add a field", () => sense.others.push({ name: "", value: "" }), `${own} .other :first-child`),
      senses.length > 1 && reshaping("Remove this sense", () => senses.splice(at, 1), ".body > button")));
}

function draw() {
  const { form, seen } = draft;
  const next = Math.max(...form.senses.map(({ number }) => number), ...sensesOf(seen)) + 1;
  fill($(".body", dialog),
    el("div", { class: "inline" },
      el("label", {}, "Spelling", bound("input", form, "term", { class: "text", maxlength: 500, required: "" })),
      el("label", { class: "narrow" }, "Status", bound("select", form, "status", {}, options(["undecided", "accepted", "rejected", "deferred"])))),
    el("label", {}, "Note", bound("textarea", form, "note", { dir: "auto", maxlength: 10000 })),
    form.senses.map(senseFields),
    reshaping("Add a sense", () => form.senses.push({ number: next, values: {}, others: [], translations: [] }), "fieldset .details > :first-child input"));
}

function translationsOf({ number, translations }) {
  const known = draft.seen.translations.map(({ language }) => language);
  const read = translations.filter(({ text }) => tidy(text)).map(({ language: typed, text, usage }) => {
    const language = known.includes(typed) ? typed : readLanguage(typed);
    if (!language) throw new RangeError(noLanguage(typed));
    return { sense: number, language, text: tidy(text), usage };
  });
  for (const each of read) {
    const others = read.filter((other) => other !== each && other.language === each.language);
    if (others.some(({ text }) => text === each.text)) throw new RangeError(`Sense ${number} has ${quoted(each.text)} twice. Remove one.`);
    if (each.usage === "preferred" && others.some(({ usage }) => usage === "preferred")) {
      throw new RangeError(`Sense ${number} can prefer only one translation into ${each.language}. Make the others admitted.`);
    }
  }
  return read;
}

function fieldsOf({ number, values, others }) {
  const named = others.filter(({ value }) => value.trim()).map(({ name, value }) => [OTHER + name.trim(), value]);
  if (named.some(([name]) => name === OTHER) || new Map(named).size < named.length) throw new RangeError(`Give each field of sense ${number} a name of its own.`);
  return [...Object.entries(values), ...named]
    .filter(([, value]) => value === true || (value && value.trim()))
    .map(([name, value]) => ({ sense: number, name, value }));
}

/** What the form changes. Deletions come first, and a preferred translation last. */
function intentsOf({ seen, form }) {
  const [translations, fields] = [form.senses.flatMap(translationsOf), form.senses.flatMap(fieldsOf)];
  const missing = (some, from, ...keys) => some.filter((one) => !from.some((other) => keys.every((key) => one[key] === other[key])));
  const translating = ({ language, text, usage, sense }) => translation(language, text, usage, sense);
  const added = missing(translations, seen.translations, "sense", "language", "text", "usage");
  const term = tidy(form.term) || seen.term;
  return [
    form.note !== seen.note && note(seen, form.note),
    missing(seen.fields, fields, "sense", "name").map((each) => ({ ...each, kind: "field", value: null })),
    missing(fields, seen.fields, "sense", "name", "value").map((each) => ({ ...each, kind: "field" })),
    missing(seen.translations, translations, "sense", "language", "text").map((each) => translating({ ...each, usage: null })),
    added.toSorted((a, b) => (a.usage === "preferred") - (b.usage === "preferred")).map(translating),
    form.status !== seen.status && decision(form.status),
    term !== seen.term && { kind: "correct", term },
  ].flat().filter(Boolean);
}

dialog.addEventListener("submit", (event) => {
  event.preventDefault();
  const { seen } = draft;
  let intents;
  try {
    intents = intentsOf(draft);
  } catch (fault) {
    return (outcome.textContent = fault.message);
  }
  const name = draftName(seen);
  remember(name, null);
  dialog.close();
  if (intents.length) perform(`Edited ${quoted(seen.term)}`, [{ row: edited, intents, seen }], { draft: { name, value: draft, event: "resume entry" } });
});
$("[data-close]", dialog).addEventListener("click", () => remember(draftName(draft.seen), null));
dialog.addEventListener("close", () => {
  if (dialog.open) return; // it was opened again before this event came
  remember("open entry", null);
  if (recall(draftName(draft.seen))) say(`What you typed for ${quoted(draft.seen.term)} is not saved. W opens it again.`);
});
on("resume entry", ({ seen }) => openEntry({ ...seen }));
