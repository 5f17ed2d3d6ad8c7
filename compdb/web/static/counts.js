// How many terms there are under the filters, and how many of them are left.

import { ask } from "./api.js";
import { $, counted, el, fill, inTurn, number, pause } from "./dom.js";
import { setFilter, withLanguage } from "./filters.js";
import { searched } from "./list.js";
import { say } from "./notices.js";
import { emit, on, state } from "./state.js";

const REST = 4; // times as long as a count took, so that a large corpus is not counted all the time

export const decidedOf = ({ accepted, rejected, deferred }) => accepted + rejected + deferred;

function aboutSearch({ matches, more_matches: hasMore, in_dictionary: decided }) {
  const count = [el("b", {}, `${number(matches)}${hasMore ? "+" : ""}`), matches === 1 ? " match" : " matches"];
  if (searched.widened) return [count, ", none under the filters"];
  const click = () => {
    setFilter("status", "all");
    $("#list").focus();
  };
  const hasOthers = decided > 0 && state.filters.status === "undecided";
  return [count, hasOthers && [" · ", el("button", { class: "link", click }, `show ${number(decided)} in the dictionary`)]];
}

function aboutWork(counts) {
  const { left, deferred, untranslated } = counts;
  const [{ status, to }, total] = [state.filters, left + decidedOf(counts)];
  if (status === "untranslated") return [el("b", {}, number(untranslated)), ` of ${number(counts.accepted)} not translated${to ? ` into ${to}` : ""}`];
  if (status in counts) return [el("b", {}, number(counts[status])), ` ${status}, of ${counted(total, "term")}`];
  if (left) return [el("b", {}, number(left)), ` of ${counted(total, "term")} left`];
  if (!total) return "No term is proposed";
  return [el("b", { class: "accepted" }, "Finished:"), ` ${counted(total, "term")}`, deferred ? `, ${number(deferred)} deferred` : " decided"];
}

function draw() {
  const { counts, filters } = state;
  fill($("#counts"), counts && (filters.search ? aboutSearch : aboutWork)(counts));
  $(".columns").style.setProperty("--share", counts ? decidedOf(counts) / (counts.left + decidedOf(counts) || 1) : 0);
}

const recount = inTurn(async () => {
  const [{ filters, counts: before }, started] = [state, performance.now()];
  const counts = await ask("counts", { filters: withLanguage(filters) }).catch(() => null);
  if (!counts || filters !== state.filters) return;
  state.counts = counts;
  draw();
  emit("counted");
  if (before?.left && !counts.left) say("Every proposed term is decided. S exports; the terms below score low.");
  const rested = performance.now() + REST * (performance.now() - started);
  while (performance.now() < rested && filters === state.filters) await pause(50);
});

on("filtered", () => {
  state.counts = null;
  draw();
  recount();
});
on("saved", recount);
on("languages", () => state.counts && recount());
on("outdated", recount);
on("listed", draw);
