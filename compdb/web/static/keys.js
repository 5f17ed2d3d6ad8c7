// Every action, with its keys and its line in the help.

import { openAdd } from "./adding.js";
import { openBulk } from "./bulk.js";
import { admit, dismiss, editWording, moveFinding, openFindingEntry, restore } from "./checking.js";
import { moveCorrection, openCorrectionEntry, takeCorrection } from "./corrections.js";
import { CANNOT_CHANGE, decide, undo } from "./deciding.js";
import { $, el, fill, kbd } from "./dom.js";
import { edit } from "./editor.js";
import { openEntry } from "./entry.js";
import { moreSentences } from "./evidence.js";
import { openExport } from "./exporting.js";
import { setFilter } from "./filters.js";
import { openIngest } from "./ingesting.js";
import { move } from "./list.js";
import { say, warn } from "./notices.js";
import { openOverlap } from "./pane.js";
import { may, state } from "./state.js";
import { adopt, forbid, pick } from "./suggestions.js";
import { focusView, showView } from "./views.js";
import "./waiting.js";

const SHOWN_AS = { ArrowDown: "↓", ArrowUp: "↑", ArrowLeft: "←", ArrowRight: "→", PageDown: "Page Down", PageUp: "Page Up", Escape: "Esc", " ": "Space" };
const LISTS = ["review", "check", "corrections"];
const ALL = [...LISTS, "waiting", "history", "overview"];
const DIGITS = [..."1234567"];

function inList(act) {
  return () => {
    showView("review");
    return act();
  };
}

/** Its key also leads back from a view. */
const toggling = (view) => ({ key }) => showView(key && state.view === view ? "review" : view);
const moving = (steps) => () => ({ check: moveFinding, corrections: moveCorrection }[state.view] ?? move)(steps);

function scrollEvidence(event) {
  const evidence = [$("#evidence"), $("#pane")].find((each) => each.scrollHeight > each.clientHeight) ?? document.documentElement;
  evidence.scrollBy(0, (event.shiftKey ? -0.8 : 0.8) * evidence.clientHeight);
}

// `repeats`: holding the key down goes on. `views`: where it works, if not in the review alone.
// `listOnly`: elsewhere the key has a job of its own, such as scrolling or pressing a button.
const GROUPS = {
  Decide: {
    accept: { keys: ["a"], help: "Accept, and go on", act: () => decide("accepted") },
    reject: { keys: ["r"], help: "Reject, and go on", act: () => decide("rejected") },
    defer: { keys: ["d"], help: "Defer until later", act: () => decide("deferred") },
    undo: { keys: ["u"], help: "Undo, step by step", act: undo, views: LISTS },
    clear: { keys: ["Backspace"], help: "Clear this term’s decision", act: () => decide("undecided") },
    bulk: { keys: ["x"], help: "Reject every term with a word", act: openBulk },
  },
  Translate: {
    adopt: { keys: ["y"], help: "Accept with the marked suggestion", act: () => adopt() },
    forbid: { keys: ["v"], help: "Forbid the marked suggestion", act: () => forbid() },
    pick: { keys: ["ArrowLeft", "ArrowRight"], help: "Mark another suggestion", act: ({ key }) => pick(key === "ArrowLeft" ? -1 : 1) },
    translate: { keys: ["t"], help: "Type a translation", act: () => edit("translation") },
    entry: { keys: ["w"], help: "Edit the whole entry", act: () => openEntry(state.current) },
  },
  Move: {
    down: { keys: ["j", "ArrowDown"], help: "Next term", act: moving(1), views: LISTS, repeats: true },
    up: { keys: ["k", "ArrowUp"], help: "Previous term", act: moving(-1), views: LISTS, repeats: true },
    pageDown: { keys: ["PageDown"], help: "Ten terms down", act: moving(10), views: LISTS, repeats: true },
    pageUp: { keys: ["PageUp"], help: "Ten terms up", act: moving(-10), views: LISTS, repeats: true },
    first: { keys: ["Home"], help: "First term", act: moving(-Infinity), views: LISTS },
    overlap: { keys: DIGITS, shown: ["1–7"], help: "A longer or shorter term", act: ({ key }) => openOverlap(key) },
  },
  Write: {
    spell: { keys: ["e"], help: "Correct the spelling", act: () => edit("term") },
    note: { keys: ["n"], help: "Type a note", act: () => edit("note") },
    add: { keys: ["+", "="], shown: ["+"], help: "Add a term, or the selected words", act: inList(openAdd), views: ALL },
    commit: { keys: [], shown: ["Enter"], help: "Save; a spelling or translation accepts" },
    commitAndGo: { keys: [], shown: ["Ctrl+Enter"], help: "Save, and go on" },
    banner: { keys: ["b"], help: "Go to a banner’s buttons", act: () => $("#notices button")?.focus(), views: ALL },
    leave: { keys: ["Escape"], help: "Back to the list; there, end the search", act: () => setFilter("search", "") },
  },
  Look: {
    search: { keys: ["/"], help: "Search", act: inList(() => $("[name=search]").select()), views: ALL },
    filter: { keys: ["f"], help: "Go to the filters", act: () => $("[name=status]").focus() },
    scroll: { keys: [" "], help: "Scroll the sentences", act: scrollEvidence, repeats: true, listOnly: true },
    more: { keys: ["m"], help: "More sentences", act: moreSentences },
    waiting: { keys: ["q"], help: "Approvals and proposals, and back", act: toggling("waiting"), views: ALL },
    history: { keys: ["h"], help: "History, and back", act: toggling("history"), views: ALL },
    overview: { keys: ["o"], help: "Overview, and back", act: toggling("overview"), views: ALL },
    help: { keys: ["?"], help: "This help", act: () => $("#help").showModal(), views: ALL },
  },
  "Files and findings": {
    ingest: { keys: ["i"], help: "Add files as a job", act: () => openIngest(), views: ALL },
    export: { keys: ["s"], help: "Export the list, or a glossary", act: openExport, views: ALL },
    check: { keys: ["c"], help: "Check a translation, and back", act: toggling("check"), views: ALL },
    admit: { keys: ["a"], help: "There: admit the wording", act: admit, views: ["check"] },
    wording: { keys: ["e"], help: "Correct the wording first", act: editWording, views: ["check"] },
    dismiss: { keys: ["d"], help: "Dismiss the finding", act: dismiss, views: ["check"] },
    restore: { keys: ["Backspace"], help: "Bring a dismissed finding back", act: restore, views: ["check"] },
    findingEntry: { keys: ["w"], help: "Edit its entry", act: openFindingEntry, views: ["check"] },
  },
  "Post-edits": {
    corrections: { keys: ["p"], help: "Find corrected terms, and back", act: toggling("corrections"), views: ALL },
    take: { keys: ["y"], help: "There: accept with the final translation", act: () => takeCorrection({ forbids: false }), views: ["corrections"] },
    takeAndForbid: { keys: ["v"], help: "The same, and forbid the engine’s", act: () => takeCorrection({ forbids: true }), views: ["corrections"] },
    correctionEntry: { keys: ["w"], help: "Edit its entry", act: openCorrectionEntry, views: ["corrections"] },
  },
};
const ACTIONS = Object.assign({ review: { keys: [], act: () => showView("review") } }, ...Object.values(GROUPS));

