// The ranked list: loads it ahead of the reviewer, and reorders only what they cannot see yet.

import { ask } from "./api.js";
import { $, el, fill, inTurn, number, percent, unseen } from "./dom.js";
import { typingLanguage } from "./languages.js";
import { warn, withdraw } from "./notices.js";
import { activity, isPending } from "./saving.js";
import { decisionOf, emit, isSame, nameOf, on, state } from "./state.js";

const PAGE = 60;
const LOAD_AHEAD = 35;
const FIXED_AHEAD = 6; // rows that stay put below the selected one, even if they are out of sight
const NEAR = 45;
const LOWEST_ROW = 30; // pixels; a long term takes more
const MARKS = { undecided: "", accepted: "✓", rejected: "✕", deferred: "?" };

const list = $("#list");
const elements = new WeakMap();
let serial = 0;
let generation = 0; // answers to earlier filters are dropped
let isLoading = false;
let isComplete = false;
let isOutdated = false;

/** What the server said of the search: whether it was `widened`, and what may have been `meant`. */
export const searched = {};

/** With no row selected, the reviewer is past the last. */
export const position = () => (state.current ? state.rows.indexOf(state.current) : state.rows.length);
export const isAtEnd = () => isComplete && !isLoading;

/** The list's own row for a term, or else the row itself. */
export const listed = (row) => (state.rows.includes(row) ? row : (state.rows.find((other) => isSame(other, row)) ?? row));

