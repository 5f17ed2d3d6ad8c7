// Keeps the page in step with the corpus: its documents, its scores, and what others have decided.

import { ask } from "./api.js";
import { $ } from "./dom.js";
import { warn, withdraw } from "./notices.js";
import { adoptOrphans, isAllSaved } from "./saving.js";
import { emit, state } from "./state.js";

const PULSE = 1500;

let reported = null; // the last problem with learning, which may have been dismissed

// Differs whenever the dictionary or the text has changed.
const stampOf = ({ stamp, edition }) => `${stamp}/${edition}`;

export async function loadSetting() {
  state.setting = await ask("setting");
  const { by, language, pulse } = state.setting;
  state.stamp = stampOf(pulse);
  $("#corpus").title = `Reviewing as ${by}. Click for the other corpora.`;
  $("#term").lang = language;
  emit("setting");
}

export async function takePulse() {
  const pulse = await ask("pulse");
  const before = state.setting.pulse;
  if (pulse.edition !== before.edition) {
    await loadSetting();
    emit("scope");
  }
  state.setting.pulse = pulse;
  state.stamp = stampOf(pulse);
  if (!pulse.problem) withdraw("learning");
  else if (pulse.problem !== reported) warn("learning", `The list has stopped learning. ${pulse.problem}`);
  reported = pulse.problem;
  if (pulse.run !== before.run) emit("rescored");
  emit("pulse");
  if (pulse.run !== before.run || stampOf(pulse) !== stampOf(before)) emit("outdated");
}

/** Also for a page whose corpus has only just been created. */
export const catchUp = () => (state.setting ? takePulse() : loadSetting());

export async function keepInStep() {
  try {
    if (!document.hidden) {
      await takePulse();
      withdraw("offline");
      await adoptOrphans();
    }
  } catch (failure) {
    // While changes wait, their own banner says the same.
    if (isAllSaved()) warn("offline", `${failure.message} What you decide meanwhile is kept in this browser.`, {});
  }
  setTimeout(keepInStep, PULSE);
}
