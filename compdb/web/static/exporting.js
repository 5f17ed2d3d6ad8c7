// Downloads the list as it is shown, the accepted terms, or a glossary for an MT engine. The dialog
// describes the file beforehand, and the download makes it again, from the dictionary as it is then.

import { ask } from "./api.js";
import { $, counted, debounced, decoded, download, el, fill, number } from "./dom.js";
import { describeFilters, describeTexts } from "./filters.js";
import { typingLanguage } from "./languages.js";
import { say } from "./notices.js";
import { isAllSaved } from "./saving.js";
import { on, recall, remember, state } from "./state.js";

const NAMED = 500;
const RANKED_ROWS = 1000;

const dialog = $("#export");
const form = $("form", dialog);
const fields = form.elements;
const outcome = $(".outcome", dialog);
let filters = null; // as they were when the dialog opened: the page drops one whose job is removed
let described = null; // the file that the dialog describes
let isDownloading = false;
let latest = 0; // the number of the request whose answer counts

const isGlossary = () => fields.what.value === "glossary";

export function openExport() {
  const { counts, rows } = state;
  filters = state.filters;
  const isOver = filters.status === "undecided" && !filters.search && counts?.accepted > 0 && !counts.left;
  form.reset();
  fields.what.value = isOver || !rows.length ? "accepted" : "shown";
  $(".shown", dialog).textContent = describeFilters();
  for (const each of dialog.querySelectorAll(".texts")) each.textContent = describeTexts() || "Of the whole dictionary";
  fields.limit.value = filters.status === "undecided" ? RANKED_ROWS : fields.limit.max;
  fields.engine.value = recall("engine") ?? fields.engine.value;
  fields.into.value = typingLanguage();
  dialog.showModal();
  clear("Counting…");
  make();
}

function clear(message) {
  [described, latest] = [null, latest + 1];
  fields.confirm.disabled = fields.list.hidden = true;
  outcome.textContent = message;
  fill($(".report", dialog));
  // A hidden field is disabled too, or its value could keep the form from being sent.
  for (const label of dialog.querySelectorAll("[data-for]")) label.hidden = label.control.disabled = !label.dataset.for.includes(fields.what.value);
}

function listOf(title, lines) {
  const rest = lines.length > NAMED && el("li", {}, `… and ${number(lines.length - NAMED)} more`);
  return lines.length > 0 && [el("h3", {}, `${title} (${number(lines.length)})`), el("ul", {}, lines.slice(0, NAMED).map((line) => el("li", { class: "text" }, line)), rest)];
}

const leftOut = (file) => [
  ...file.left_out.map(({ term, reason }) => `${term}: ${reason}`),
  ...file.not_in_text.map((term) => `${term}: added or corrected by hand, but not in this text`),
];

function choices() {
  return {
    what: fields.what.value === "shown" ? "shown" : "accepted",
    format: (isGlossary() ? fields.engine : fields.format).value,
    limit: Math.min(Math.max(Math.round(fields.limit.value), 1), fields.limit.max),
    to: (isGlossary() ? fields.into : fields.to).value.trim() || null,
    domain: (isGlossary() && fields.domain.value.trim()) || null,
  };
}

/** Makes the file and describes it. Gives nothing if that fails, or the choices have changed. */
async function make() {
  if (!isAllSaved()) return clear("Waiting until your changes are saved…");
  if (isGlossary() && !fields.into.value.trim()) return clear("Name the glossary’s language.");
  const [mine, chosen] = [(latest += 1), choices()];
  const answer = await ask("export", { filters, choices: chosen }).catch((failure) => failure);
  if (mine !== latest) return;
  if (answer instanceof Error) {
    clear(answer.message);
    fields.confirm.disabled = answer.isRefusal; // otherwise it tries again
    return;
  }
  described = { ...answer, name: fileName(chosen) };
  const more = answer.more ? " More pass the filters: raise “At most” for them." : "";
  outcome.textContent = answer.written ? `The file holds ${counted(answer.written, "term")}.${more}` : "No term passes, so the file would be empty.";
  fill($(".report", dialog), answer.warnings.map((text) => el("p", {}, text)), listOf("Left out", leftOut(answer)), listOf("Without a translation", answer.untranslated));
  fields.list.hidden = !leftOut(answer).length;
  fields.confirm.disabled = !answer.written;
  if (document.activeElement === $("h2", dialog)) fields.confirm.focus();
  return described;
}

function fileName({ what, format, to }) {
  return [state.setting.corpus, filters.within?.label, isGlossary() ? `${format}-${to}` : what === "shown" ? filters.status : what].filter(Boolean).join("-");
}

async function save() {
  const description = () => outcome.textContent + $(".report", dialog).textContent;
  const before = description();
  isDownloading = true;
  const file = await make();
  isDownloading = false;
  if (!file?.written) return;
  download(file.name + file.suffix, decoded(file.content));
  say(`Exported ${counted(file.written, "term")}${leftOut(file).length ? `, and left out ${number(leftOut(file).length)}` : ""}.`);
  if (description() === before) dialog.close();
  else outcome.textContent = `Downloaded, with the latest changes. ${outcome.textContent}`;
}

const refresh = () => dialog.open && !isDownloading && make();
const refreshSoon = debounced(refresh, 250);

dialog.addEventListener("input", () => {
  clear("Counting…");
  isDownloading = false;
  refreshSoon();
});
dialog.addEventListener("close", () => dialog.open || clear(""));
dialog.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!isDownloading) save();
});
fields.engine.addEventListener("change", () => remember("engine", fields.engine.value));
fields.list.addEventListener("click", () => download(`${described.name}-left-out.txt`, `${leftOut(described).join("\n")}\n`));
on("saved", refresh);
on("outdated", refresh);