const isGone = (row) => !row.frequency && !row.entry && !row.typed;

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
  const preferred = row.translations.filter(({ usage }) => usage === "preferred");
  const translation = preferred.find(({ language }) => language === typingLanguage()) ?? preferred[0];
  element.className = `row ${row.status}${row.proposed ? "" : " unproposed"}${isGone(row) ? " gone" : ""}`;
  fill(
    element,
    el("span", { class: "mark", "aria-hidden": true }, MARKS[row.status]),
    el("span", { class: "name" },
      el("bdi", { class: "term text" }, row.term),
      translation && el("bdi", { class: "translation", lang: translation.language }, translation.text),
      isGone(row) && el("small", { class: "translation" }, "no longer in the text")),
    row.status !== "undecided" && unseen(`, ${row.status}`),
    el("span", { class: "uses" }, row.frequency > 0 && [unseen(", uses: "), number(row.frequency)]),
    el("span", { class: "score", "--share": row.probability ?? 0 },
      row.probability > 0 && [unseen(", score: "), percent(row.probability)]),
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
  if (state.current) delete state.current.seen;
  state.current = row ?? null;
  $("#pane").inert = false;
  if (row) {
    row.seen = decisionOf(row);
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
  const skipsDecided = state.filters.status === "undecided" && !searched.widened;
  const next = later.find((row) => !isGone(row) && (!skipsDecided || row.status === "undecided"));
  if (next) return select(next);
  select(null); // so that a further key press cannot hit the row just decided
}

/** Gives the list's own row for a term. One that is not listed goes above the selected row. */
function include(row) {
  if (state.rows.includes(listed(row))) return listed(row);
  list.insertBefore(elementFor(row), state.current && elementFor(state.current));
  state.rows.splice(position(), 0, row);
  return row;
}

export const reveal = (row) => select(include(row));

const lastVisible = () => Math.ceil((list.scrollTop + list.clientHeight) / LOWEST_ROW);

function loadAhead() {
  const reached = Math.max(position(), lastVisible());
  refreshSoon();
  if (isLoading) return;
  if (isOutdated) load(Math.max(reached + 1, position() + 1 + FIXED_AHEAD));
  else if (!isComplete && state.rows.length - reached < LOAD_AHEAD) load(state.rows.length);
}

/** Fetches the best rows that are not among the first `kept`, to follow those. */
async function load(kept) {
  const mine = generation;
  const skip = state.rows.slice(0, kept).flatMap(({ key, otherKeys = [] }) => [key, ...otherKeys]).filter(Boolean);
  const { stamp } = state;
  const wasOutdated = isOutdated;
  [isLoading, isOutdated] = [true, false];
  let fetched;
  try {
    fetched = await ask("rows", { filters: state.filters, limit: PAGE, skip });
  } catch (failure) {
    if (mine !== generation) return;
    [isLoading, isOutdated] = [false, wasOutdated];
    if (state.rows.length && !failure.status) return; // the pulse tells of that
    return warn("list", `The list could not be loaded. ${failure.message}`, { "Try again": loadAhead });
  }
  if (mine !== generation) return;
  withdraw("list");
  [isLoading, isComplete] = [false, !fetched.more];
  if (!skip.length) Object.assign(searched, { widened: fetched.widened, meant: fetched.meant });
  const isForeign = fetched.widened && !searched.widened; // all that matched has been decided since
  if (isForeign) isComplete = true;
  const added = replaceTail(kept, isForeign ? [] : fetched.rows.map((row) => ({ ...row, stamp })));
  list.setAttribute("aria-busy", false);
  if (state.current) loadAhead();
  else select(added[0]);
  emit("listed");
}

function replaceTail(kept, fetched) {
  const { rows } = state;
  // The reviewer may have moved on while the server was answering.
  const inSight = Math.max(lastVisible(), position() + FIXED_AHEAD) + 1;
  const stays = (row, at) => at < Math.max(kept, inSight) || row.isEdited;
  const staying = rows.filter(stays);
  rows.forEach((row, at) => stays(row, at) || elementFor(row).remove());
  // A row that stays also stands for any fetched one of its term, but only while it is listed.
  const added = fetched.filter((row) => {
    const known = staying.find((other) => other.key === row.key || isSame(other, row));
    if (known && known.key !== row.key) known.otherKeys = [...new Set(known.otherKeys).add(row.key)];
    return !known;
  });
  state.rows = [...staying, ...added];
  list.append(...added.map(elementFor));
  return added;
}

/** Lists anew. Unless the reviewer asked for that, pass `keepsSelected`: they may be typing on it. */
export function reload({ keepsSelected = false } = {}) {
  const kept = keepsSelected && state.current ? [state.current] : [];
  if (!kept.length) emit("leaving");
  generation += 1;
  Object.assign(state, { rows: kept, current: kept[0] ?? null });
  [isComplete, isOutdated] = [false, false];
  list.replaceChildren(...kept.map(elementFor));
  list.setAttribute("aria-busy", true);
  if (!kept.length) {
    list.removeAttribute("aria-activedescendant");
    // The last term stays in sight through a short wait, so that typing a search does not flicker.
    $("#pane").inert = true;
    const mine = generation;
    setTimeout(() => mine === generation && !state.current && emit("selected"), 300);
  }
  return load(0);
}

/** Shows others' changes on the rows in sight and around the selected one. */
const refresh = inTurn(async () => {
  const [{ rows, stamp }, before] = [state, activity()];
  const around = (at) => rows.slice(Math.max(0, at - NEAR), at + NEAR);
  const stale = [...new Set([...around(position()), ...around(lastVisible())])].filter((row) => row.stamp !== stamp && !isPending(row));
  const fresh = stale.length && (await ask("refreshed", { names: stale.map(nameOf) }).catch(() => null));
  if (!fresh || activity() !== before) return; // the answer may be older than the reviewer's last change
  stale.forEach((row, at) => {
    // Scores stay as they were listed, so that the order on the screen makes sense.
    const { probability, proposed } = row.id === fresh[at].id ? row : fresh[at];
    const news = { ...fresh[at], probability, proposed };
    if (Object.keys(news).some((name) => JSON.stringify(news[name]) !== JSON.stringify(row[name]))) update(row, news);
    row.stamp = stamp;
    if (row === state.current) row.seen ??= decisionOf(row);
  });
});

/** With `isDue`, refreshes them even though the pulse has reported no change yet. */
export function refreshSoon(isDue = false) {
  if (isDue) for (const row of state.rows) row.stamp = null;
  refresh();
}

on("outdated", () => {
  isOutdated = true;
  loadAhead();
});
// This also fills a list that could not be loaded while the server was down.
on("pulse", () => generation > 0 && loadAhead());
on("languages", () => state.rows.forEach(draw));
list.addEventListener("scroll", loadAhead, { passive: true });
