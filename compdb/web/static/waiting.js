// What waits for someone: proposals and returned changes for a reviewer, and changes for an approver.
//
// Cards never change or move by themselves, so that a click is always about what was read.

import { ask } from "./api.js";
import { $, counted, el, fill, moment, number, quoted } from "./dom.js";
import { clearFilters } from "./filters.js";
import { refreshSoon } from "./list.js";
import { say } from "./notices.js";
import { takePulse } from "./pulse.js";
import { may, on, state } from "./state.js";
import { showView } from "./views.js";

const view = $("#waiting");
const body = $(".body", view);
const rule = $("input[name=required]", view);
const refresher = $("button[name=refresh]", view);
const comments = new Map(); // what is typed on each card, kept over a refresh
let shownAt = null; // the corpus's state when the cards were fetched
let running = 0; // the reviewer's own requests

const mark = () => JSON.stringify([state.setting.pulse.stamp, state.setting.pulse.waiting]);
const versions = (changes) => changes.map(({ entry_id, operation }) => ({ entry_id, operation }));
const when = (time) => moment(new Date(time));

function openTerm(term) {
  showView("review");
  clearFilters({ search: term, status: "all" });
}

/** `request` gives the words for what it did. The card then stays, with those in place of its buttons. */
async function act(cards, request) {
  const buttons = cards.flatMap((card) => [...card.querySelectorAll("footer button")]);
  for (const button of buttons) button.disabled = true;
  running += 1;
  try {
    const outcomes = await request();
    const next = cards.at(-1).nextElementSibling;
    cards.forEach((card, at) => {
      card.classList.add("settled");
      fill($("footer", card), el("p", { class: "outcome" }, outcomes[at]));
    });
    (next ?? view).focus({ preventScroll: true });
    say(cards.length === 1 ? `${$("h4", cards[0]).textContent}: ${outcomes[0]}` : `Settled ${counted(cards.length, "change")}.`);
    refreshSoon(true);
    await takePulse().catch(() => null); // the pulse reports an outage itself
  } catch (failure) {
    for (const card of cards) $(".outcome", card).textContent = failure.message;
    for (const button of buttons) button.disabled = false;
  }
  running -= 1;
  drawCounts();
}

async function settle(route, changes, done, comment) {
  const left = (await ask(route, { changes: versions(changes), comment })).map(({ entry_id }) => entry_id);
  return changes.map(({ entry_id }) => (left.includes(entry_id) ? "Nothing was done: someone has changed it since. Refresh to see how." : done));
}

/** `actions` maps each button's label to a request, which gets the comment. */
function card(key, title, facts, content, prompt, actions) {
  const input = ({ target }) => comments.set(key, target.value);
  const comment = prompt && el("input", { value: comments.get(key), placeholder: prompt, "aria-label": prompt, maxlength: 2000, input });
  const buttons = Object.entries(actions).filter(([, request]) => request).map(([label, request], at) =>
    el("button", { class: at ? null : "primary", click: () => act([element], () => request(comment?.value)) }, label));
  const element = el("article", { class: "card", tabindex: -1, "aria-label": title },
    el("header", {},
      el("h4", { class: "text" }, el("button", { class: "link", title: "Open it in the review", click: () => openTerm(title) }, title)),
      el("small", {}, facts)),
    content,
    el("footer", {}, el("p", { class: "outcome failed", role: "status" }), buttons.length > 0 && comment, buttons));
  return element;
}

function changeCard(change) {
  const { entry_id: id, term, changed_by: authors, changed_at: time, returned_by: returner, comment, differences } = change;
  const cell = (value) => el("td", { class: "text" }, value ?? el("span", { class: "hint" }, "none"));
  const content = [
    el("table", {},
      el("thead", {}, el("tr", {}, ["Part", "Approved", "Now"].map((head) => el("th", { scope: "col" }, head)))),
      el("tbody", {}, differences.map(({ part, approved, now }) => el("tr", {}, el("th", { scope: "row", class: "text" }, part), cell(approved), cell(now))))),
    comment && el("p", { class: "comment text" }, el("b", {}, returner ? `Returned by ${returner}: ` : "Returned earlier: "), comment),
  ];
  const doing = (route, done, hasComment) => (text) => settle(route, [change], done, hasComment ? text : undefined);
  const judges = may("approve") && !returner;
  return card(`change ${id}`, term, `${authors.join(" and ")}, ${when(time)}`, content, judges ? "Why it goes back" : null, {
    Approve: judges && doing("approve", "Approved."),
    Return: judges && doing("send_back", "Returned.", true),
    "Submit again": may("decide") && returner && doing("resubmit", "Submitted again."),
    Withdraw: may("decide") && doing("withdraw", "Withdrawn."),
  });
}

