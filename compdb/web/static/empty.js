// What to do next, when no term is selected.

import { openAdd } from "./adding.js";
import { decidedOf } from "./counts.js";
import { $, counted, el, fill, kbd, quoted } from "./dom.js";
import { openExport } from "./exporting.js";
import { clearFilters, hasFilters, setFilter } from "./filters.js";
import { openIngest } from "./ingesting.js";
import { isAtEnd, reload, searched } from "./list.js";
import { on, state } from "./state.js";

function choice(label, act) {
  const click = () => {
    $("#list").focus();
    act();
  };
  return el("button", { click }, label);
}

function nothingFound({ search }) {
  const { meant } = searched;
  const title = `Nothing matches ${quoted(search)}`;
  if (meant) return [title, "Check its spelling.", choice(`Search for ${quoted(meant)}`, () => setFilter("search", meant))];
  return [title, "No candidate, entry or translation has that, under any filter.", choice("Add it as a term", () => openAdd(search))];
}

function advice() {
  const { rows, filters, counts, setting } = state;
  const ending = [
    counts?.deferred > 0 && filters.status !== "deferred" && choice(`Show the ${counted(counts.deferred, "deferred term")}`, () => setFilter("status", "deferred")),
    counts?.untranslated > 0 && filters.status !== "untranslated" && choice(`Translate ${counted(counts.untranslated, "accepted term")}`, () => setFilter("status", "untranslated")),
    counts?.accepted > 0 && choice("Export", openExport),
    hasFilters() && choice("Clear the filters", clearFilters),
  ];
  const isFinished = counts && !counts.left && decidedOf(counts) > 0 && filters.status === "undecided" && !filters.search;
  const finished = isFinished && `Finished: ${counted(decidedOf(counts), "term")} decided`;
  if (!isAtEnd()) return ["Loading…", ""];
  if (rows.length) {
    const left = rows.filter((row) => row.status === "undecided").length;
    const again = left > 0 && choice(`Go through the ${counted(left, "term")} that you passed over`, reload);
    return [finished || "That was the last one", ["Press ", kbd("↑"), " to go back, or ", kbd("U"), " to undo."], again, ending];
  }
  if (filters.search) return nothingFound(filters);
  if (!setting.pulse.words && filters.status === "undecided") {
    if (!setting.is_owner) return ["This corpus has no text yet", "Ask its owner to add some."];
    return ["This corpus has no text yet", "Drop documents or translation memories here.", choice("Add files", openIngest)];
  }
  if (setting.pulse.stale && !setting.pulse.candidates) {
    return setting.is_owner ? ["Scoring the text…", "The terms will appear here when that is done."] : ["The text is not scored yet", "Ask the corpus’s owner to rescore it."];
  }
  if (finished) return [finished, "Nothing is left to decide here.", ending];
  if (hasFilters()) return ["No term passes these filters", "Try another status, job, length or kind.", ending];
  return ["Nothing is left to decide", "New terms will appear here when documents are added.", ending];
}

function draw() {
  $("#empty").hidden = Boolean(state.current);
  if (state.current) return;
  const [title, text, ...choices] = advice();
  const content = el("div", {}, el("div", { role: "status" }, el("h2", {}, title), el("p", {}, text)), el("div", {}, choices));
  if (content.textContent !== $("#empty").textContent) fill($("#empty"), [...content.children]);
}

on("selected", draw);
on("counted", draw);
