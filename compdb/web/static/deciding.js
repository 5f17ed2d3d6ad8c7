// Sends the reviewer's edits, shows them at once, and undoes them.
//
// An edit names the term that was on the screen, and carries what the reviewer saw of its entry. The
// server refuses to overwrite anything else.

import { $, capitalised, counted, el, fill, number, quoted } from "./dom.js";
import { decision, previewed } from "./intents.js";
import { advance, listed, refreshSoon, reveal, update } from "./list.js";
import { say, warn } from "./notices.js";
import { enqueue, isPending } from "./saving.js";
import { decisionOf, emit, isDecisionPart, isSame, may, nameOf, on, recordOf, state } from "./state.js";

export const CANNOT_CHANGE = "Your role cannot change entries.";

const done = []; // this sitting's steps, for undo

const partsWhere = ({ parts }, test) => Object.fromEntries(Object.entries(parts).filter(([key]) => test(key)));

/**
 * `shown`, but with the decision that the row had when it was selected. A colleague's decision may
 * appear while a key is already on its way down, so it never counts as seen.
 */
export function asSeen(row, shown = recordOf(row)) {
  const { status, parts } = row.seen ?? decisionOf(shown);
  return { ...shown, status, parts: { ...partsWhere(shown, (key) => !isDecisionPart(key)), ...parts } };
}

function show(row, intents) {
  const preview = previewed(recordOf(row), intents);
  if (intents.some(({ kind }) => kind === "decide" || kind === "clear")) {
    const status = preview.status === "undecided" ? undefined : preview.status;
    preview.parts = { ...preview.parts, status };
    if (row.seen) row.seen = { status: preview.status, parts: { ...row.seen.parts, status } };
  }
  update(row, { ...preview, isEdited: true });
}

/**
 * Makes one step that undo can take back. An edit has `intents`, and a `row`; `seen` stands in for
 * the row where the reviewer saw an earlier state of it, and `title` describes one edit of several.
 * Options: a `summary` for the history, findings to `dismiss` or `recall`, a function that is called
 * when the step is `undone` or not saved, and a `draft`: its `value` is kept under its `name` if the
 * step is refused, and its `event` opens it again.
 */
export function perform(title, edits, { undone, summary, ...more } = {}) {
  if (!may("decide")) {
    undone?.();
    return warn("role", CANNOT_CHANGE);
  }
  const sent = edits.map(({ row, intents, seen = asSeen(row) }) => ({ name: nameOf(seen), seen: seen.parts, intents }));
  const made = edits.filter(({ row }) => row).map((edit) => {
    const row = listed(edit.row);
    const before = recordOf(row);
    show(row, edit.intents);
    return { edit, row, before, status: row.status };
  });
  const terms = made.flatMap(({ row, before }) => [row.term, before.term]);
  const item = enqueue({ title, titles: edits.map((edit) => edit.title), terms, ...more }, { edits: sent, summary });
  done.push({ item, edits, made, undone });
  drawTally();
  say(`${title}.`);
}

export function decide(status) {
  const row = state.current;
  if (!row) return;
  const [seen, me] = [asSeen(row), state.setting.by];
  const isMine = !row.source && row.deciders.includes(me);
  // To change one's mind also overrules whoever agreed, so the server is made to ask.
  if (isMine) seen.parts = partsWhere(seen, (key) => !key.startsWith("by/") || key === `by/${me}`);
  if (row.status !== status || (status !== "undecided" && !isMine)) {
    const verb = status === "undecided" ? "Cleared the decision on" : capitalised(status);
    perform(`${verb} ${quoted(row.term)}`, [{ row, intents: [decision(status)], seen }]);
  }
  if (status !== "undecided") advance();
}

/** Puts a row back as it was, name and all. Gives the list's row for it, if the list was reloaded since. */
function restore({ row, before }) {
  update(row, before);
  const own = listed(row);
  if (own !== row) update(own, before);
  own.seen = null;
  return own;
}

export function undo() {
  emit("leaving");
  const last = done.pop();
  if (!last) return say("Nothing to undo in this sitting. The history can revert earlier work.");
  const { item: { id, title, terms, step, dismiss, recall }, made } = last;
  const rows = made.map((each) => (each.isUnsaved ? listed(each.row) : restore(each)));
  enqueue({ title: `Undoing: ${title}`, terms, dismiss: recall, recall: dismiss }, { undoes: step.number });
  emit("undone", id);
  const first = state.rows.find((row) => rows.includes(row)) ?? (rows.length === 1 && rows[0]);
  if (last.undone) last.undone();
  else if (first) reveal(first);
  drawTally();
  say(made.length && made.every(({ isUnsaved }) => isUnsaved) ? `Dropped what was not saved: ${title}.` : `Undone: ${title}.`);
}

function drawTally() {
  const changed = new Map();
  for (const { row, before, status, isUnsaved } of done.flatMap(({ made }) => made)) {
    if (!isUnsaved) changed.set(row.term, { first: changed.get(row.term)?.first ?? before.status, status });
  }
  fill($("#tally"), ["accepted", "rejected", "deferred"].map((status) => {
    const count = [...changed.values()].filter((each) => each.status === status && each.first !== status).length;
    return count > 0 && el("span", { class: status }, el("b", {}, number(count)), ` ${status}`);
  }));
}

on("answered", ({ item, conflicts, left, refusal }) => {
  const own = done.find((each) => each.item.id === item.id);
  const edits = item.step?.edits ?? [];
  const conflicting = new Set(conflicts.map(({ place }) => own?.edits[place]));
  for (const made of own?.made ?? []) {
    made.isUnsaved = Boolean(refusal) || conflicting.has(made.edit);
    if (made.isUnsaved && !isPending(made.row)) restore(made);
    // A correction may have led into another entry, which the reviewer is about to see.
    else if (!isSame(made.row, made.before)) made.row.seen = null;
  }
  const resume = item.draft && { "Edit it again": () => emit(item.draft.event, item.draft.value) };
  if (refusal) warn(item.id, `Not saved: ${item.title}. ${refusal}`, { ...resume, Dismiss() {} });
  if (left.length) {
    const some = left.slice(0, 5).map(({ name, reason }) => `${quoted(name)} (${reason})`).join(", ");
    warn(item.id, `Undo left what others have done: ${some}${left.length > 5 ? ", and more" : ""}.`);
  }
  if (refusal || left.length) emit("refused");
  if (conflicts.length && conflicts.length < edits.length) {
    say(`Saved ${counted(edits.length - conflicts.length, "term")}, but not ${number(conflicts.length)} that someone else changed.`);
  } else if (refusal || conflicts.length) {
    say(`Not saved: ${item.title}.`);
    own?.undone?.();
  }
  drawTally();
  const isAsShown = own?.made.length && own.made.every(({ row, isUnsaved }) => !row.typed && !isUnsaved);
  if (!isAsShown) refreshSoon(true);
});
