// Fetches the sentences, suggestions and reasons of the rows around the selected one, before they are needed.

import { ask } from "./api.js";
import { $ } from "./dom.js";
import { shownLanguages } from "./languages.js";
import { position } from "./list.js";
import { emit, nameOf, on, state } from "./state.js";

const AHEAD = 24;
const BEHIND = 3;
const BATCH = 4;
const SENTENCES = 8;
const MORE_SENTENCES = 30;
const MOST_SENTENCES = 500;
const KEPT = 2000;

let cache = new Map(); // by term
let epoch = 0; // goes up with each rescore; older evidence is shown until newer has come
let isFetching = false;

export const evidenceOf = (row) => cache.get(row.term);

async function fetchFor(rows, sentences, to = shownLanguages()) {
  const [into, asked] = [cache, epoch];
  const names = rows.map(nameOf);
  const found = await ask("details", { names, sentences, filters: state.filters, to });
  found.forEach((evidence, at) => into.set(names[at].term, { ...evidence, epoch: asked, isPartial: to.length < shownLanguages().length }));
  while (into.size > KEPT) into.delete(into.keys().next().value);
  // By term, since the list may have been loaded again meanwhile.
  if (names.some(({ term }) => term === state.current?.term)) emit("evidence");
}

async function prefetch() {
  if (isFetching || !state.current) return;
  const [{ rows }, at] = [state, position()];
  const near = [...rows.slice(at, at + AHEAD), ...rows.slice(Math.max(0, at - BEHIND), at)];
  const missing = near.filter((row) => !evidenceOf(row) || evidenceOf(row).isPartial);
  const outdated = rows.slice(at + 1, at + BATCH).filter((row) => evidenceOf(row)?.epoch < epoch);
  const wanted = missing.length ? missing : outdated;
  if (!wanted.length) return;
  isFetching = true;
  try {
    // Translations take far longer than sentences, so a reviewer who is waiting gets those first.
    if (!evidenceOf(state.current)) await fetchFor([state.current], SENTENCES, []);
    else await fetchFor(wanted.slice(0, wanted[0] === state.current ? 1 : BATCH), SENTENCES);
  } catch (failure) {
    return emit("evidence", failure);
  } finally {
    isFetching = false;
  }
  prefetch();
}

export function moreSentences() {
  const evidence = state.current && evidenceOf(state.current);
  if (!evidence?.more) return;
  const count = Math.min(MOST_SENTENCES, evidence.sentences.length + MORE_SENTENCES);
  $("#list").focus(); // the button that may have the focus is about to be replaced
  return fetchFor([state.current], count);
}

on("selected", prefetch);
on("listed", prefetch);
on("pulse", prefetch);
on("rescored", () => (epoch += 1));
on("scope", () => (cache = new Map()));
on("changed", prefetch);

let languages = "";
on("languages", () => {
  if (languages === shownLanguages().join()) return;
  [languages, cache] = [shownLanguages().join(), new Map()];
  prefetch();
});
