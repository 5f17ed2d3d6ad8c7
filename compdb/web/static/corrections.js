// Finds the terms that post-editors keep correcting in dropped files, and goes through them.

import { ask, taskOf } from "./api.js";
import { perform } from "./deciding.js";
import { $, capitalised, counted, download, el, fill, marked, number, percent, quoted, unseen } from "./dom.js";
import { Picker } from "./dropping.js";
import { openEntry } from "./entry.js";
import { decision, sensesOf, translation } from "./intents.js";
import { listed } from "./list.js";
import { say, warn } from "./notices.js";
import { on, state } from "./state.js";
import { focusView, showView } from "./views.js";

const STANDINGS = {
  missing: () => "The dictionary has no translation of it.",
  ignored: () => "The dictionary has this translation, and the engine ignored it.",
  disagrees: ({ expected }) => `The dictionary disagrees with the post-editors: it ${expected ? `prefers ${quoted(expected)}` : "rejects the term or forbids this translation"}.`,
};

const list = $("#corrected");
let result = null;
let current = null;
let rows = new Map(); // each term's row of the review, which has its entry
const edited = new Set(); // terms whose rows are out of date once the edits are saved

const picker = new Picker($("#corrections .picker"), {
  source: ["Post-edited files, or a source", "Drop them here, or click to choose. XLIFF often holds the engine’s draft too."],
  translation: ["The final translation", "Only where that is a file of its own."],
  machine: ["The engine’s output", "Only where the files hold no draft."],
  language: "Target language, if the files do not name it",
}, () => $("#uncompared .primary").focus());

function drawRow(correction) {
  const { element, term, translation: text, language, segments, part_of_speech: kind, settled } = correction;
  element.className = `row correction ${settled ? "accepted" : ""}`;
  fill(element,
    el("span", { class: "mark", "aria-hidden": true }, settled && "✓"),
    el("span", { class: "name" }, el("bdi", { class: "term text" }, term, kind === "verb" && " (verb)"), el("bdi", { class: "translation", lang: language }, text)),
    el("span", { class: "uses" }, unseen(settled ? ", accepted, corrected in " : ", corrected in "), number(segments)));
}

function example(each, language) {
  const side = (prefix) => ({ before: each[`${prefix}before`], match: each[`${prefix}match`], after: each[`${prefix}after`] });
  return el("dl", {},
    el("dt", {}, state.setting.language), el("dd", {}, marked(side(""), state.setting.language)),
    el("dt", {}, "Engine"), el("dd", { class: "draft" }, marked(side("draft_"), language)),
    el("dt", {}, "Final"), el("dd", {}, marked(side("target_"), language), el("small", { class: "text" }, `${each.path}, segment ${each.segment}`)));
}

function select(correction) {
  current?.element.setAttribute("aria-selected", false);
  current = correction ?? null;
  [$("#correction").hidden, $("#uncompared").hidden] = [!current, Boolean(current)];
  if (!current) return list.removeAttribute("aria-activedescendant");
  const { element, term, translation: text, machine, language, segments, uses, dictionary, prevented, examples, settled } = current;
  element.setAttribute("aria-selected", true);
  list.setAttribute("aria-activedescendant", element.id);
  element.scrollIntoView({ block: "nearest" });
  fill($("#correction .title"), el("h2", { class: "text" }, term), settled && el("span", { class: "verdict accepted" }, "Accepted"));
  fill($("#correction .facts"),
    el("span", {}, capitalised(current.part_of_speech)),
    el("span", {}, `Corrected in ${number(segments)} of ${counted(uses, "segment")}`),
    el("span", {}, `The entries down to here prevent ${percent(prevented)} of the corrections`));
  fill($("#correction .body"),
    el("p", { class: "change text", lang: language }, machine && [el("del", {}, machine), " → "], el("ins", {}, text)),
    !settled && el("p", { class: `standing text ${dictionary}` }, STANDINGS[dictionary](current)),
    examples.map((each) => example(each, language)));
  $("[data-action=takeAndForbid]").disabled = !machine;
}

export function moveCorrection(steps) {
  const all = result?.rows ?? [];
  const at = current ? all.indexOf(current) : all.length;
  if (all.length) select(all[Math.max(0, Math.min(all.length - 1, at + steps))]);
}

