// A team server's first page: signing in, one's corpora and password, and the administrator's work.

import { askServer, CORPUS } from "./api.js";
import { $, el, fill, quoted } from "./dom.js";
import { choice, field, folded, form, loaded, newPassword, row } from "./forms.js";
import { corpusCard } from "./members.js";

const section = (title, ...content) => el("section", { "aria-label": title }, el("h2", {}, title), content);

function signingIn({ takes_passwords: takesPasswords, has_provider: hasProvider, problem }) {
  const signIn = async (fields) => {
    await askServer("sign_in", fields);
    location.reload();
  };
  const fields = [field("Name", "name", { autocomplete: "username" }), field("Password", "password", { type: "password", autocomplete: "current-password" })];
  return Object.assign(section("Sign in",
    problem && el("p", { class: "outcome failed text", role: "alert" }, problem),
    hasProvider && el("a", { href: `api/v1/oidc_start?${new URLSearchParams({ corpus: CORPUS ?? "" })}` }, "Sign in with your company account"),
    takesPasswords ? form(fields, "Sign in", signIn)
      : el("p", {}, "This connection is not encrypted, so no password is taken. Open the server through HTTPS, or ask its administrator to name its proxy."),
  ), { id: "signing-in" });
}

function ownPassword() {
  const fields = [field("Old password", "old", { type: "password", autocomplete: "current-password" }), newPassword("New password", "new")];
  return folded("Change your password", () => form(fields, "Change it", (given) => askServer("change_password", given).then(() => "Changed. Your other sessions have ended.")));
}

function account({ name, is_administrator: isAdministrator, has_password: hasPassword, roles }, reload) {
  const facts = [isAdministrator && "administrator", !hasPassword && "no password", ...Object.entries(roles).map(([corpus, role]) => `${role} in ${corpus}`)];
  const reset = ({ password }) => askServer("reset_password", { name, password }).then(() => "Set. Their sessions have ended.");
  return row([el("b", {}, name), " ", el("small", {}, facts.filter(Boolean).join(" · ")), folded("Set a new password", () => form(newPassword(`New password of ${name}`, "password"), "Set it", reset))],
    !isAdministrator && form([], "Delete", () => askServer("delete_account", { name }).then(reload), { question: `Delete the account ${quoted(name)}, with its roles and tokens?` }));
}

async function administration(corpora) {
  const { languages } = await askServer("administration");
  const accounts = loaded(async (reload) => (await askServer("administration")).accounts.map((each) => account(each, reload)));
  const add = ({ name, password }) => askServer("add_account", { name, password: password || null }).then(accounts.reload).then(() => `Added ${quoted(name)}. Give them a role in a corpus above.`);
  const create = ({ name, language }) => askServer("create_corpus", { name: name.trim(), language }).then(corpora.reload);
  return [
    section("New corpus", form([field("Name of the corpus", "name", { maxlength: 63 }), choice("Language of its documents", "language", { "": "Choose…", ...languages })], "Create it", create)),
    section("Accounts", accounts.element,
      form([field("Name of the account", "name", { autocomplete: "off" }), newPassword("Password, unless the company’s provider is used", "password", { required: null })], "Add the account", add)),
  ];
}

async function start() {
  const session = await askServer("session");
  if (!session.name) return fill($("main"), signingIn(session)).querySelector("input, a")?.focus();
  $("#who").textContent = session.name;
  $("#sign-out").hidden = false;
  const corpora = loaded(async () => {
    const { corpora: roles, is_administrator: isAdministrator } = await askServer("session");
    const names = Object.keys(roles);
    const none = isAdministrator ? "There is no corpus yet." : "You have no role in any corpus yet. Ask its admin for one.";
    return names.length ? el("div", { class: "corpora" }, names.map((name) => corpusCard(name, roles[name], isAdministrator && names))) : el("p", {}, none);
  });
  fill($("main"),
    CORPUS && el("p", { class: "notice text" }, `You have no corpus ${quoted(CORPUS)}.`),
    section("Your corpora", corpora.element),
    session.is_administrator && (await administration(corpora)),
    session.takes_passwords && ownPassword());
}

$("#sign-out").addEventListener("click", () => askServer("sign_out").finally(() => location.assign(".")));
start().catch((failure) => fill($("main"), el("p", { class: "notice" }, failure.message)));
