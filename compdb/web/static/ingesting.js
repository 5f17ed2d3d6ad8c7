// Adds dropped files to the corpus as a job. The first files create the corpus.

import { ask, taskOf, untilAnswered } from "./api.js";
import { $, el, fill, number, quoted } from "./dom.js";
import { Picker } from "./dropping.js";
import { clearFilters } from "./filters.js";
import { say, warn, withdraw } from "./notices.js";
import { catchUp } from "./pulse.js";
import { state } from "./state.js";
import { showView } from "./views.js";

const dialog = $("#ingest");
const form = $("form", dialog);
const fields = form.elements;

const picker = new Picker($(".picker", dialog), {
  source: ["Documents or memories", "Drop files or folders here, or click to choose."],
  translation: ["Their translation (optional)", "TMX, XLIFF and PO bring their own."],
  language: "Language of that translation",
}, () => {
  offer("confirm");
  fields.job.value ||= picker.names("source")[0]?.split("/")[0].replace(/(\.\w{1,8})+$/, "") ?? "";
  fields.job.select();
});

function offer(button) {
  for (const name of ["confirm", "review"]) fields[name].hidden = name !== button;
}

/** A corpus without documents has no settled language. */
async function askLanguage() {
  const isSettled = state.setting?.documents.length > 0;
  fields.language.disabled = fields.language.parentNode.hidden = isSettled;
  if (isSettled) return;
  const own = state.setting?.language;
  offerLanguages(own ? { [own]: own } : {}, own ?? "");
  const { languages } = await untilAnswered(() => ask("choices"));
  offerLanguages({ ...(own && { [own]: own }), ...languages }, fields.language.value);
}

function offerLanguages(names, chosen) {
  fill(fields.language, fields.language.options[0], Object.entries(names).map(([value, name]) => el("option", { value }, name)));
  fields.language.value = chosen;
}

function reset() {
  form.reset();
  picker.reset();
  offer("confirm");
  fill($("#jobs"), (state.setting?.labels ?? []).map((value) => el("option", { value })));
  askLanguage();
}

/** The form starts empty each time, unless its files are still being read. */
export function openIngest(files = []) {
  if (state.setting?.is_owner === false) return warn("ingest", "Only the corpus’s owner or admin can add files.");
  withdraw("ingest");
  if (!dialog.open && !picker.isBusy) reset();
  if (!dialog.open) dialog.showModal();
  if (files.length) picker.add(files);
}

function report({ job, stored, summary, warnings, more_warnings: more }) {
  if (stored) {
    reset();
    fields.review.value = job;
    offer("review");
    fields.review.focus();
  }
  const lines = [...warnings, ...(more ? [`… and ${number(more)} more`] : [])].map((text) => el("li", { class: "text" }, text));
  picker.tell([el("p", {}, el("b", {}, summary)), lines.length > 0 && el("ul", { class: "report", tabindex: 0, "aria-label": "Warnings" }, lines)]);
  say(summary);
}

async function work(begin) {
  const showInBar = (text) => ($("#task").textContent = text);
  let news;
  fields.confirm.disabled = true;
  try {
    const result = await picker.follow("ingest", begin, showInBar);
    if (result.stored) await untilAnswered(catchUp);
    report(result);
    news = `The job ${quoted(result.job)} is ${result.stored ? "ready" : "empty"}.`;
  } catch (failure) {
    picker.tell(failure.message);
    news = `Adding the files did not finish. ${failure.message}`;
  }
  showInBar("");
  fields.confirm.disabled = false;
  if (!dialog.open) warn("ingest", news, { Show: () => dialog.showModal() });
}

/** Goes on watching an ingest that an earlier page started. */
export async function resumeIngest() {
  const task = await taskOf("ingest").catch(() => null); // the pulse tells of a failure
  if (task?.phase && !fields.confirm.disabled) work(() => task);
}

dialog.addEventListener("submit", (event) => {
  event.preventDefault();
  if (fields.confirm.disabled || fields.confirm.hidden) return;
  // The corpus may have a language of its own that is not among the built-in ones.
  const { disabled, value } = fields.language;
  const language = disabled || value === state.setting?.language ? null : value;
  work(() => picker.start("ingest", { job: fields.job.value, language }));
});
fields.review.addEventListener("click", () => {
  dialog.close();
  clearFilters({ scope: `label:${fields.review.value}` });
  showView("review");
});
