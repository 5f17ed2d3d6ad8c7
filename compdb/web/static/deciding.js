// Changes take effect on the page at once, and are saved in the background.
//
// Each carries the term as its reviewer saw it. For the selected row that is `row.seen`: the row as
// it was when they came to it, with their own changes. Others' changes show on it, but a key may be
// on its way down already, so the server is still asked whether they conflict.

import { $, capitalised, el, fill, number, quoted } from "./dom.js";
import { advance, listed, refreshSoon, reveal, update } from "./list.js";
import { say, warn } from "./notices.js";
import { enqueue, narrowUndo, pendingIds } from "./saving.js";
import { emit, isSame, nameOf, on, state, stateOf } from "./state.js";

const done = []; // this sitting's steps, for undo
const tallied = new Map(); // from each row's id to its first and present status

export const seenOf = (row) => row.seen ?? stateOf(row);

function show(row, fields) {
  if (fields.status) tallied.set(row.id, { first: tallied.get(row.id)?.first ?? row.status, status: fields.status });
  if (row.seen) row.seen = stateOf({ ...row.seen, ...fields });
  update(row, { ...fields, isTouched: true });
}

/**
 * Makes one step that undo can take back. An edit has a `row` and its new `fields`, and what was
 * `seen` of them if that is not the row's. `more` goes into the step; `undone` is called by undo.
 */
export function perform(title, edits, { undone, ...more } = {}) {
  const made = edits.map(({ row, fields, seen: shown }) => {
    const [own, seen] = [row && listed(row), { ...(row && seenOf(row)), ...shown }];
    const news = { ...fields };
    if (fields.status && fields.status !== seen.status) Object.assign(news, { by: state.setting.by, source: null, reason: fields.reason ?? "" });
    const change = { id: row?.id, lemmas: row && nameOf(row).lemmas, seen, wanted: { ...seen, ...news } };
    if (!own) return { change };
    if (change.wanted.term !== own.term && fields.term) Object.assign(news, { typed: true, entry: null });
    const before = Object.fromEntries(Object.keys(news).map((name) => [name, own[name]]));
    show(own, news);
    return { change, row: own, before };
  });
  const step = enqueue({ title, changes: made.map(({ change }) => change), ...more });
  const reversed = made.map(({ change: { id, seen, wanted } }) => ({ id, seen: wanted, wanted: seen }));
  done.push({ id: step.id, made, undone, undo: { title: `Undoing: ${title}`, changes: reversed, recall: more.dismiss, dismiss: more.recall }, title });
  drawTally();
  say(`${title}.`);
}

export function decide(status) {
  const row = state.current;
  if (!row) return;
  const verb = status === "undecided" ? "Cleared the decision on" : capitalised(status);
  if (seenOf(row).status !== status) {
    perform(`${verb} ${quoted(row.term)}`, [{ row, fields: { status } }]);
  } else if (row.status !== status) {
    // Someone has just overruled it. To confirm it is to contradict them, so the server will ask.
    const seen = status === "undecided" ? stateOf(row) : { status: "undecided" };
    perform(`${verb} ${quoted(row.term)}`, [{ row, fields: { status }, seen }]);
  }
  if (status !== "undecided") advance();
}

export function undo() {
  emit("leaving");
  const last = done.pop();
  if (!last) return say("Nothing to undo in this sitting. The history can revert earlier work.");
  const made = last.made.filter(({ isRefused }) => !isRefused);
  if (last.made.length && !made.length) return undo();
  const rows = made.filter(({ row }) => row).map(({ row, before }) => {
    show(listed(row), before);
    return listed(row);
  });
  enqueue({ ...last.undo, undoes: last.id });
  const first = state.rows.find((row) => rows.includes(row)) ?? (rows.length === 1 && rows[0]);
  if (last.undone) last.undone();
  else if (first) reveal(first);
  drawTally();
  say(`Undone: ${last.title}.`);
}

function drawTally() {
  const made = [...tallied.values()].filter(({ first, status }) => status !== first);
  fill($("#tally"), ["accepted", "rejected", "deferred"].map((status) => {
    const count = made.filter((row) => row.status === status).length;
    return count > 0 && el("span", { class: status }, el("b", {}, number(count)), ` ${status}`);
  }));
}

function settle(made, { stored, problem }, pending) {
  const { change, before } = made;
  const row = listed(made.row);
  if (problem) {
    tallied.delete(change.id);
    Object.assign(row, before);
  }
  if (pending.has(change.id)) return;
  // What the reviewer did not change stays as they saw it, and so does who decided.
  const isNews = problem || change.seen.term !== change.wanted.term || ("status" in before && stored.status !== change.wanted.status);
  const known = isNews ? Object.keys(stored) : ["entry", ...Object.keys(before).filter((name) => !["by", "source"].includes(name))];
  if (row.seen) row.seen = stateOf({ ...row.seen, ...Object.fromEntries(known.map((name) => [name, stored[name]])) });
  update(row, stored);
}

on("answered", ({ step, ...answer }) => {
  const { results, left, refusal } = answer;
  const own = done.find(({ id }) => id === step.id);
  const pending = pendingIds();
  if (own) narrowUndo(own.undo, step, answer);
  own?.made.forEach((made, at) => {
    const result = results[at] ?? { stored: made.change.seen, problem: refusal };
    made.isRefused = Boolean(result.problem);
    if (made.row) settle(made, result, pending);
    else if (state.current && isSame(state.current, result.stored)) update(state.current, { ...result.stored, seen: result.stored });
  });
  const problems = [refusal, ...results.filter(({ mine }) => !mine).map(({ problem }) => problem)].filter(Boolean);
  if (problems.length) warn(step.id, `Not saved: ${step.title}. ${problems[0]}`);
  if (left.length) {
    const some = left.slice(0, 5).map(({ name, reason }) => `${quoted(name)} (${reason})`).join(", ");
    warn(step.id, `Undo left what was changed again since: ${some}${left.length > 5 ? ", and more" : ""}.`);
  }
  if (problems.length || left.length) emit("refused");
  if (results.some(({ problem }) => problem) || refusal) {
    say(`Not saved: ${step.title}.`);
    own?.undone?.();
  }
  drawTally();
  const isPlain = own?.made.every(({ row, change }) => row && !row.typed && change.seen.term === change.wanted.term);
  if (!isPlain) refreshSoon(true);
});
