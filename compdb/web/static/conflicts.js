// Changes that the server refused because of someone else's. Each is kept, also over a reload,
// until the reviewer has settled it one way or the other.

import { perform } from "./deciding.js";
import { counted, el } from "./dom.js";
import { warn, withdraw } from "./notices.js";
import { emit, on, recall, remember, remembered, storageKey } from "./state.js";

const PREFIX = "conflict/";

function settle(names, side) {
  const conflicts = names.map(recall).filter(Boolean);
  const edits = conflicts.flatMap((conflict) => conflict[side]).map(({ seen, wanted }) => ({ seen, fields: wanted }));
  const what = conflicts.length === 1 ? conflicts[0].title : counted(conflicts.length, "change");
  if (edits.length) perform(side === "mine" ? `${what}, overruling the other change` : "Kept theirs, and saved the rest", edits);
  else emit("refused");
  for (const name of names) remember(name, null);
  showConflicts();
}

export function showConflicts() {
  const names = remembered(PREFIX);
  emit("unsettled", names.length);
  if (!names.length) return withdraw("conflict");
  const lines = names.map(recall).map(({ problem, title }) => el("li", {}, problem, " ", el("span", { class: "hint" }, `Yours was not saved: ${title}.`)));
  warn("conflict", el("ul", { tabindex: names.length > 3 ? 0 : null, "aria-label": "Conflicts" }, lines), {
    "Keep theirs": () => settle(names, "theirs"),
    "Use mine": () => settle(names, "mine"),
  });
}

on("answered", ({ step, results, isUndone }) => {
  if (isUndone) return;
  results.forEach(({ problem, mine, theirs }, at) => {
    if (mine) remember(`${PREFIX}${step.id}/${at}`, { title: step.title, problem, mine, theirs });
  });
  if (results.some(({ mine }) => mine)) showConflicts();
});
addEventListener("storage", ({ key }) => key?.startsWith(storageKey(PREFIX)) && showConflicts());
