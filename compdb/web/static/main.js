// Starts the page.

import { resumeAdd } from "./adding.js";
import { CORPUS } from "./api.js";
import { checkFiles } from "./checking.js";
import { showConflicts } from "./conflicts.js";
import "./corpora.js";
import { compareFiles } from "./corrections.js";
import { $, pause } from "./dom.js";
import { dropped, hasFiles } from "./dropping.js";
import { resumeDraft } from "./editor.js";
import "./empty.js";
import { resumeEntry } from "./entry.js";
import { restoreFilters } from "./filters.js";
import "./history.js";
import "./imports.js";
import { openIngest, resumeIngest } from "./ingesting.js";
import { bindKeys } from "./keys.js";
import { warn } from "./notices.js";
import "./overview.js";
import { keepInStep, loadSetting } from "./pulse.js";
import { startSaving } from "./saving.js";
import { emit, on, state } from "./state.js";
import { showView } from "./views.js";

const CORPUS_POLL = 2000;

function bindTheme() {
  const choice = $("#theme");
  const apply = () => (document.documentElement.dataset.theme = choice.value);
  choice.value = localStorage.getItem("compdb/theme") ?? "";
  choice.addEventListener("change", () => localStorage.setItem("compdb/theme", apply()));
  apply();
}

/** A view that reads files takes those dropped onto it. Anywhere else they are offered for a job. */
function bindDrops() {
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  addEventListener("drop", async (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    const own = !$("#ingest").open && { check: checkFiles, corrections: compareFiles }[state.view];
    (own || openIngest)(await dropped(event));
  });
}

/** Until its first files have created the corpus, the page offers only to add them. */
async function awaitCorpus() {
  const loaded = new Promise((resolve) => on("setting", resolve));
  while (!state.setting) {
    try {
      await Promise.race([loaded, loadSetting()]);
    } catch (failure) {
      if (!failure.isNoCorpus) throw failure;
      if (state.view !== "corpora") showView("corpora");
      await Promise.race([loaded, pause(CORPUS_POLL)]);
    }
  }
  document.body.classList.remove("no-corpus");
  showView("review");
}

async function start() {
  try {
    await awaitCorpus();
  } catch (failure) {
    return warn("start", failure.message, { "Try again": start, "Open another corpus": () => showView("corpora") });
  }
  emit("pulse");
  bindKeys();
  await startSaving();
  showConflicts();
  await restoreFilters();
  for (const resume of [resumeDraft, resumeEntry, resumeAdd, keepInStep]) resume();
}

// Such as a dropped folder that cannot be read: nothing may fail without a word.
addEventListener("unhandledrejection", ({ reason }) => warn("action", reason.message));
document.title = `${CORPUS} · compdb review`;
$("#corpus").textContent = CORPUS;
$("#corpus").addEventListener("click", () => (state.setting?.is_team ? location.assign(".") : showView("corpora")));
addEventListener("click", ({ target }) => target.closest("[data-close]")?.closest("dialog").close());
bindTheme();
bindDrops();
resumeIngest();
start();
