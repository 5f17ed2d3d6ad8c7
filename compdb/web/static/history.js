// The operations that changed the dictionary or the documents, and the way to take one back.

import { ask } from "./api.js";
import { $, capitalised, counted, debounced, el, fill, moment, number } from "./dom.js";
import { refreshSoon } from "./list.js";
import { say } from "./notices.js";
import { takePulse } from "./pulse.js";
import { isAllSaved } from "./saving.js";
import { on, state } from "./state.js";

const PAGE = 100;
const NAMED = 200;

const view = $("#history");
const search = $("input", view);
const dialog = $("#revert");
const { confirm } = $("form", dialog).elements;
let limit = PAGE;
let chosen = null;

const shortened = (text) => text.replaceAll(state.setting.uploads, "");
const titleOf = ({ kind, summary }) => `${capitalised(kind)}: ${shortened(summary ?? "")}`;
const cell = (content, kind) => el("td", { class: kind }, content);

function table(heads, rows) {
  return el("table", {}, el("thead", {}, el("tr", {}, heads.map((head) => el("th", { scope: "col" }, head)))), el("tbody", {}, rows));
}

const opening = (id) => el("button", { "data-operation": id, "aria-label": `Revert… operation ${id}`, click: () => openOperation(id) }, "Revert…");

async function operations() {
  const found = await ask("operations", { limit: limit + 1 });
  if (!found.length) return el("p", { class: "hint" }, "Nothing has been changed yet.");
  const earlier = () => {
    limit += PAGE;
    draw();
  };
  return [
    table(["No.", "When", "Who", "What", "Take back"], found.slice(0, limit).map((each) =>
      el("tr", { class: each.reverted_by && "reverted" },
        cell(each.id), cell(moment(new Date(each.done_at)), "when"), cell(each.done_by),
        cell([el("bdi", {}, titleOf(each)), each.reverted_by && el("small", {}, ` Reverted by ${each.reverted_by}`)], "text what"),
        cell(opening(each.id))))),
    found.length > limit && el("button", { click: earlier }, "Earlier operations"),
  ];
}

const changeOf = ({ term, change, detail }) => [el("b", {}, term), ` ${change}`, detail && `: ${detail}`];

async function changesOf(term) {
  const { records } = await ask("changes", { term });
  if (!records.length) return el("p", { class: "hint" }, "No entry has ever had that spelling.");
  return table(["No.", "When", "Who", "What", "Take back"], records.toReversed().map((each) =>
    el("tr", {}, cell(each.operation), cell(moment(new Date(each.changed_at)), "when"), cell(each.changed_by),
      cell(changeOf(each), "text what"), cell(each.operation && opening(each.operation)))));
}

async function draw() {
  const term = search.value.trim();
  const content = await (term ? changesOf(term) : operations()).catch((failure) => el("p", { class: "hint" }, failure.message));
  if (term !== search.value.trim()) return;
  const focused = document.activeElement.dataset.operation;
  fill($(".body", view), content);
  if (focused) ($(`[data-operation="${focused}"]`, view) ?? view).focus({ preventScroll: true });
}

function listOf(title, items, total = items.length) {
  const rest = total > NAMED && el("li", {}, `… and ${number(total - NAMED)} more`);
  return items.length > 0 && [el("h3", {}, title), el("ul", {}, items.slice(0, NAMED).map((item) => el("li", { class: "text" }, item)), rest)];
}

const leftOf = ({ left }) => left.map(({ name, reason }) => `${shortened(name)}: ${reason}`);

/** Shows what an operation did, and what a revert would and would not take back. */
async function openOperation(id) {
  [chosen, confirm.disabled] = [id, true];
  $("h2", dialog).textContent = `Operation ${id}`;
  $(".outcome", dialog).textContent = "Working out what a revert would do…";
  fill($(".report", dialog));
  dialog.showModal();
  try {
    const { records, total } = await ask("changes", { operation: id });
    const did = listOf("What it did", records.map(changeOf), total);
    if (chosen === id) fill($(".report", dialog), did);
    const plan = await ask("revert", { operation: id, dry_run: true });
    if (chosen !== id) return;
    const what = counted(plan.reverted.length, plan.target.entries ? "term" : "document");
    $(".outcome", dialog).textContent = `${titleOf(plan.target)}. ${plan.reverted.length ? `A revert takes it back for ${what}, as a new operation.` : "Nothing of it is left to revert."}`;
    fill($(".report", dialog), listOf("Changed again since, and left alone", leftOf(plan)), did || listOf("Documents", plan.reverted.map(shortened)));
    confirm.disabled = !plan.reverted.length;
  } catch (failure) {
    if (chosen === id) $(".outcome", dialog).textContent = failure.message;
  }
}

dialog.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (!isAllSaved()) return ($(".outcome", dialog).textContent = "Some changes are not saved yet. Try again when they are.");
  confirm.disabled = true;
  try {
    const done = await ask("revert", { operation: chosen, dry_run: false });
    dialog.close();
    say(`Reverted operation ${chosen}${done.left.length ? `, but for ${number(done.left.length)} changed since` : ""}.`);
    await takePulse();
    refreshSoon(true);
  } catch (failure) {
    $(".outcome", dialog).textContent = failure.message;
  }
});

search.addEventListener("input", debounced(draw, 250));
on("history", draw);
on("outdated", () => state.view === "history" && draw());
