// Starts the page, and keeps it in step with the corpus.

import { ask } from "./api.js";
import { $ } from "./dom.js";
import "./empty.js";
import { restoreFilters } from "./filters.js";
import { bindKeys } from "./keys.js";
import { relearn } from "./list.js";
import { warn, withdraw } from "./notices.js";
import { startSaving } from "./saving.js";
import { emit, state } from "./state.js";

const PULSE = 2000;

let reported = null; // the last problem with learning, which may have been dismissed

function bindTheme() {
  const choice = $("#theme");
  const apply = () => (document.documentElement.dataset.theme = choice.value);
  choice.value = localStorage.getItem("compdb/theme") ?? "";
  choice.addEventListener("change", () => localStorage.setItem("compdb/theme", apply()));
  apply();
}

async function loadSetting() {
  state.setting = await ask("setting");
  const { corpus, by, language } = state.setting;
  document.title = `${corpus} · compdb review`;
  $("#corpus").textContent = corpus;
  $("#corpus").title = `Reviewing as ${by}`;
  $("#term").lang = language;
  emit("setting");
}

async function takePulse() {
  const before = state.setting.pulse;
  const pulse = await ask("pulse");
  if (pulse.edition !== before.edition) {
    await loadSetting();
    emit("scope");
  }
  state.setting.pulse = pulse;
  if (!pulse.problem) withdraw("learning");
  else if (pulse.problem !== reported) warn("learning", `The list has stopped learning. ${pulse.problem}`);
  reported = pulse.problem;
  emit("pulse");
  if (pulse.run !== before.run) {
    emit("rescored");
    await relearn();
  }
}

async function keepInStep() {
  // Whatever the reviewer asks for next will say so if the server is gone.
  if (!document.hidden) await takePulse().catch(() => {});
  setTimeout(keepInStep, PULSE);
}

async function start() {
  try {
    await loadSetting();
  } catch (failure) {
    return warn("start", failure.message, { "Try again": start });
  }
  bindKeys();
  $("#list").focus();
  await startSaving();
  await restoreFilters();
  setTimeout(keepInStep, PULSE);
}

bindTheme();
start();
