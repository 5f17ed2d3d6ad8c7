// Every action, with its keys and its line in the help.

import { openAdd } from "./adding.js";
import { openBulk } from "./bulk.js";
import { decide, undo } from "./deciding.js";
import { $, el, fill, kbd } from "./dom.js";
import { edit } from "./editor.js";
import { moreSentences } from "./evidence.js";
import { openExport } from "./exporting.js";
import { setFilter } from "./filters.js";
import { move } from "./list.js";
import { warn } from "./notices.js";
import { isOverviewShown, showOverview } from "./overview.js";
import { openOverlap } from "./pane.js";

const SHOWN_AS = { ArrowDown: "↓", ArrowUp: "↑", PageDown: "Page Down", PageUp: "Page Up", Escape: "Esc", " ": "Space" };
const DIGITS = [..."1234567"];

function inList(act) {
  return () => {
    if (isOverviewShown()) showOverview(false);
    return act();
  };
}

function scrollEvidence(event) {
  const evidence = $("#evidence");
  evidence.scrollBy(0, (event.shiftKey ? -0.8 : 0.8) * evidence.clientHeight);
}

// `repeats`: holding the key down goes on. `anywhere`: it also works in the overview.
// `listOnly`: elsewhere the key has a job of its own, such as scrolling or pressing a button.
const GROUPS = {
  Decide: {
    accept: { keys: ["a"], help: "Accept, and go on", act: () => decide("accepted") },
    reject: { keys: ["r"], help: "Reject, and go on", act: () => decide("rejected") },
    defer: { keys: ["d"], help: "Defer until later", act: () => decide("deferred") },
    undo: { keys: ["u"], help: "Undo, step by step", act: undo },
    clear: { keys: ["Backspace"], help: "Clear this term’s decision", act: () => decide("undecided") },
    bulk: { keys: ["x"], help: "Reject every term with a word", act: openBulk },
  },
  Move: {
    down: { keys: ["j", "ArrowDown"], help: "Next term", act: () => move(1), repeats: true },
    up: { keys: ["k", "ArrowUp"], help: "Previous term", act: () => move(-1), repeats: true },
    pageDown: { keys: ["PageDown"], help: "Ten terms down", act: () => move(10), repeats: true },
    pageUp: { keys: ["PageUp"], help: "Ten terms up", act: () => move(-10), repeats: true },
    first: { keys: ["Home"], help: "First term", act: () => move(-Infinity) },
    overlap: { keys: DIGITS, shown: ["1–7"], help: "A longer or shorter term", act: ({ key }) => openOverlap(key) },
  },
  Write: {
    spell: { keys: ["e"], help: "Correct the spelling", act: () => edit("term") },
    translate: { keys: ["t"], help: "Type a translation", act: () => edit("translation") },
    note: { keys: ["n"], help: "Type a note", act: () => edit("note") },
    add: { keys: ["+", "="], shown: ["+"], help: "Add a term, or the selected words", act: inList(openAdd), anywhere: true },
    commit: { keys: [], shown: ["Enter"], help: "Save; a spelling or translation accepts" },
    banner: { keys: ["b"], help: "Go to a banner’s buttons", act: () => $("#notices button")?.focus(), anywhere: true },
    leave: { keys: ["Escape"], help: "Back to the list; there, end the search", act: () => setFilter("search", "") },
  },
  Look: {
    search: { keys: ["/"], help: "Search", act: inList(() => $("[name=search]").select()), anywhere: true },
    filter: { keys: ["f"], help: "Go to the filters", act: () => $("[name=status]").focus() },
    scroll: { keys: [" "], help: "Scroll the sentences", act: scrollEvidence, repeats: true, listOnly: true },
    more: { keys: ["m"], help: "More sentences", act: moreSentences },
    overview: { keys: ["o"], help: "Overview, and back", act: ({ key }) => showOverview(!key || !isOverviewShown()), anywhere: true },
    export: { keys: ["s"], help: "Export what is shown", act: inList(openExport), anywhere: true },
    help: { keys: ["?"], help: "This help", act: () => $("#help").showModal(), anywhere: true },
  },
};
const ACTIONS = Object.assign({ review: { keys: [], act: () => showOverview(false) } }, ...Object.values(GROUPS));

const label = (key) => SHOWN_AS[key] ?? (key.length === 1 ? key.toUpperCase() : key);

async function run(action, event) {
  try {
    await action.act(event);
  } catch (failure) {
    warn("action", failure.message);
  }
}

function actionFor(event) {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key; // Caps Lock may be on
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  if (isShortcut) return key === "z" && !event.altKey && !event.shiftKey ? ACTIONS.undo : null;
  return Object.values(ACTIONS).find(({ keys }) => keys.includes(key));
}

function onKey(event) {
  const { target, key } = event;
  if (event.defaultPrevented || event.isComposing || $("dialog[open]")) return;
  const isAway = target.matches("#review :is(input, textarea, select, #evidence)") || isOverviewShown();
  if (key === "Escape" && isAway) {
    event.preventDefault();
    return showOverview(false);
  }
  if (target.matches("input:not([type=radio]), textarea, select")) return;
  const action = actionFor(event);
  if (!action || (isOverviewShown() && !action.anywhere)) return;
  if (action.listOnly && !target.matches("#list, body")) return;
  event.preventDefault();
  if (action.repeats || !event.repeat) run(action, event);
}

export function bindKeys() {
  addEventListener("keydown", onKey);
  for (const button of document.querySelectorAll("[data-action]")) {
    const action = ACTIONS[button.dataset.action];
    const [key] = action.keys;
    if (key) {
      button.append(kbd(label(key)));
      button.ariaKeyShortcuts = label(key);
    }
    button.addEventListener("click", (event) => {
      if (event.detail && !isOverviewShown()) $("#list").focus({ preventScroll: true });
      run(action, event);
    });
  }
  for (const dialog of document.querySelectorAll("dialog")) {
    $("[data-close]", dialog)?.addEventListener("click", () => dialog.close());
  }
  fill($("#keys"), Object.entries(GROUPS).map(([title, actions]) =>
    el("section", {}, el("h3", {}, title), el("dl", {}, Object.values(actions).map(({ keys, shown, help }) => [
      el("dt", {}, (shown ?? keys.map(label)).map((key) => el("kbd", {}, key))),
      el("dd", {}, help),
    ])))));
}
