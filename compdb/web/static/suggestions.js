// The selected term's translations and suggestions, a line for each language.

import { asSeen, perform } from "./deciding.js";
import { $, counted, el, fill, kbd, percent, quoted, unseen } from "./dom.js";
import { evidenceOf } from "./evidence.js";
import { decision, firstSense, preferredIn, translation } from "./intents.js";
import { chooseLanguages, languageName, shownLanguages, targets, typingLanguage } from "./languages.js";
import { advance } from "./list.js";
import { say } from "./notices.js";
import { on, state } from "./state.js";

const SURE = 0.8;

let picked = null; // by the arrow keys

const isSameText = (a, b) => a.language === b.language && a.text.toLowerCase() === b.text.toLowerCase();

const backing = ({ confidence, origin }) => (confidence == null ? `from ${origin}` : percent(confidence));

/** Those that the entry does not prefer or forbid yet. */
function offered(row = state.current) {
  const settled = row?.translations.filter(({ usage }) => usage !== "admitted") ?? [];
  const all = (row && evidenceOf(row)?.suggestions) ?? [];
  return all.filter((each) => shownLanguages().includes(each.language) && !settled.some((own) => isSameText(own, each)));
}

/** The one that the keys act on: at first the best in the first language that lacks a translation. */
function highlighted() {
  const all = offered();
  return all.find((each) => picked && isSameText(each, picked)) ?? all.find(({ language }) => !preferredIn(state.current, language));
}

export function pick(steps) {
  const all = offered();
  if (!all.length) return;
  const at = all.indexOf(highlighted());
  picked = all.at(at < 0 ? 0 : (at + steps) % all.length);
  say(`${languageName(picked.language)}: ${picked.text}, ${backing(picked)}.`);
  draw();
}

/** Stays on the term while another language has a suggestion and no translation. */
export function adopt(suggestion = highlighted()) {
  if (!suggestion && state.current && evidenceOf(state.current)?.isPartial !== false) return say("The suggestions are still on their way.");
  if (!suggestion) return say(offered().length ? "Choose a suggestion with ← and →." : "There is no suggestion. T types a translation.");
  const [row, { language, text }] = [state.current, suggestion];
  const accept = asSeen(row).status === "accepted" ? [] : [decision("accepted")];
  picked = null;
  perform(`Accepted ${quoted(row.term)} as ${quoted(text)}`, [{ row, intents: [...accept, translation(language, text, "preferred", firstSense(row))] }]);
  if (!highlighted()) advance();
}

export function forbid(suggestion = highlighted()) {
  if (!suggestion) return say("No suggestion is chosen.");
  const [row, { language, text }] = [state.current, suggestion];
  picked = null;
  perform(`Forbade ${quoted(text)} for ${quoted(row.term)}`, [{ row, intents: [translation(language, text, "forbidden")] }]);
}

/** The second click of a double click would land on the next suggestion. */
const once = (act) => (event) => {
  $("#list").focus({ preventScroll: true });
  if (event.detail < 2) act();
};

function suggestionItem(suggestion, isHighlighted) {
  const { language, text, confidence, segments } = suggestion;
  const evidence = segments ? `${counted(segments, "segment")} of the memory ${segments === 1 ? "has" : "have"} it.` : "No segment of the memory bears it out.";
  const title = `Accept with this translation. ${evidence}`;
  return el("li", { class: `suggestion${confidence >= SURE ? " sure" : ""}`, "aria-current": isHighlighted || null },
    el("button", { click: once(() => adopt(suggestion)), title },
      unseen("Accept with "), el("bdi", { lang: language }, text), el("small", {}, backing(suggestion)), isHighlighted && kbd("Y")),
    el("button", { click: once(() => forbid(suggestion)), title: "Forbid this translation" },
      el("span", { "aria-hidden": true }, "✕"), unseen(`Forbid ${text}`), isHighlighted && kbd("V")));
}

function ownItem({ sense, language, text, usage }, hasSenses) {
  const remark = [hasSenses && `sense ${sense}`, usage !== "preferred" && usage].filter(Boolean).join(", ");
  return el("li", { class: usage }, el("bdi", { lang: language }, text), el("small", {}, remark));
}

function choice(tag) {
  const change = ({ target }) => {
    const others = shownLanguages().filter((each) => each !== tag);
    $("#list").focus();
    chooseLanguages("languages", target.checked ? [...others, tag] : others);
  };
  const isFixed = tag === typingLanguage();
  const box = { type: "checkbox", checked: shownLanguages().includes(tag) ? "" : null, disabled: isFixed ? "" : null, change };
  return el("label", { title: languageName(tag) }, el("input", box), tag);
}

function draw() {
  const row = state.current;
  if (!row) return;
  const [suggestions, chosen] = [offered(), highlighted()];
  const hasSenses = new Set(row.translations.map(({ sense }) => sense)).size > 1;
  const lines = [...new Set([...shownLanguages(), ...row.translations.map(({ language }) => language)])].map((tag) => {
    const own = row.translations.filter(({ language }) => language === tag).sort((a, b) => (b.usage === "preferred") - (a.usage === "preferred"));
    const items = [
      ...own.map((each) => ownItem(each, hasSenses)),
      ...suggestions.filter(({ language }) => language === tag).map((each) => suggestionItem(each, each === chosen)),
    ];
    return items.length > 0 && [el("dt", { title: languageName(tag) }, tag), el("dd", {}, el("ul", { class: "chips" }, items))];
  }).filter(Boolean);
  const choices = targets().length > 1 && el("div", { role: "group", "aria-label": "Languages shown" }, targets().toSorted().map(choice));
  $("#translations").hidden = !lines.length && !choices;
  fill($("#translations"),
    el("header", {}, el("h3", {}, suggestions.length ? "Translations and suggestions" : "Translations"), choices),
    lines.length ? el("dl", {}, lines) : el("p", { class: "hint" }, evidenceOf(row)?.isPartial === false ? "None yet." : "\u00a0"));
}

on("selected", () => {
  picked = null;
  draw();
});
on("changed", draw);
on("evidence", draw);
on("languages", draw);
