// Starts the page.

import { resumeAdd } from "./adding.js";
import { checkFiles } from "./checking.js";
import { showConflicts } from "./conflicts.js";
import { $ } from "./dom.js";
import { dropped, hasFiles } from "./dropping.js";
import { resumeDraft } from "./editor.js";
import "./empty.js";
import { resumeEntry } from "./entry.js";
import { restoreFilters } from "./filters.js";
import "./history.js";
import { openIngest, resumeIngest } from "./ingesting.js";
import { bindKeys } from "./keys.js";
import { warn } from "./notices.js";
import "./overview.js";
import { keepInStep, loadSetting } from "./pulse.js";
import { startSaving } from "./saving.js";
import { emit, state } from "./state.js";

function bindTheme() {
  const choice = $("#theme");
  const apply = () => (document.documentElement.dataset.theme = choice.value);
  choice.value = localStorage.getItem("compdb/theme") ?? "";
  choice.addEventListener("change", () => localStorage.setItem("compdb/theme", apply()));
  apply();
}

/** Files dropped onto the check are checked, and anywhere else they are offered for a job. */
function bindDrops() {
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  addEventListener("drop", async (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    (state.view === "check" && !$("#ingest").open ? checkFiles : openIngest)(await dropped(event));
  });
}

async function start() {
  try {
    await loadSetting();
  } catch (failure) {
    return warn("start", failure.message, { "Try again": start });
  }
  emit("pulse");
  bindKeys();
  bindDrops();
  $("#list").focus();
  await startSaving();
  showConflicts();
  await restoreFilters();
  for (const resume of [resumeDraft, resumeEntry, resumeAdd, resumeIngest, keepInStep]) resume();
}

// Such as a dropped folder that cannot be read: nothing may fail without a word.
addEventListener("unhandledrejection", ({ reason }) => warn("action", reason.message));
bindTheme();
start();
