// Adds dropped files to the corpus as a job.

import { taskOf, untilAnswered } from "./api.js";
import { $, counted, el, fill, quoted } from "./dom.js";
import { Picker } from "./dropping.js";
import { clearFilters } from "./filters.js";
import { say, warn } from "./notices.js";
import { takePulse } from "./pulse.js";
import { state } from "./state.js";
import { showView } from "./views.js";

const dialog = $("#ingest");
const fields = $("form", dialog).elements;
let isBusy = false;

const picker = new Picker($(".picker", dialog), {
  source: ["Documents or memories", "Drop files or folders here, or click to choose."],
  translation: ["Their translation (optional)", "TMX, XLIFF and PO bring their own."],
  language: "Language of that translation",
}, () => {
  if (isBusy) return;
  picker.tell("");
  offer("confirm");
  fields.job.value ||= picker.files.source[0]?.name.split("/")[0].replace(/(\.\w{1,8})+$/, "") ?? "";
  fields.job.select();
});

function offer(button) {
  for (const name of ["confirm", "review"]) fields[name].hidden = name !== button;
}

export function openIngest(files) {
  const { ingest_refusal: refusal, labels } = state.setting;
  if (refusal) return warn("ingest", `Files cannot be added here. ${refusal}`);
  fill($("#jobs"), labels.map((value) => el("option", { value })));
  if (!dialog.open) dialog.showModal();
  if (Array.isArray(files) && !isBusy) picker.choose(files);
}

function report({ job, documents, stored, words, pairs, remarks }) {
  const gains = [words > 0 && counted(words, "new word"), pairs > 0 && counted(pairs, "translated segment")].filter(Boolean).join(" and ");
  const summary = documents ? `Documents: ${documents}.${gains && ` They bring ${gains}.`}` : "No file that compdb can read was found.";
  picker.tell([el("p", {}, el("b", {}, summary)), remarks.length > 0 && el("ul", { class: "report", tabindex: 0, "aria-label": "Remarks" }, remarks.map((text) => el("li", { class: "text" }, text)))]);
  say(summary);
  if (!stored) return;
  picker.clear();
  fields.job.value = "";
  fields.review.value = job;
  offer("review");
  fields.review.focus();
}

async function work(start) {
  isBusy = fields.confirm.disabled = true;
  const showInBar = (text) => ($("#task").textContent = text);
  let news;
  try {
    const result = await picker.follow("ingest", await start(), showInBar);
    await untilAnswered(takePulse);
    report(result);
    news = `The job ${quoted(result.job)} is ${result.stored ? "ready" : "empty"}.`;
  } catch (failure) {
    picker.tell(failure.message);
    news = `Adding the files did not finish. ${failure.message}`;
  }
  showInBar("");
  isBusy = fields.confirm.disabled = false;
  if (!dialog.open) warn("ingest", news, { Show: openIngest });
}

/** Goes on watching an ingest that an earlier page started. */
export async function resumeIngest() {
  const task = await taskOf("ingest").catch(() => null); // the pulse tells of a failure
  if (task?.phase && !isBusy) work(() => task);
}

dialog.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!isBusy && !fields.confirm.hidden) work(() => picker.start("ingest", { job: fields.job.value }));
});
fields.review.addEventListener("click", () => {
  dialog.close();
  picker.tell("");
  offer("confirm");
  clearFilters({ scope: `label:${fields.review.value}` });
  showView("review");
});
