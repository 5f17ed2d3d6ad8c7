// The selected term, with its sentences, its relatives and the reasons for its rank.

import { $, capitalised, counted, day, el, fill, kbd, marked, number, percent, unseen } from "./dom.js";
import { evidenceOf, moreSentences } from "./evidence.js";
import { documentName } from "./documents.js";
import { listed, reveal } from "./list.js";
import { on, state } from "./state.js";

const REASONS = 4;
const SMALLEST_EFFECT = 0.05;

const section = (title, ...body) => el("section", {}, el("h3", {}, title), body);
const signed = (value) => value.toFixed(1).replace("-", "−");

function drawHeading(row, facts) {
  $("#term").textContent = row.term;
  $("#reason").textContent = row.status === "rejected" ? row.reason : "";
  const who = row.source ? `in ${row.source}` : `by ${row.deciders.join(" and ")}`;
  $("#verdict").className = `verdict ${row.status}`;
  $("#verdict").textContent = row.status === "undecided" ? "" : `${capitalised(row.status)} ${who}`;
  const { returned_by: returner, comment } = row.waiting ?? {};
  $("#approval").textContent = returner ? `Returned by ${returner}: ${comment}` : row.waiting ? "Waits for approval" : "";
  const seen = facts && day(new Date(facts.first_seen));
  fill($("#facts"), [
    row.frequency > 0 && `${counted(row.frequency, "use")} in ${counted(row.documents, "document")}`,
    row.kind !== "term" && row.kind,
    facts?.pattern?.toLowerCase(),
    seen && `first seen ${seen}`,
  ].map((fact) => fact && el("span", {}, fact)));
}

function sentences({ sentences, pairs, more }) {
  const text = ({ before, match, after }) => before + match + after;
  const untranslated = sentences.filter((sentence) => !pairs.some((pair) => text(pair).includes(text(sentence).replace(/^… | …$/g, ""))));
  if (!pairs.length && !sentences.length) {
    const where = state.filters.within ? "none of the chosen documents" : "no document yet";
    return el("p", { class: "hint" }, `It is in ${where}. A decision will apply to later text too.`);
  }
  const items = [...pairs, ...untranslated].map(({ path, targets, ...sides }) =>
    el("li", { class: targets && "pair" },
      el("div", {}, marked(sides, state.setting.language), el("cite", { title: path }, documentName(path))),
      targets && el("div", { class: "targets" }, targets.map(({ language, ...own }) =>
        el("div", {}, el("small", {}, language), marked(own, language))))));
  return [
    el("ol", {}, items),
    more && el("button", { class: "quiet", click: moreSentences }, "More sentences", kbd("M")),
  ];
}

function spellings(row, { facts, relatives }) {
  const shown = new Set([row.term.toLowerCase()]);
  const forms = (facts?.forms ?? []).filter((form) => !shown.has(form.toLowerCase()) && shown.add(form.toLowerCase()));
  const item = (term, remark) => el("li", {}, el("bdi", { class: "text" }, term), el("small", {}, remark));
  const items = [
    ...relatives.map(({ relation, term, frequency }) =>
      item(term, relation === "variant" ? counted(frequency, "use") : relation)),
    ...forms.slice(0, 3).map((form) => item(form)),
  ];
  return items.length > 0 && section("Also written", el("ul", { class: "chips" }, items));
}

function details({ fields }) {
  const hasSenses = fields.some(({ sense }) => sense !== fields[0].sense);
  const items = fields.filter(({ name }) => !["concept", "external_id"].includes(name)).map(({ sense, name, value }) =>
    el("li", { class: "text" },
      el("small", {}, hasSenses && `${sense}. `, capitalised(name.replace("fields.", "").replaceAll("_", " ")), " "),
      value !== true && el("bdi", {}, value)));
  return items.length > 0 && section("Entry", el("ul", {}, items));
}

const overlapsOf = (evidence) => [...evidence.longer, ...evidence.shorter];

/** Selects the overlapping term with this number, counted from 1. */
export function openOverlap(place) {
  const evidence = state.current && evidenceOf(state.current);
  const other = evidence && overlapsOf(evidence)[place - 1];
  if (!other) return;
  reveal(other);
  $("#list").focus();
}

function overlaps(title, others, evidence) {
  const items = others.map((other) => {
    const place = overlapsOf(evidence).indexOf(other) + 1;
    const { term, status, frequency } = listed(other);
    const attributes = { class: `overlap ${status}`, "aria-keyshortcuts": place, click: () => openOverlap(place) };
    return el("li", {}, el("button", attributes,
      kbd(place), el("bdi", { class: "term text" }, term),
      status !== "undecided" && el("small", { class: "status" }, status),
      el("small", {}, unseen("uses: "), number(frequency ?? 0))));
  });
  return items.length > 0 && section(title, el("ul", {}, items));
}

function reasons(row, { reasons, facts }) {
  if (!row.probability) return facts && section("No score", el("p", { class: "hint" }, "Its words are not tagged like a term’s, so it is not ranked."));
  const strongest = reasons
    // The baseline is the same for every term, so it explains no rank.
    .filter(({ label, effect }) => Math.abs(effect) >= SMALLEST_EFFECT && !label.startsWith("baseline"))
    .sort((a, b) => Math.abs(b.effect) - Math.abs(a.effect))
    .slice(0, REASONS);
  const scale = Math.max(2, ...strongest.map(({ effect }) => Math.abs(effect)));
  const items = strongest.map(({ label, effect }) =>
    el("li", { class: effect > 0 ? "for" : "against", "--share": Math.abs(effect) / scale },
      el("b", { "aria-hidden": true }, effect > 0 ? "▲" : "▼"),
      unseen(effect > 0 ? "For: " : "Against: "), el("span", {}, capitalised(label))));
  const verdict = facts?.ln_lambda > state.setting.threshold ? "passes" : "fails";
  return section(
    `Why it scores ${percent(row.probability)}${row.proposed ? "" : " (not proposed)"}`,
    el("ul", { class: "reasons" }, items),
    facts?.ln_lambda != null && el("p", { class: "hint" },
      `It ${verdict} the likelihood-ratio test: ln\u00a0λ\u00a0${signed(facts.ln_lambda)}`),
  );
}

function draw(failure) {
  const row = state.current;
  $("#pane").hidden = !row;
  if (!row) return;
  const evidence = evidenceOf(row);
  drawHeading(row, evidence?.facts);
  $("#evidence").setAttribute("aria-busy", !evidence || evidence.isPartial);
  const waiting = el("p", { class: failure ? "hint" : "hint late" }, failure?.message ?? "Fetching the sentences…");
  fill($("#sentences"), evidence ? sentences(evidence) : waiting);
  fill($("#about"), evidence && [
    details(row),
    spellings(row, evidence),
    overlaps("Longer terms", evidence.longer, evidence),
    overlaps("Shorter terms", evidence.shorter, evidence),
    reasons(row, evidence),
  ]);
}

on("selected", () => {
  draw();
  $("#evidence").scrollTop = 0;
});
on("changed", draw);
on("evidence", draw);
