// The translators' page: looks entries up in any language, and takes proposals.

import { CORPUS, ask } from "./api.js";
import { $, day, debounced, el, fill, quoted } from "./dom.js";

const USAGES = ["preferred", "admitted", "forbidden"];
const STATUSES = { open: "Waits for a reviewer", accepted: "Accepted", declined: "Declined" };
const SHOWN = `compdb/lookup/${CORPUS}/shown`;

const search = $("[role=search]").elements;
const dialog = $("#propose");
const form = $("form", dialog);
const names = new Intl.DisplayNames(["en"], { type: "language", languageDisplay: "standard" });
let termbase = null;
let entries = [];
let latest = 0; // answers to earlier searches are dropped

function nameOf(tag) {
  try {
    return names.of(tag);
  } catch {
    return tag;
  }
}

const word = ({ language, text, usage }) =>
  el("li", { class: `${usage} text` }, el("bdi", { lang: language }, text), usage !== "preferred" && el("small", {}, ` ${usage}`));

function senseOf({ translations, definition, do_not_translate: isKept, synonym_usage: usage, ...fields }) {
  const wanted = translations.filter(({ language }) => [language.split("-")[0], ""].includes(search.shown.value.split("-")[0]));
  const languages = [...new Set(wanted.map(({ language }) => language))].sort((a, b) => nameOf(a).localeCompare(nameOf(b)));
  const facts = [fields.part_of_speech, fields.domain, fields.acronym && `short: ${fields.acronym}`, fields.long_form && `stands for: ${fields.long_form}`];
  return el("div", { class: "sense" },
    facts.some(Boolean) && el("p", { class: "hint text" }, facts.filter(Boolean).join(" · ")),
    definition && el("p", { class: "text" }, definition),
    usage === "forbidden" && el("p", { class: "forbidden" }, "Do not use this term. It has a preferred synonym."),
    isKept && el("p", {}, el("b", {}, "Do not translate it.")),
    languages.length ? el("dl", {}, languages.map((tag) => [
      el("dt", { title: tag }, nameOf(tag)),
      el("dd", {}, el("ul", {}, USAGES.flatMap((each) => wanted.filter(({ language, usage }) => language === tag && usage === each)).map(word))),
    ])) : !isKept && el("p", { class: "hint" }, "No translation yet."));
}

function drawEntries() {
  fill($("#found"), entries.map(({ term, senses }) =>
    el("article", { class: "card", "aria-label": term },
      el("header", {},
        el("h2", { class: "text", lang: termbase.languages[0] }, term),
        termbase.may_propose && el("button", { class: "quiet", click: () => openProposal(term) }, "Propose a translation")),
      (senses.length ? senses : [{ translations: [] }]).map(senseOf))));
}

async function lookUp() {
  const [mine, text] = [++latest, search.text.value.trim()];
  const found = text ? await ask("look_up", { text, language: search.language.value || null }).catch((failure) => ({ failure })) : {};
  if (mine !== latest) return;
  entries = found.entries ?? [];
  $("#summary").textContent = found.failure?.message
    ?? (!text ? "" : !entries.length ? `No entry has ${quoted(text)}.`
      : found.more ? `The closest ${entries.length} entries. Type more to narrow them down.` : `${entries.length} ${entries.length === 1 ? "entry" : "entries"}`);
  drawEntries();
}

async function drawProposals() {
  const proposals = await ask("own_proposals").catch(() => null);
  if (!proposals) return;
  $("#proposals").hidden = !proposals.length;
  fill($("#proposals > div"), proposals.map(({ term, language, translation, proposed_at: time, status, settled_by: reviewer, answer }) =>
    el("article", { class: "card" },
      el("header", {},
        el("p", { class: "text" }, el("b", {}, term), translation && [` → ${nameOf(language)}: `, el("bdi", { lang: language }, translation)]),
        el("small", {}, `${STATUSES[status]}${reviewer ? ` by ${reviewer}` : ""} · ${day(new Date(time))}`)),
      answer && el("p", { class: "comment text" }, answer))));
}

/** Without an entry's term, the search text is offered in the language that was searched. */
function openProposal(term) {
  const { term: termField, translation, language } = form.elements;
  const isForeign = !term && ![termbase.languages[0], ""].includes(search.language.value);
  form.reset();
  $(".outcome", dialog).textContent = "";
  (isForeign ? translation : termField).value = term ?? search.text.value.trim();
  language.value = isForeign ? search.language.value : search.shown.value;
  dialog.showModal();
  (term ? translation : termField).focus();
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const fields = Object.fromEntries(new FormData(form));
  form.elements.send.disabled = true;
  try {
    await ask("propose", fields);
    dialog.close();
    $("#summary").textContent = `Your proposal for ${quoted(fields.term)} waits for a reviewer.`;
    drawProposals();
  } catch (failure) {
    $(".outcome", dialog).textContent = failure.message;
  }
  form.elements.send.disabled = false;
});
form.elements.cancel.addEventListener("click", () => dialog.close());

async function start() {
  document.title = `${CORPUS} · compdb`;
  $("#name").textContent = CORPUS;
  try {
    termbase = await ask("termbase");
  } catch (failure) {
    return ($("#summary").textContent = failure.message);
  }
  const [own, ...targets] = termbase.languages;
  const options = (tags, prefix) => tags.map((value) => el("option", { value }, prefix + nameOf(value)));
  $("#user").textContent = termbase.user;
  $("#term-label").textContent = `Term in ${nameOf(own)}`;
  search.language.append(...options(termbase.languages, "In "));
  search.shown.append(...options(targets, "Show "));
  search.shown.value = targets.find((tag) => tag === localStorage.getItem(SHOWN)) ?? "";
  fill($("#targets"), options(targets, ""));
  search.text.addEventListener("input", debounced(lookUp, 150));
  search.language.addEventListener("change", lookUp);
  search.shown.addEventListener("change", () => {
    localStorage.setItem(SHOWN, search.shown.value);
    drawEntries();
  });
  lookUp();
  if (!termbase.may_propose) return;
  search.propose.hidden = false;
  search.propose.addEventListener("click", () => openProposal());
  addEventListener("focus", drawProposals);
  drawProposals();
}

$("[role=search]").addEventListener("submit", (event) => {
  event.preventDefault();
  if (termbase) lookUp();
});
start();
