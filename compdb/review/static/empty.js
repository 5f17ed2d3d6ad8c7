// What to do next, when no term is selected.

import { openAdd } from "./adding.js";
import { $, counted, el, fill, kbd, quoted } from "./dom.js";
import { clearFilters, hasFilters, setFilter } from "./filters.js";
import { isAtEnd, reload } from "./list.js";
import { on, state } from "./state.js";

function choice(label, act) {
  const click = () => {
    $("#list").focus();
    act();
  };
  return el("button", { click }, label);
}

function advice() {
  const { rows, filters, setting: { pulse } } = state;
  const deferred = choice("Show the deferred terms", () => setFilter("status", "deferred"));
  const cleared = hasFilters() && choice("Clear the filters", clearFilters);
  if (!isAtEnd()) return ["Loading…", ""];
  if (rows.length) {
    const left = rows.filter((row) => row.status === "undecided").length;
    const again = left > 0 && choice(`Go through the ${counted(left, "term")} that you passed over`, reload);
    const text = ["Press ", kbd("↑"), " to go back, or ", kbd("U"), " to undo."];
    return ["That was the last one", text, again, cleared, filters.status !== "deferred" && deferred];
  }
  if (!pulse.words && filters.status === "undecided") {
    return ["This corpus has no text yet", ["Run ", el("code", {}, "compdb ingest PATH"), ". The terms will appear here."]];
  }
  if (pulse.stale && !pulse.candidates) return ["Scoring the text…", "The terms will appear here when that is done."];
  if (filters.search) {
    return [
      `Nothing here matches ${quoted(filters.search)}`,
      "It may be decided already, be a single word, or be left out by a filter.",
      filters.status !== "all" && choice("Search every status", () => setFilter("status", "all")),
      choice("Add it as a term", () => openAdd(filters.search)),
      cleared,
    ];
  }
  if (hasFilters()) return ["No term passes these filters", "Try another status, document or length.", cleared];
  return ["Nothing is left to decide", "New terms will appear here when documents are ingested.", deferred];
}

function draw() {
  $("#empty").hidden = Boolean(state.current);
  if (state.current) return;
  const [title, text, ...choices] = advice();
  fill($("#empty"), el("div", { role: "status" }, el("h2", {}, title), el("p", {}, text)), el("div", {}, choices));
}

on("selected", draw);
