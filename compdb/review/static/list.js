// The ranked list: loads it ahead of the reviewer, and reorders only what they cannot see yet.

import { ask } from "./api.js";
import { $, el, fill, number, percent, unseen } from "./dom.js";
import { warn, withdraw } from "./notices.js";
import { activity, isPending } from "./saving.js";
import { emit, isRanked, isSame, state } from "./state.js";

const PAGE = 60;
const LOAD_AHEAD = 35;
const FIXED_AHEAD = 6; // rows that stay put below the selected one, even if they are out of sight
const MARKS = { undecided: "", accepted: "✓", rejected: "✕", deferred: "?" };

const list = $("#list");
const elements = new WeakMap();
let serial = 0;
let generation = 0; // answers to earlier filters are dropped
let isLoading = false;
let isComplete = false;
let isOutdated = false;

/** With no row selected, the reviewer is past the last. */
export const position = () => (state.current ? state.rows.indexOf(state.current) : state.rows.length);
export const isAtEnd = () => isComplete && !isLoading;
const isSearchedFor = (row) => row.term.toLowerCase() === state.filters.search.toLowerCase();
const skipId = (row) => (isRanked() ? row.id : row.entry);

function elementFor(row) {
  if (!elements.has(row)) {
    const option = { role: "option", id: `row-${serial++}`, "aria-selected": false };
    elements.set(row, el("div", { ...option, click: () => select(row) }));
    draw(row);
  }
  return elements.get(row);
}

function draw(row) {
  const element = elements.get(row);
  const translation = row.translations.find(({ usage }) => usage === "preferred");
  element.className = `row ${row.status}${row.proposed ? "" : " unproposed"}`;
  fill(
    element,
    el("span", { class: "mark", "aria-hidden": true }, MARKS[row.status]),
    el("span", { class: "name" },
      el("bdi", { class: "term text" }, row.term),
      translation && el("bdi", { class: "translation", lang: translation.language }, translation.text)),
    row.status !== "undecided" && unseen(`, ${row.status}`),
    el("span", { class: "uses" }, row.frequency && [unseen(", uses: "), number(row.frequency)]),
    el("span", { class: "score", "--share": row.probability ?? 0 },
      row.probability && [unseen(", score: "), percent(row.probability)]),
  );
}

export function update(row, fields) {
  Object.assign(row, fields);
  if (elements.has(row)) draw(row);
  if (row === state.current) emit("changed");
}

export function select(row) {
  emit("leaving");
  elements.get(state.current)?.setAttribute("aria-selected", false);
  state.current = row ?? null;
  if (row) {
    const element = elementFor(row);
    element.setAttribute("aria-selected", true);
    list.setAttribute("aria-activedescendant", element.id);
    element.scrollIntoView({ block: "nearest" });
  } else {
    list.removeAttribute("aria-activedescendant");
  }
  emit("selected");
  loadAhead();
}

export function move(steps) {
  const { rows } = state;
  if (rows.length) select(rows[Math.max(0, Math.min(rows.length - 1, position() + steps))]);
}

/** Goes on to the next row that awaits a decision. */
export function advance() {
  const later = state.rows.slice(position() + 1);
  const next = state.filters.status === "undecided" ? later.find((row) => row.status === "undecided") : later[0];
  if (next) return select(next);
  select(null); // so that a further key press cannot hit the row just decided
}

/** Gives the list's own row for a term. One that is not listed goes above the selected row. */
export function include(row) {
  const listed = state.rows.includes(row) ? row : state.rows.find((other) => isSame(other, row));
  if (listed) return listed;
  list.insertBefore(elementFor(row), state.current && elementFor(state.current));
  state.rows.splice(position(), 0, row);
  return row;
}

export const reveal = (row) => select(include(row));

function lastVisible() {
  const height = list.firstChild?.offsetHeight;
  return height ? Math.ceil((list.scrollTop + list.clientHeight) / height) : 0;
}

function loadAhead() {
  const reached = Math.max(position(), lastVisible());
  if (isLoading) return;
  if (isOutdated) load(Math.max(reached + 1, position() + 1 + FIXED_AHEAD));
  else if (!isComplete && state.rows.length - reached < LOAD_AHEAD) load(state.rows.length);
}

/** Fetches the best rows that are not among the first `kept`, to follow those. */
async function load(kept) {
  const mine = generation;
  const skip = state.rows.slice(0, kept).map(skipId).filter(Boolean);
  const wasOutdated = isOutdated;
  [isLoading, isOutdated] = [true, false];
  let fetched;
  try {
    fetched = await ask("rows", { filters: state.filters, limit: PAGE, skip });
  } catch (failure) {
    if (mine !== generation) return;
    [isLoading, isOutdated] = [false, wasOutdated];
    return warn("list", `The list could not be loaded. ${failure.message}`, { "Try again": loadAhead });
  }
  if (mine !== generation) return;
  withdraw("list");
  [isLoading, isComplete] = [false, fetched.length < PAGE];
  const added = replaceTail(kept, fetched);
  list.setAttribute("aria-busy", false);
  if (state.current) loadAhead();
  else select(added.find(isSearchedFor) ?? added[0]);
  emit("listed");
}

function replaceTail(kept, fetched) {
  const { rows } = state;
  // The reviewer may have moved on while the server was answering.
  const inSight = Math.max(lastVisible(), position() + FIXED_AHEAD) + 1;
  const stays = (row, at) => at < Math.max(kept, inSight) || row.isTouched;
  const staying = rows.filter(stays);
  rows.forEach((row, at) => stays(row, at) || elementFor(row).remove());
  const known = new Set(staying.map(skipId));
  const added = fetched.filter((row) => !known.has(skipId(row)));
  state.rows = [...staying, ...added];
  list.append(...added.map(elementFor));
  return added;
}

export function reload() {
  emit("leaving");
  generation += 1;
  Object.assign(state, { rows: [], current: null });
  [isComplete, isOutdated] = [false, false];
  list.replaceChildren();
  list.removeAttribute("aria-activedescendant");
  list.setAttribute("aria-busy", true);
  // The last term stays in sight through a short wait, so that typing a search does not flicker.
  setTimeout(() => isLoading && !state.rows.length && emit("selected"), 300);
  return load(0);
}

/** After a rescore: new rows below the fold, and others' decisions on those in sight. */
export async function relearn() {
  isOutdated = isRanked();
  loadAhead();
  const near = state.rows.slice(Math.max(0, position() - 20), position() + 30);
  const before = activity();
  const lemmas = near.map((row) => row.lemmas);
  const fresh = await ask("refreshed", { lemmas, spellings: near.map((row) => row.term) });
  if (activity() !== before) return; // the answer may be older than the reviewer's last change
  near.forEach((row, at) => {
    // The selected row keeps what the reviewer saw, so that a decision on it meets a conflict.
    if (row === state.current || isPending(row.id)) return;
    // Scores stay as they were listed, so that the order on the screen makes sense.
    update(row, { ...fresh[at], probability: row.probability, proposed: row.proposed });
  });
}

list.addEventListener("scroll", loadAhead, { passive: true });
