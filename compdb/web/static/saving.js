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
let numbered = 0;
let failure = null;
let retry;
let answered = 0;
let unsettled = 0; // conflicts that the reviewer has yet to settle
let wasRefused = false;

export const isAllSaved = () => !queue.length;
export const isPending = ({ term }) => queue.some(({ terms }) => terms?.includes(term));

/** A mark that differs whenever a step has been made or answered since. */
export const activity = () => `${answered}/${queue.length}`;

const keep = (item) => remember(item.id, item);

/**
 * `step` is as compdb.dictionary.intents.Step. The `item` that holds it has a `title`, the `terms`
 * that it changes, and the options of `perform`.
 */
export function enqueue(item, step) {
  latest = Math.max(latest + 1, Date.now());
  const { by, start } = state.setting;
  Object.assign(item, { step: { ...step, session: TAB, number: ++numbered }, id: `queue/${latest}/${TAB}`, by, tab: TAB, start });
  queue.push(item);
  keep(item);
  showStatus();
  send();
  return item;
}

async function answerTo({ isGivenUp, step, dismiss, recall }) {
  const refused = (refusal) => ({ conflicts: [], left: [], refusal });
  if (isGivenUp) return refused("You gave it up.");
  try {
    return await ask("save", { step, dismiss, recall });
  } catch (cause) {
    if (!cause.isRefusal) throw cause;
    return refused(cause.message);
  }
}

const send = inTurn(async () => {
  clearTimeout(retry);
  try {
    while (queue.length) {
      const [item] = queue;
      const answer = await answerTo(item);
      queue = queue.filter((other) => other !== item);
      const isUndone = queue.some(({ step }) => step?.undoes && step.session === item.step?.session && step.undoes === item.step.number);
      if (answer.refusal && item.draft && !isUndone) remember(item.draft.name, item.draft.value);
      [failure, wasRefused, answered] = [null, false, answered + 1];
      emit("answered", { item, isUndone, ...answer });
      remember(item.id, null);
      showStatus();
    }
    withdraw("unsaved");
    emit("saved");
  } catch (cause) {
    failure = cause;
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

/**
 * Takes over the steps of tabs that were closed, or whose server has been restarted. The server
 * records each under the present reviewer's name, so another person's need `ofAnyone`.
 */
export async function adoptOrphans(ofAnyone = false) {
  await navigator.locks.request(storageKey("adopting"), async () => {
    const open = (await navigator.locks.query()).held.map(({ name }) => name);
    const { start, by } = state.setting;
    const orphans = remembered("queue/").map(recall).filter((item) => item && (item.start !== start || !open.includes(item.tab)));
    const foreign = orphans.filter((item) => item.by !== by && !ofAnyone);
    const own = orphans.filter((item) => !foreign.includes(item));
    for (const item of own) keep(Object.assign(item, { tab: TAB, start, by }));
    queue.push(...own.filter(({ id }) => !queue.some((item) => item.id === id)));
    if (!foreign.length) return withdraw("foreign");
    const text = `This browser keeps ${counted(foreign.length, "unsaved change")} by ${foreign[0].by}, until they open the page here again.`;
    warn("foreign", text, { "Save under my name": () => adoptOrphans(true) });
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
    queue = queue.filter((item) => item !== taken);
    wasRefused = true;
    showStatus();
    warn("taken", "A newer tab has taken over the unsaved changes. Go on there.");
  });
  await adoptOrphans();
}
