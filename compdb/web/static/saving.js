// The one queue through which every change goes. A step is in the browser's storage from the moment
// it is made until the server has answered, and steps are sent in the order in which they were made.

import { ask } from "./api.js";
import { $, counted, inTurn } from "./dom.js";
import { warn, withdraw } from "./notices.js";
import { emit, on, recall, remember, remembered, state, storageKey } from "./state.js";

const RETRY = 3000;
const TAB = crypto.randomUUID();

let queue = [];
let latest = 0;
let failure = null;
let retry;
let answered = 0;
let unsettled = 0; // changes that were refused, and await the reviewer's word
let wasRefused = false;

export const isAllSaved = () => !queue.length;
export const pendingIds = () => new Set(queue.flatMap(({ changes }) => changes.map(({ id }) => id)));

/** A mark that differs whenever a step has been made or answered since. */
export const activity = () => `${answered}/${queue.length}`;

const keep = (step) => remember(step.id, step);

/** `step` has what `compdb.web.steps.Step` has, a `title`, and for an undo the id that it `undoes`. */
export function enqueue(step) {
  latest = Math.max(latest + 1, Date.now());
  const { by, start } = state.setting;
  Object.assign(step, { changes: step.changes ?? [], id: `queue/${latest}/${TAB}`, by, tab: TAB, start });
  queue.push(step);
  keep(step);
  showStatus();
  send();
  return step;
}

async function answerTo(step) {
  if (step.isGivenUp) return { results: [], left: [], refusal: "You gave it up." };
  try {
    return await ask("save", { step: step.reverts ? { ...step, changes: [] } : step });
  } catch (refusal) {
    if (!refusal.isRefusal) throw refusal;
    return { results: [], left: [], refusal: refusal.message };
  }
}

/** An undo takes back only what its step really did. One that was sent twice may not know that. */
export function narrowUndo(undo, { isResent }, { operation, results, refusal }) {
  undo.reverts = operation;
  undo.changes = undo.changes.filter((change, at) => (operation || isResent) && !refusal && !results[at]?.problem);
}

const send = inTurn(async () => {
  clearTimeout(retry);
  try {
    while (queue.length) {
      const [step] = queue;
      const answer = await answerTo(step);
      queue = queue.filter((other) => other !== step);
      const undo = queue.find(({ undoes }) => undoes === step.id);
      if (undo) {
        narrowUndo(undo, step, answer);
        keep(undo);
      }
      [failure, wasRefused, answered] = [null, false, answered + 1];
      emit("answered", { step, isUndone: Boolean(undo), ...answer });
      remember(step.id, null);
      showStatus();
    }
    withdraw("unsaved");
    emit("saved");
  } catch (cause) {
    failure = cause;
    if (queue.length) queue[0].isResent = true;
    // A step on which the server itself fails must not hold up the others for ever.
    const giveUp = () => {
      if (queue.length) queue[0].isGivenUp = true;
      send();
    };
    const escape = [413, 500].includes(cause.status) && { "Give up this change": giveUp };
    const promise = "This browser keeps your changes, and saves them as soon as it can.";
    if (queue.length) warn("unsaved", `Not saved. ${cause.message} ${promise}`, { "Try now": send, ...escape });
    withdraw("offline");
    retry = setTimeout(send, RETRY);
  }
  showStatus();
});

function showStatus() {
  const stuck = unsettled + (failure ? queue.length : 0);
  const [kind, text] =
    stuck ? ["failed", `${counted(stuck, "change")} not saved`]
    : queue.length ? ["saving", "Saving…"]
    : ["done", answered && !wasRefused ? "All saved" : ""];
  Object.assign($("#saved"), { className: kind, textContent: text });
}

on("unsettled", (count) => {
  unsettled = count;
  showStatus();
});
on("refused", () => (wasRefused = true));

/** Takes over the steps of tabs that were closed, or whose server has been restarted. */
export async function adoptOrphans() {
  await navigator.locks.request(storageKey("adopting"), async () => {
    const open = (await navigator.locks.query()).held.map(({ name }) => name);
    const { start } = state.setting;
    const orphans = remembered("queue/").map(recall).filter((step) => step && (step.start !== start || !open.includes(step.tab)));
    for (const step of orphans) keep(Object.assign(step, { tab: TAB, start, isResent: true }));
    queue.push(...orphans.filter(({ id }) => !queue.some((step) => step.id === id)));
  });
  if (queue.length && !failure) await send();
}

export async function startSaving() {
  // The lock lasts as long as the tab, and so tells others that it is still there.
  await new Promise((held) => navigator.locks.request(TAB, () => new Promise(held)));
  addEventListener("beforeunload", (event) => queue.length && event.preventDefault());
  addEventListener("storage", ({ key, newValue }) => {
    const taken = newValue && queue.find(({ id }) => storageKey(id) === key);
    if (!taken) return;
    queue = queue.filter((step) => step !== taken);
    wasRefused = true;
    showStatus();
    warn("taken", "A newer tab has taken over the unsaved changes. Go on there.");
  });
  await adoptOrphans();
}
