// Decisions take effect on the page at once, and are saved in the background.

import { $, capitalised, counted, el, fill, number, quoted } from "./dom.js";
import { advance, reveal, update } from "./list.js";
import { say, warn } from "./notices.js";
import { enqueue, isPending } from "./saving.js";
import { isSame, on, state, stateOf } from "./state.js";

export const CORRECTED = "Corrected to ";

const steps = []; // this sitting's, for undo: a title and the changes that belong together
const rowsOf = new WeakMap(); // from a change to its row, which may have left the list
const tallied = new Map(); // from the id of each row that was changed to its first and present status

const listed = (row) => state.rows.find((other) => isSame(other, row)) ?? row;

function apply(row, wanted, seen = stateOf(row)) {
  const change = { id: row.id, lemmas: row.lemmas, seen, wanted };
  rowsOf.set(change, row);
  tallied.set(row.id, { first: tallied.get(row.id)?.first ?? seen.status, status: wanted.status });
  update(row, { ...wanted, isTouched: true });
  return change;
}

/** A note without the lines in which this page gave its reason for a rejection. */
function withoutReasons(note) {
  const isReason = (line) => [CORRECTED, state.setting.bulk_note].some((start) => line.startsWith(`${start}“`));
  return note.split("\n").filter((line) => !isReason(line)).join("\n");
}

/** Makes one step that undo can take back. Each edit is a row and its new fields. */
export function perform(title, edits) {
  const changes = edits.map(([row, fields]) => {
    const own = listed(row);
    const wanted = { ...stateOf(own), ...fields };
    if (wanted.status !== "rejected") wanted.note = withoutReasons(wanted.note);
    const isMine = ["term", "status", "note"].some((name) => wanted[name] !== own[name]);
    return apply(own, isMine ? { ...wanted, by: state.setting.by, source: null } : wanted);
  });
  steps.push({ title, changes });
  enqueue(changes);
  drawTally();
  say(`${title}.`);
}

export function decide(status) {
  const row = state.current;
  if (!row) return;
  const verb = status === "undecided" ? "Cleared the decision on" : capitalised(status);
  if (row.status !== status) perform(`${verb} ${quoted(row.term)}`, [[row, { status }]]);
  if (status !== "undecided") advance();
}

export function undo() {
  const step = steps.pop();
  if (!step) return say("Nothing to undo in this sitting. Backspace clears an earlier decision.");
  if (!step.changes.length) return undo();
  const reversed = step.changes.toReversed().map((change) =>
    apply(listed(rowsOf.get(change)), change.seen, change.wanted));
  enqueue(reversed);
  const rows = reversed.map((change) => rowsOf.get(change));
  const first = state.rows.find((row) => rows.includes(row)) ?? (rows.length <= 2 && rows.at(-1));
  if (first) reveal(first);
  drawTally();
  say(`Undone: ${step.title}.`);
}

function drawTally() {
  const made = [...tallied.values()].filter(({ first, status }) => status !== first);
  fill($("#tally"), ["accepted", "rejected", "deferred"].map((status) => {
    const count = made.filter((row) => row.status === status).length;
    return count > 0 && el("span", { class: status }, el("b", {}, number(count)), ` ${status}`);
  }));
}

const conflicts = [];

function reportConflict(row, change, problem) {
  const isNew = ([name, value]) => JSON.stringify(value) !== JSON.stringify(change.seen[name]);
  conflicts.push([row, Object.fromEntries(Object.entries(change.wanted).filter(isNew))]);
  const others = conflicts.length - 1;
  const more = others ? ` The same goes for ${counted(others, "earlier change")}.` : "";
  warn("conflict", `${problem} Your change was not saved.${more}`, {
    "Keep theirs": () => conflicts.splice(0),
    "Use mine": () => perform(`Overrode ${others ? counted(others + 1, "term") : quoted(row.term)}`, conflicts.splice(0)),
  });
}

on("answered", ({ change, stored, problem, conflict }) => {
  const row = listed(rowsOf.get(change) ?? { ...change, ...change.seen });
  if (!isPending(change.id)) update(row, stored);
  if (!problem) return;
  for (const step of steps) step.changes = step.changes.filter((other) => other !== change);
  tallied.delete(change.id);
  drawTally();
  say(`Not saved: ${quoted(change.wanted.term)}.`);
  if (conflict) reportConflict(row, change, problem);
  else warn(`refused ${change.id}`, `${quoted(change.wanted.term)} was not saved. ${problem}`);
});