const label = (key) => SHOWN_AS[key] ?? (key.length === 1 ? key.toUpperCase() : key);

const CHANGING = ["accept", "reject", "defer", "undo", "clear", "bulk", "adopt", "forbid", "translate", "entry", "spell", "note", "add"];
const isBarred = (action) => !may("decide") && CHANGING.some((name) => ACTIONS[name] === action);

async function run(action, event) {
  if (isBarred(action)) return say(CANNOT_CHANGE);
  try {
    await action.act(event);
  } catch (failure) {
    warn("action", failure.message);
  }
}

function actionFor(event) {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key; // Caps Lock may be on
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  const here = Object.values(ACTIONS).filter(({ views = ["review"] }) => views.includes(state.view));
  if (isShortcut) return key === "z" && !event.altKey && !event.shiftKey && here.includes(ACTIONS.undo) ? ACTIONS.undo : null;
  return here.find(({ keys }) => keys.includes(key));
}

function onKey(event) {
  const { target, key } = event;
  if (event.defaultPrevented || $("dialog[open]")) return;
  const isAway = target.matches("main :is(input, textarea, select, #evidence)");
  if (key === "Escape" && (isAway || state.view !== "review")) {
    event.preventDefault();
    return isAway ? focusView() : showView("review");
  }
  if (target.matches("input:not([type=radio], [type=checkbox], [type=file]), textarea, select")) return;
  const action = actionFor(event);
  if (!action) return;
  if (action.listOnly && !target.matches("#list, body")) return;
  event.preventDefault();
  if (action.repeats || !event.repeat) run(action, event);
}

export function bindKeys() {
  // Keys that belong to an input method reach no handler. Safari reports its last Enter only as 229.
  addEventListener("keydown", (event) => (event.isComposing || event.keyCode === 229) && event.stopImmediatePropagation(), true);
  addEventListener("keydown", onKey);
  for (const button of document.querySelectorAll("[data-action]")) {
    const action = ACTIONS[button.dataset.action];
    const [key] = action.keys;
    if (isBarred(action)) Object.assign(button, { disabled: true, title: CANNOT_CHANGE });
    // A held Enter on the button would decide one term after another.
    button.addEventListener("keydown", (event) => event.repeat && event.preventDefault());
    if (key) {
      button.append(kbd(label(key)));
      button.ariaKeyShortcuts = label(key);
    }
    button.addEventListener("click", (event) => {
      if (event.detail) focusView();
      if (event.detail < 2) run(action, event); // a double click would decide the next term too
    });
  }
  fill($("#keys"), Object.entries(GROUPS).map(([title, actions]) =>
    el("section", {}, el("h3", {}, title), el("dl", {}, Object.values(actions).map(({ keys, shown, help }) => [
      el("dt", {}, (shown ?? keys.map(label)).map((key) => el("kbd", {}, key))),
      el("dd", {}, help),
    ])))));
}
