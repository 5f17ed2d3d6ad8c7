// Downloads the list as it is shown, the accepted terms, or a glossary for an MT engine. The file is
// made while the dialog is open, so that what it says is true of the very file.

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
const fields = $("form", dialog).elements;
const outcome = $(".outcome", dialog);
let made = null; // the file, once it is that of the choices
let asked = 0;

const isGlossary = () => fields.what.value === "glossary";
const languageField = () => (isGlossary() ? fields.into : fields.to);

export function openExport() {
  const { filters, counts, rows } = state;
  const isOver = filters.status === "undecided" && !filters.search && counts?.accepted > 0 && !counts.left;
  const texts = describeTexts() || "Of the whole dictionary";
  fields.what.value = isOver || !rows.length ? "accepted" : "shown";
  $(".shown", dialog).textContent = describeFilters();
  for (const each of dialog.querySelectorAll(".texts")) each.textContent = texts;
  fields.limit.value = filters.status === "undecided" ? RANKED_ROWS : fields.limit.max;
  fields.engine.value = recall("engine") ?? fields.engine.value;
  fields.into.value ||= typingLanguage();
  dialog.showModal();
  make();
}

function forget() {
  [made, asked] = [null, asked + 1];
  fields.confirm.disabled = true;
  fields.list.hidden = true;
  outcome.textContent = "Counting…";
  fill($(".report", dialog));
  for (const each of dialog.querySelectorAll("[data-for]")) each.hidden = !each.dataset.for.includes(fields.what.value);
}

function listOf(title, lines) {
  const rest = lines.length > NAMED && el("li", {}, `… and ${number(lines.length - NAMED)} more`);
  return lines.length > 0 && [el("h3", {}, `${title} (${number(lines.length)})`), el("ul", {}, lines.slice(0, NAMED).map((line) => el("li", { class: "text" }, line)), rest)];
}

const leftOut = () => made.left_out.map(({ term, reason }) => `${term}: ${reason}`);

async function make() {
  forget();
  const mine = asked;
  if (!isAllSaved()) return (outcome.textContent = "Waiting until your changes are saved…");
  if (isGlossary() && !fields.into.value.trim()) return (outcome.textContent = "Name the glossary’s language.");
  const wish = {
    what: fields.what.value === "shown" ? "shown" : "accepted",
    format: (isGlossary() ? fields.engine : fields.format).value,
    limit: Math.min(Math.max(Math.round(fields.limit.value), 1), fields.limit.max),
    to: languageField().value.trim() || null,
    domain: (isGlossary() && fields.domain.value.trim()) || null,
  };
  const answer = await ask("export", { filters: state.filters, wish }).catch((failure) => failure);
  if (mine !== asked) return;
  if (answer instanceof Error) return (outcome.textContent = answer.message);
  made = { ...answer, wish };
  const more = made.more ? " More pass the filters: raise “At most” for them." : "";
  outcome.textContent = made.written ? `The file holds ${counted(made.written, "term")}.${more}` : "No term passes, so the file would be empty.";
  fill($(".report", dialog), made.warnings.map((text) => el("p", {}, text)), listOf("Left out", leftOut()), listOf("Without a translation", made.untranslated));
  fields.list.hidden = !made.left_out.length;
  fields.confirm.disabled = !made.written;
  if (document.activeElement === $("h2", dialog)) fields.confirm.focus();
}

function fileName() {
  const { setting, filters } = state;
  const { what, format, to } = made.wish;
  return [setting.corpus, filters.within?.label, isGlossary() ? `${format}-${to}` : what === "shown" ? filters.status : what].filter(Boolean).join("-");
}

const makeSoon = debounced(make, 250);
dialog.addEventListener("input", () => {
  forget();
  makeSoon();
});
fields.engine.addEventListener("change", () => remember("engine", fields.engine.value));
fields.list.addEventListener("click", () => download(`${fileName()}-left-out.txt`, `${leftOut().join("\n")}\n`));
dialog.addEventListener("submit", (event) => {
  event.preventDefault();
  download(fileName() + made.suffix, decoded(made.content));
  say(`Exported ${counted(made.written, "term")}${made.left_out.length ? `, and left out ${number(made.left_out.length)}` : ""}.`);
  dialog.close();
});
on("saved", () => dialog.open && make());
