// Checks dropped translations against the dictionary, and goes through the findings.

import { ask, taskOf } from "./api.js";
import { perform } from "./deciding.js";
import { $, capitalised, counted, download, el, fill, marked, number, pause, quoted, tidy, unseen } from "./dom.js";
import { Picker } from "./dropping.js";
import { openEntry } from "./entry.js";
import { translation } from "./intents.js";
import { say, warn } from "./notices.js";
import { isAllSaved } from "./saving.js";
import { on, state } from "./state.js";
import { focusView, showView } from "./views.js";

const MEANINGS = {
  forbidden: "It has a forbidden translation.",
  translated: "It translates a term that must stay as it is.",
  untranslated: "It was left untranslated.",
  missing: "It lacks the dictionary’s translation.",
  reworded: "It has the translation’s words, but in another shape.",
  ambiguous: "The source does not show whether this is the command or the noun.",
  similar: "It has a word that only holds or resembles the translation.",
  partial: "It has the translation less often than the source has the term.",
  inconsistent: "Most other segments translate the term differently.",
  unaligned: "No translation could be aligned with this segment.",
};
const NAMED_FILES = 3;
const MARKS = { dismissed: "✕", admitted: "✓" };

const list = $("#findings");
const wording = $("#wording input");
let result = null;
let current = null;
let isOutdated = false; // an undo has reached back before the last check
let isTrying = false; // the server is judging a wording

const picker = new Picker($("#check .picker"), {
  source: ["A bilingual file, or a source", "Drop it here, or click to choose. XLIFF, TMX and PO hold both languages."],
  translation: ["The source’s translation", "Only where that is a file of its own, such as a second DOCX."],
  language: "Target language, if the files do not name it",
}, () => (picker.names("translation").length && !picker.language.value ? picker.language.focus() : picker.names("source").length && start()), { startsOver: true });

const canAdmit = (finding) => Boolean(finding) && !finding.settled && ["missing", "reworded", "similar"].includes(finding.kind);

function sides(text, span) {
  const [characters, [from, to]] = [[...text], span ?? [0, 0]]; // the server counts code points
  return { before: characters.slice(0, from).join(""), match: characters.slice(from, to).join(""), after: characters.slice(to).join("") };
}

function drawRow(finding) {
  const { element, term, kind, severity, found, language, settled } = finding;
  element.className = `row finding ${settled ?? severity}`;
  fill(element,
    el("span", { class: "mark", "aria-hidden": true }, MARKS[settled] ?? (severity === "error" ? "●" : "○")),
    el("span", { class: "name" }, el("bdi", { class: "term text" }, term ?? "Whole segment"), found && el("bdi", { class: "translation", lang: language }, found)),
    el("span", { class: "uses" }, unseen(`, ${severity}, `), settled ?? kind));
}

function drawSummary() {
  const open = result.findings.filter(({ settled }) => !settled);
  const errors = open.filter(({ severity }) => severity === "error").length;
  const rates = result.rates.filter(({ success_rate: rate }) => rate != null).map(({ language, success_rate: rate }) => `${(rate * 100).toFixed(1)}% of the terms were right in ${language}`);
  const dismissed = result.findings.filter(({ settled }) => settled === "dismissed").length;
  fill($("#verdicts"),
    el("p", { class: "text" }, result.files.slice(0, NAMED_FILES).join(", "), result.files.length > NAMED_FILES && ", …"),
    el("p", {}, el("b", {}, `${counted(errors, "error")} and ${counted(open.length - errors, "warning")}`), " left", result.unchecked.length > 0 && ", but the check is not complete"),
    el("p", { class: "hint" }, [...rates, dismissed > 0 && `${number(dismissed)} dismissed`, result.unlisted > 0 && `${number(result.unlisted)} more in the report`].filter(Boolean).join(" · ")),
    el("p", { class: "hint" }, result.coverage),
    result.unchecked.map((text) => el("p", { class: "unchecked text" }, `Not checked: ${text}`)),
    result.notes.map((text) => el("p", { class: "hint text" }, text)));
}

