// The conflicts that imports have left open: above the selected term's evidence, and all in a dialog.

import { ask } from "./api.js";
import { $, counted, el, fill, inTurn, number, quoted } from "./dom.js";
import { say, warn } from "./notices.js";
import { takePulse } from "./pulse.js";
import { on, state } from "./state.js";
import { focusView } from "./views.js";

const dialog = $("#imports");
const button = $("#open-imports");
let open = { terms: [], total: 0 };
let isSettling = false;

function describe({ language, translation, said, said_by: file, stored, held_by: holder, holds_back: holdsBack }) {
  return el("p", { class: "text" },
    `${file} has `, el("b", {}, language ? `${language}: ${translation} (${said})` : said),
    stored ? [`, but ${holder} has `, el("b", {}, stored), "."] : ", but the entry rules that out.",
    holdsBack && el("small", {}, ` Until this is settled, no engine gets ${language ? "the word" : "the term"}.`));
}

async function settle({ term, conflicts: seen }, take) {
  if (isSettling) return;
  isSettling = true;
  try {
    await ask("settle", { term, seen, take });
    say(`${take ? "Took what the import says about" : "Kept the entry"} ${quoted(term)}. The history can revert that.`);
    $(".outcome", dialog).textContent = "";
    await takePulse();
  } catch (failure) {
    if (dialog.open) $(".outcome", dialog).textContent = failure.message;
    else warn("imports", failure.message);
  }
  await load();
  isSettling = false;
  if (dialog.open) $(".report", dialog).focus();
  else focusView();
}

function item(each, ...heading) {
  // The second click of a double one would land on the next term.
  const choice = (label, take) => el("button", { type: "button", click: ({ detail }) => detail < 2 && settle(each, take) }, label);
  return el("div", { class: "import-conflict", role: "group", "aria-label": each.term },
    el("div", {}, heading, each.conflicts.map(describe)), choice("Keep the entry", false), choice("Take the import’s", true));
}

function drawSelected() {
  const own = open.terms.find(({ term }) => term === state.current?.term);
  $("#imported").hidden = !own;
  fill($("#imported"), own && item(own, el("h3", {}, "An import disagrees")));
}

const load = inTurn(async () => {
  const answer = await ask("import_conflicts").catch(() => open); // the pulse tells of a failure
  if (JSON.stringify(answer) === JSON.stringify(open)) return;
  open = answer;
  button.hidden = !open.total;
  button.textContent = counted(open.total, "conflict");
  fill($(".report", dialog), open.terms.map((each) => item(each, el("b", { class: "text" }, each.term))),
    open.total > open.terms.length && el("p", {}, `… and ${number(open.total - open.terms.length)} more`));
  if (!open.total) dialog.close();
  drawSelected();
});

button.addEventListener("click", () => {
  $(".outcome", dialog).textContent = "";
  dialog.showModal();
});
on("selected", drawSelected);
on("setting", load);
on("outdated", load);