/** A noun and its verb are two senses of one entry. */
function senseFor(row, kind) {
  const kindOf = (sense) => row.fields.find((each) => each.sense === sense && each.name === "part_of_speech")?.value;
  const senses = sensesOf(row);
  const own = senses.find((each) => kindOf(each)?.toLowerCase() === kind);
  const sense = own ?? senses.find((each) => !kindOf(each)) ?? (senses.at(-1) ?? 0) + 1;
  return { sense, naming: own ? [] : [{ kind: "field", sense, name: "part_of_speech", value: kind }] };
}

/** Accepts the term with the post-editors' translation, and goes on to the next open one. */
export function takeCorrection({ forbids }) {
  if (!current) return;
  const [correction, own, before] = [current, result, current.settled];
  const { term, translation: text, machine } = correction;
  if (forbids && !machine) return say("The engine has no one word for this term, so there is none to forbid.");
  const [row, language] = [rows.get(term), result.stored_as[correction.language]];
  const { sense, naming } = senseFor(row, correction.part_of_speech);
  const intents = [decision("accepted"), ...naming, translation(language, text, "preferred", sense), ...(forbids ? [translation(language, machine, "forbidden", sense)] : [])];
  const mark = (settled) => {
    edited.add(term);
    drawRow(Object.assign(correction, { settled }));
  };
  const undone = () => {
    mark(before);
    if (result === own) select(correction);
  };
  mark(true);
  perform(`Accepted ${quoted(term)} as ${quoted(text)}${forbids ? `, and forbade ${quoted(machine)}` : ""}`, [{ row, intents }], { undone });
  // The list's row may be older or newer than what this view showed, but it now has the edit.
  rows.set(term, listed(row));
  select(own.rows.slice(own.rows.indexOf(correction)).find(({ settled }) => !settled) ?? correction);
}

export async function openCorrectionEntry() {
  if (current) openEntry((await rowsOf([current.term])).get(current.term));
}

async function rowsOf(terms) {
  const found = await ask("refreshed", { names: terms.map((term) => ({ term })) });
  return new Map(terms.map((term, at) => [term, found[at]]));
}

async function work(begin) {
  if (picker.isBusy) return;
  select(null);
  try {
    const found = await picker.follow("corrections", begin);
    rows = await rowsOf([...new Set(found.rows.map(({ term }) => term))]);
    result = found;
    result.rows.forEach((correction, at) => {
      correction.element = el("div", { role: "option", id: `correction-${at}`, "aria-selected": false, click: () => select(correction) });
      drawRow(correction);
    });
    fill(list, result.rows.map(({ element }) => element));
    fill($("#savings"), el("p", {}, result.summary),
      result.unlisted > 0 && el("p", { class: "hint" }, `${number(result.unlisted)} more are in the sheet.`),
      result.notes.map((text) => el("p", { class: "hint text" }, text)));
    $("#corrections").classList.add("compared");
    picker.reset();
    select(result.rows[0]);
    say(result.summary);
    if (state.view === "corrections") focusView();
  } catch (failure) {
    result = null;
    $("#corrections").classList.remove("compared");
    picker.tell(failure.message);
  }
}

export function compareFiles(files) {
  showView("corrections");
  select(null);
  picker.add(files);
}

$("#uncompared form").addEventListener("submit", (event) => {
  event.preventDefault();
  work(() => picker.start("corrections"));
});
$("#other-edits").addEventListener("click", () => select(null));
$("#corrections-sheet").addEventListener("click", async () => {
  try {
    download(`${state.setting.corpus}-corrections.xlsx`, await ask("corrections_sheet", { drop: result.drop, to: result.to }));
  } catch (failure) {
    warn("sheet", failure.message);
  }
});

on("saved", async () => {
  const terms = [...edited];
  edited.clear();
  if (!terms.length) return;
  for (const [term, row] of await rowsOf(terms)) if (!edited.has(term)) rows.set(term, row);
});

// After a reload, the last files are still with the server. The dictionary may have changed since.
on("corrections", async () => {
  const last = !result && !picker.isBusy && (await taskOf("corrections").catch(() => null));
  if (result) return; // new files were compared meanwhile
  if (last?.phase) work(() => last);
  else if (last?.result) work(() => ask("corrections", { drop: last.result.drop, to: last.result.to }));
});