function select(finding) {
  current?.element.setAttribute("aria-selected", false);
  current = finding ?? null;
  [$("#finding").hidden, $("#unchecked").hidden] = [!current, Boolean(current)];
  if (!current) return list.removeAttribute("aria-activedescendant");
  const { element, term, kind, severity, language, expected, path, segment, source, target, settled, usual, found } = current;
  element.setAttribute("aria-selected", true);
  list.setAttribute("aria-activedescendant", element.id);
  element.scrollIntoView({ block: "nearest" });
  fill($("#finding .title"), el("h2", { class: "text" }, term ?? "Whole segment"), el("span", { class: `verdict ${settled ?? severity}` }, capitalised(settled ?? `${severity}: ${kind}`)));
  fill($("#finding .facts"), el("span", {}, MEANINGS[kind]), el("span", {}, `${path}, segment ${segment}`));
  fill($("#finding dl"),
    el("dt", {}, state.setting.language), el("dd", {}, marked(sides(source, current.source_span), state.setting.language)),
    el("dt", {}, language), el("dd", {}, marked(sides(target, current.target_span), language)),
    expected && [el("dt", {}, "Expected"), el("dd", { class: "text", lang: language }, el("b", {}, expected))],
    usual && [el("dt", {}, "Usual here"), el("dd", { class: "text" }, el("bdi", { lang: language }, usual), el("small", {}, " Most segments have this, so the dictionary may be wrong."))]);
  $("#wording").hidden = !canAdmit(current);
  $("[data-action=admit]").disabled = !canAdmit(current);
  $("[data-action=dismiss]").hidden = settled === "dismissed";
  $("[data-action=restore]").hidden = settled !== "dismissed";
  $("[data-action=findingEntry]").disabled = !term;
  $("#wording .outcome").textContent = "";
  wording.value = found ?? "";
  wording.lang = language;
}

export function moveFinding(steps) {
  const all = result?.findings ?? [];
  const at = current ? all.indexOf(current) : all.length;
  if (all.length) select(all[Math.max(0, Math.min(all.length - 1, at + steps))]);
}

/** Marks findings, goes on to the next open one, and gives what takes that back. */
function settle(findings, how) {
  const [first, own, before] = [current, result, current.settled];
  const mark = (settled) => {
    for (const each of findings) drawRow(Object.assign(each, { settled }));
    drawSummary();
  };
  mark(how);
  const isOpen = ({ settled }) => !settled;
  select(own.findings.slice(own.findings.indexOf(first)).find(isOpen) ?? own.findings.find(isOpen) ?? first);
  return () => {
    isOutdated = result !== own;
    if (isOutdated) return;
    mark(before);
    select(first);
  };
}

/** The same term in the same text has one id, however often the segment occurs. */
const withItsTwins = ({ id, settled }) => result.findings.filter((each) => each.id === id && each.settled === settled);
const described = ({ term }) => `the finding on ${term ? quoted(term) : "a whole segment"}`;

export function dismiss() {
  const finding = current;
  if (!finding || finding.settled) return moveFinding(1);
  perform(`Dismissed ${described(finding)}`, [], { dismiss: [finding.id], undone: settle(withItsTwins(finding), "dismissed") });
}

export function restore() {
  const finding = current;
  if (finding?.settled !== "dismissed") return;
  perform(`Brought back ${described(finding)}`, [], { recall: [finding.id], undone: settle(withItsTwins(finding), undefined) });
}

function refuse(message) {
  $("#wording .outcome").textContent = message;
  say(message);
  wording.focus();
}

