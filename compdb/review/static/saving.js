// Sends changes in the order in which they were made, and keeps each until the server has it.

import { ask } from "./api.js";
import { $, counted, number } from "./dom.js";
import { warn, withdraw } from "./notices.js";
import { emit, storageKey } from "./state.js";

const BATCH = 50;
const RETRY = 3000;
const TAB = crypto.randomUUID();

let queue = [];
let isSending = false;
let hasFailed = false;
let retry;
let finished = 0;
let wasRefused = false;

export const isPending = (id) => queue.some((change) => change.id === id);

/** A mark that differs whenever a change has been made or answered since. */
export const activity = () => `${finished}/${queue.length}`;

export const isAllSaved = () => !queue.length;

export function enqueue(changes) {
  queue.push(...changes);
  if (hasFailed) keep();
  send();
}

/** No term comes twice in a batch, so that one whose answer was lost can be sent again. */
function nextBatch() {
  const head = queue.slice(0, BATCH);
  const repeat = head.findIndex((change, at) => head.findIndex((c) => c.id === change.id) < at);
  return repeat < 0 ? head : head.slice(0, repeat);
}

async function answersTo(batch) {
  try {
    return await ask("save", { batch: batch.map(({ lemmas, seen, wanted }) => ({ lemmas, seen, wanted })) });
  } catch (failure) {
    if (failure.status !== 400) throw failure;
    if (batch.length > 1) return answersTo(batch.slice(0, 1));
    return [{ stored: batch[0].seen, problem: failure.message }]; // no retry would cure it
  }
}

async function send() {
  showStatus();
  if (isSending || !queue.length) return;
  clearTimeout(retry);
  isSending = true;
  try {
    while (queue.length) {
      const batch = nextBatch();
      const answers = await answersTo(batch);
      queue.splice(0, answers.length);
      finished += answers.length;
      wasRefused = answers.some(({ problem }) => problem);
      answers.forEach((answer, at) => emit("answered", { change: batch[at], ...answer }));
      if (hasFailed) keep();
      showStatus();
    }
    hasFailed = false;
    withdraw("unsaved");
  } catch (failure) {
    hasFailed = true;
    keep();
    const promise = "This browser keeps your changes, and saves them as soon as it can.";
    warn("unsaved", `Not saved. ${failure.message} ${promise}`, { "Try now": send });
    retry = setTimeout(send, RETRY);
  }
  isSending = false;
  showStatus();
}

function showStatus() {
  const status = $("#saved");
  const isStuck = hasFailed && queue.length;
  status.className = isStuck ? "failed" : queue.length ? "saving" : "done";
  if (isStuck) status.textContent = `${counted(queue.length, "change")} not saved`;
  else if (queue.length) status.textContent = queue.length > 9 ? `Saving ${number(queue.length)}…` : "Saving…";
  else status.textContent = finished && !wasRefused ? "All saved" : "";
}

function keep() {
  const key = storageKey(`unsaved/${TAB}`);
  if (!queue.length) return localStorage.removeItem(key);
  try {
    localStorage.setItem(key, JSON.stringify(queue));
  } catch {
    warn("storage", "This browser has no room to keep unsaved changes. Leave this tab open.");
  }
}

/** Takes over what an earlier page could not save. */
export async function startSaving() {
  addEventListener("pagehide", keep);
  addEventListener("beforeunload", (event) => queue.length && event.preventDefault());
  addEventListener("storage", ({ key, newValue }) => {
    if (key !== storageKey(`unsaved/${TAB}`) || newValue) return;
    queue = [];
    showStatus();
    warn("unsaved", "A newer tab has taken over the unsaved changes. Go on there.");
  });
  for (const key of Object.keys(localStorage)) {
    if (!key.startsWith(storageKey("unsaved/"))) continue;
    queue.push(...JSON.parse(localStorage.getItem(key)));
    localStorage.removeItem(key);
  }
  await send();
}
