// The overview: how far the review has come, and how the two clusters lie.

import { ask } from "./api.js";
import { WORTHWHILE, clusterChart, progressChart } from "./charts.js";
import { decidedOf } from "./counts.js";
import { $, counted, el, fill, number } from "./dom.js";
import { describeTerms, withLanguage } from "./filters.js";
import { on, state } from "./state.js";

const view = $("#overview");
let words = 2;

function advice({ decisions, recent, recent_accepts: accepts, fewest }, counts) {
  if (!counts.left && decidedOf(counts)) return [el("b", {}, "Finished:"), " every proposed term here is decided."];
  if (decisions < fewest) return `After ${fewest} decisions, this shows how often you accept, and so when to stop.`;
  const share = accepts / recent;
  const verdict =
    share >= 0.3 ? "The list is still rich: keep going."
    : share >= WORTHWHILE ? `The list is thinning: a term now costs about ${Math.round(1 / share)} decisions.`
    : "Few terms are left to find here: this is a good place to stop.";
  return [el("b", {}, `${accepts} of the last ${recent}`), ` decisions were accepts. ${verdict}`];
}

const blank = (text) => el("p", { class: "blank" }, text);

function progressCard(progress, counts) {
  return el("section", { class: "card" },
    el("header", {}, el("h2", {}, "Progress")),
    el("p", {}, advice(progress, counts)),
    progress.curve.length ? progressChart(progress) : blank(`${counted(progress.decisions, "decision")} so far`),
    el("p", { class: "hint" }, "Everyone’s decisions count, but not imports or rejections by word."));
}

function clusterCard(lengths) {
  const body = el("div");
  const draw = () => {
    const length = lengths.find((each) => each.words === words);
    const legend = length.clusters.map(({ cluster, ngrams }) =>
      el("span", { class: cluster }, `${cluster === "compound" ? "Compounds" : "Others"} (${number(ngrams)})`));
    const hasPoints = length.points.length > 0;
    fill(body,
      el("p", { class: "legend" }, legend),
      hasPoints ? clusterChart(length) : blank("Nothing of this length is frequent enough yet. Ingest more text."),
      el("p", { class: "hint" },
        "A sample of each of the whole corpus’s clusters, with the test’s Gaussians at one and two standard deviations. ",
        "Hollow points lie above the scale. While few compounds are accepted, built-in figures stand in."));
  };
  const choices = lengths.map((length) => {
    const change = () => {
      words = length.words;
      draw();
    };
    const radio = el("input", { type: "radio", name: "length", checked: length.words === words ? "" : null, change });
    return el("label", {}, radio, ` ${length.words} words`);
  });
  draw();
  return el("section", { class: "card" },
    el("header", {}, el("h2", {}, "Clusters"), el("div", { role: "radiogroup", "aria-label": "Length" }, choices)), body);
}

async function refresh() {
  try {
    const filters = withLanguage({ ...state.filters, search: "" });
    const { counts, text, progress, lengths } = await ask("summary", { filters });
    const figure = (kind, value, label) => el("div", { class: kind }, el("dt", {}, label), el("dd", {}, number(value)));
    fill(view,
      el("h2", { class: "scope text" }, describeTerms() || "The whole corpus"),
      el("dl", { class: "figures" },
        figure("", counts.left, "Proposed, still undecided"),
        figure("accepted", counts.accepted, "Accepted"),
        figure("", counts.untranslated, `Accepted, not translated${filters.to ? ` into ${filters.to}` : ""}`),
        figure("rejected", counts.rejected, "Rejected"),
        figure("deferred", counts.deferred, "Deferred"),
        figure("", text.words, `Words in ${counted(text.documents, "document")}`)),
      el("div", { class: "cards" }, progressCard(progress, counts), clusterCard(lengths)));
  } catch (failure) {
    fill(view, blank(failure.message));
  }
}

on("overview", refresh);
on("outdated", () => state.view === "overview" && refresh());