/** The server judges the term's segments with the wording first, so only what it settles is marked. */
export async function admit() {
  const [finding, text] = [current, tidy(wording.value)];
  if (!canAdmit(finding)) return say("This finding has no wording to admit. W opens its entry.");
  if (!text) return refuse("Type the wording to admit, and press Enter.");
  const { term, language: to } = finding;
  const alike = [finding, ...result.findings.filter((each) => each !== finding && canAdmit(each) && each.term === term && each.language === to)];
  const segments = alike.map(({ source, target }) => ({ source, target }));
  isTrying = true;
  const trial = await saved().then(() => ask("try_wording", { term, to, wording: text, segments })).finally(() => (isTrying = false));
  if (current !== finding) return;
  if (trial.right_now[0]) return again(result); // the dictionary has changed since the check
  const known = trial.row.translations.find((each) => each.language === trial.language && each.text.toLowerCase() === text.toLowerCase());
  if (known) return refuse(`${quoted(text)} is ${known.usage} already.`);
  if (!trial.right_then[0]) return refuse(`${quoted(text)} is not in this translation, so it was not admitted.`);
  const undone = settle(alike.filter((each, at) => trial.right_then[at]), "admitted");
  perform(`Admitted ${quoted(text)} for ${quoted(term)}`, [{ row: trial.row, intents: [translation(trial.language, text, "admitted", trial.sense)] }], { undone });
}

export const editWording = () => canAdmit(current) && wording.select();

export async function openFindingEntry() {
  const term = current?.term;
  if (!term) return;
  await saved();
  const [row] = await ask("refreshed", { names: [{ term }] });
  openEntry(row);
}

/** A check reads the dictionary, so it must have the reviewer's changes. */
async function saved() {
  for (let tries = 0; !isAllSaved(); tries += 1) {
    if (tries > 50) throw new Error("Some changes are not saved yet. Try again when they are.");
    await pause(100);
  }
}

/** The last check's findings must not stand beside the failure of the next. */
function forget() {
  result = null;
  fill(list);
  $("#check").classList.remove("checked");
}

async function work(begin) {
  if (picker.isBusy) return;
  select(null);
  try {
    const { findings, dismissed, total, ...rest } = await picker.follow("check", () => saved().then(begin));
    result = { ...rest, unlisted: total - findings.length, findings: [...findings, ...dismissed.map((each) => ({ ...each, settled: "dismissed" }))] };
    result.findings.forEach((finding, at) => {
      finding.element = el("div", { role: "option", id: `finding-${at}`, "aria-selected": false, click: () => select(finding) });
      drawRow(finding);
    });
    fill(list, result.findings.map(({ element }) => element));
    $("#check").classList.add("checked");
    drawSummary();
    select(result.findings[0]);
    say(`${$("#verdicts b").parentNode.textContent}.`);
    if (result.rates.length) picker.reset();
    if (state.view === "check") focusView();
  } catch (failure) {
    forget();
    picker.tell(failure.message);
  }
}

const start = () => work(() => picker.start("check_files"));
const again = ({ drop, to }) => work(() => ask("check_files", { drop, to }));

export function checkFiles(files) {
  showView("check");
  picker.add(files);
}

$("#unchecked form").addEventListener("submit", (event) => {
  event.preventDefault();
  start();
});
$("#again").addEventListener("click", () => again(result));
$("#another").addEventListener("click", () => {
  if (!picker.isBusy) picker.reset();
  select(null);
});
$("#report").addEventListener("click", async () => {
  try {
    await saved();
    download(`${state.setting.corpus}-check.xlsx`, await ask("check_report", { drop: result.drop, to: result.to }));
  } catch (failure) {
    warn("report", failure.message);
  }
});
$("#wording").addEventListener("submit", (event) => {
  event.preventDefault();
  list.focus();
  admit();
});

// Until the server has answered, another key would act on a finding that is about to be left.
for (const type of ["keydown", "click"]) {
  $("#check").addEventListener(type, (event) => {
    if (!isTrying) return;
    event.preventDefault();
    event.stopPropagation();
  }, { capture: true });
}

on("saved", () => {
  if (isOutdated && result) again(result);
  isOutdated = false;
});

// After a reload, the files of the last check are still with the server.
on("check", async () => {
  const last = !result && !picker.isBusy && (await taskOf("check").catch(() => null));
  if (result) return; // new files were checked meanwhile
  if (last?.phase) work(() => last);
  else if (last?.result) again(last.result);
});
