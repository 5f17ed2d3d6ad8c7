// Edits that the server refused because of someone else's. Each is kept, also over a reload, until
// the reviewer has settled it one way or the other.

import { perform } from "./deciding.js";
import { counted, el } from "./dom.js";
import { say, warn, withdraw } from "./notices.js";
import { emit, isSame, on, recall, remember, remembered, state, storageKey } from "./state.js";
import { focusView } from "./views.js";

const PREFIX = "unsettled/";

/** `side` is "mine" or "theirs". The conflicts of one step are settled in one step again. */
function settle(names, side) {
  const conflicts = names.map(recall).filter(Boolean);
  for (const name of names) remember(name, null);
  const open = conflicts.filter((each) => each[side].intents.length);
  if (!open.length) {
    emit("refused");
    say("Kept theirs.");
  }
  for (const id of new Set(open.map((each) => each.id))) {
    const own = open.filter((each) => each.id === id);
    const edits = own.map(({ [side]: { name, seen, intents }, title }) =>
      ({ row: state.rows.find((row) => isSame(row, name)), seen: { ...name, parts: seen }, intents, title }));
    const what = own.length === 1 ? own[0].title : counted(own.length, "change");
    perform(side === "mine" ? `${what}, overruling the other change` : "Kept theirs, and saved the rest", edits);
  }
  showConflicts();
}

function line(name) {
  const { problem, title } = recall(name);
  const choose = (side) => {
    focusView();
    settle([name], side);
  };
  const button = (label, side) => el("button", { click: ({ detail }) => detail < 2 && choose(side) }, label);
  return el("li", {},
    el("span", {}, problem, " ", el("span", { class: "hint" }, `Yours was not saved: ${title}.`)),
    button("Keep theirs", "theirs"), button("Use mine", "mine"));
}

export function showConflicts() {
  const names = remembered(PREFIX);
  emit("unsettled", names.length);
  withdraw("conflict");
  if (!names.length) return;
  const forAll = { "Keep all theirs": () => settle(names, "theirs"), "Use all mine": () => settle(names, "mine") };
  warn("conflict", el("ul", { class: "conflicts", "aria-label": "Conflicts" }, names.map(line)), names.length > 1 ? forAll : {});
}

on("answered", ({ item: { id, title, titles }, conflicts, isUndone }) => {
  if (isUndone || !conflicts.length) return;
  for (const { place, ...conflict } of conflicts) remember(`${PREFIX}${id}/${place}`, { id, title: titles[place] ?? title, ...conflict });
  showConflicts();
});
on("undone", (id) => {
  const names = remembered(`${PREFIX}${id}/`);
  for (const name of names) remember(name, null);
  if (names.length) showConflicts();
});
addEventListener("storage", ({ key }) => key?.startsWith(storageKey(PREFIX)) && showConflicts());