function proposalCard({ id, term, language, translation, comment, proposed_by: author, proposed_at: time }, row) {
  const stored = row.translations.filter((each) => each.language === language);
  const has = stored.map(({ text, usage }) => `${quoted(text)} (${usage})`).join(", ");
  const content = [
    el("p", { class: "text" }, translation ? [`${language}: `, el("b", { lang: language }, translation)] : "A new term"),
    comment && el("p", { class: "comment text" }, comment),
    el("p", { class: "hint text" }, `The term is ${row.status}, with ${counted(row.frequency ?? 0, "use")} in the text.`, has && ` It has ${has}.`),
  ];
  const answering = (route, done, fields) => async (answer) => {
    await ask(route, { id, comment: answer, ...fields });
    return [done];
  };
  const accepting = (usage) => answering("accept_proposal", state.setting.pulse.waiting.required ? "Accepted. It now waits for approval." : "Accepted.", { usage, seen: row.parts });
  return card(`proposal ${id}`, term, `${author}, ${when(time)}`, content, "Answer to the translator", may("decide") ? {
    Accept: accepting("preferred"),
    "Accept as admitted": translation && accepting("admitted"),
    Decline: answering("decline_proposal", "Declined."),
  } : {});
}

function section(title, total, cards, extra) {
  const rest = total > cards.length && el("p", { class: "hint" }, `${number(total - cards.length)} more follow when these are settled.`);
  return cards.length > 0 && el("section", { "aria-label": title }, el("header", {}, el("h3", {}, `${title} (${number(total)})`), extra), cards, rest);
}

async function draw() {
  shownAt = mark();
  let found;
  try {
    found = await ask("waiting");
  } catch (failure) {
    shownAt = null;
    return fill(body, el("p", { class: "hint" }, failure.message));
  }
  const { counts, changes, returned, proposals, rows } = found;
  const cards = changes.map(changeCard);
  const approveAll = () => {
    const open = changes.filter((change, at) => !cards[at].matches(".settled"));
    if (open.length) act(open.map((change) => cards[changes.indexOf(change)]), () => settle("approve", open, "Approved."));
  };
  const all = may("approve") && changes.length > 1 && el("button", { click: approveAll }, "Approve all shown");
  const forApprover = section("Waiting for approval", counts.waiting, cards, all);
  const forReviewer = [
    section("Returned", counts.returned, returned.map(changeCard)),
    section("Proposed by translators", counts.proposals, proposals.map((each, at) => proposalCard(each, rows[at]))),
  ];
  fill(body, may("approve") ? [forApprover, forReviewer] : [forReviewer, forApprover]);
  if (!body.children.length) fill(body, el("p", { class: "hint" }, "Nothing waits."));
  drawCounts();
}

function drawCounts() {
  const { required, waiting, returned, proposals } = state.setting.pulse.waiting;
  const mine = (may("approve") ? waiting : 0) + (may("decide") ? returned + proposals : 0);
  $("#waiting-count").textContent = mine ? number(mine) : "";
  if (running) return;
  Object.assign(rule, { checked: required, disabled: !state.setting.is_owner });
  refresher.classList.toggle("primary", shownAt !== mark());
}

rule.addEventListener("change", async () => {
  running += 1;
  const failure = await ask("require_approval", { required: rule.checked }).then(takePulse).catch((cause) => cause);
  running -= 1;
  $(".rule .outcome", view).textContent = failure?.message ?? "";
  drawCounts();
});
refresher.addEventListener("click", draw);
on("waiting", () => {
  fill(body);
  draw();
});
on("pulse", () => {
  drawCounts();
  if (state.view === "waiting" && !$(".card", body) && shownAt !== mark()) draw();
});
