// One corpus on a team server's first page, with its tokens, its members and what it follows.

import { askCorpus, corpusAddress } from "./api.js";
import { day, el, quoted } from "./dom.js";
import { choice, field, folded, form, loaded, row } from "./forms.js";

const ROLES = {
  translator: "Translator: looks up and proposes",
  reviewer: "Reviewer: sees the text, and decides",
  approver: "Approver: passes or returns changes",
  admin: "Admin: everything in this corpus",
};

const secret = (text) => el("code", { class: "secret" }, text);

function tokens(corpus) {
  const list = loaded(async (reload) => (await askCorpus(corpus, "tokens")).map(({ id, name, label, glossary_only: isNarrow, created_at: made }) =>
    row([label || "No label", " ", el("small", {}, `${name} · ${day(new Date(made))}${isNarrow ? " · glossaries only" : ""}`)],
      form([], "Revoke", () => askCorpus(corpus, "revoke_token", { id }).then(reload), { question: "Revoke this token? Programs that use it will stop working." }))));
  const make = async ({ label, narrow }) => {
    const token = await askCorpus(corpus, "new_token", { label, glossary_only: Boolean(narrow) });
    await list.reload();
    const omegat = new URL(`${corpusAddress(corpus)}/omegat/${token}/`, location).href;
    return ["Copy it now. It cannot be shown again.", secret(token), narrow && ["For OmegaT, map a file such as de.txt of this repository:", secret(omegat)]];
  };
  const narrow = el("label", { class: "tick" }, el("input", { type: "checkbox", name: "narrow" }), "Only for downloading glossaries");
  return [list.element, form([field("What it is for", "label", { maxlength: 100 }), narrow], "Make a token", make)];
}

function members(corpus) {
  const list = loaded(async (reload) => (await askCorpus(corpus, "members")).map(({ name, role }) =>
    row([name, " ", el("small", {}, role)],
      form([], "Remove", () => askCorpus(corpus, "set_role", { name, role: null }).then(reload), { question: `End the access of ${quoted(name)} to this corpus, with their tokens?` }))));
  const give = (fields) => askCorpus(corpus, "set_role", fields).then(list.reload);
  return [list.element, form([field("Account", "name", { autocomplete: "off" }), choice("Role", "role", ROLES)], "Give the role", give)];
}

function following(corpus, all) {
  const list = loaded(async (reload) => (await askCorpus(corpus, "followed")).map((other) =>
    row(other, form([], "Stop following", () => askCorpus(corpus, "follow", { other, stop: true }).then(reload), { question: `Withdraw the entries of ${quoted(other)} from this corpus?` }))));
  const others = Object.fromEntries([["", "Choose…"], ...all.filter((name) => name !== corpus).map((name) => [name, name])]);
  return [el("p", { class: "hint" }, "This corpus, and so its members, also get the accepted entries of a corpus that it follows."), list.element,
    form(choice("Corpus to follow", "other", others), "Follow it", (fields) => askCorpus(corpus, "follow", fields).then(list.reload))];
}

/** `all` has the server's corpora, for its administrator alone. */
export function corpusCard(corpus, role, all) {
  return el("div", { class: "corpus", role: "group", "aria-label": corpus },
    el("p", {}, el("a", { class: "text", href: `?${new URLSearchParams({ corpus })}` }, corpus), el("small", {}, role)),
    role === "admin" && folded("Members", () => members(corpus)),
    folded("Tokens for programs", () => tokens(corpus)),
    all?.length > 1 && folded("Corpora that it follows", () => following(corpus, all)));
}
