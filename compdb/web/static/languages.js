// The target languages: the one that is typed into, and those whose suggestions show.

import { $, el, fill } from "./dom.js";
import { emit, on, recall, remember, state } from "./state.js";

const SHOWN_AT_FIRST = 3;
const NAMING_LANGUAGES = ["en", "de", "fr", "nl", "es"];

const namesIn = (language) => new Intl.DisplayNames([language], { type: "language", fallback: "none", languageDisplay: "standard" });
export const languageName = (tag) => namesIn("en").of(tag) ?? tag;

export const targets = () => state.setting.pulse.targets;
export const typingLanguage = () => recall("into") ?? "";

export function shownLanguages() {
  const chosen = recall("languages") ?? targets().slice(0, SHOWN_AT_FIRST);
  return [...new Set([typingLanguage(), ...targets().filter((tag) => chosen.includes(tag)).sort()])].filter(Boolean);
}

export function chooseLanguages(name, value) {
  remember(name, value);
  emit("languages");
}

function byCode(typed) {
  try {
    const [tag] = Intl.getCanonicalLocales(typed.replaceAll("_", "-"));
    return /^[a-z]{2,3}(-|$)/.test(tag) && namesIn("en").of(tag.split("-")[0]) ? tag : null;
  } catch {
    return null; // it is not shaped like one
  }
}

function byName(typed) {
  const letters = [..."abcdefghijklmnopqrstuvwxyz"];
  const tags = [...targets(), ...letters.flatMap((first) => letters.map((second) => first + second))];
  const namers = NAMING_LANGUAGES.map(namesIn);
  const isCalled = (tag) => namers.some((names) => names.of(tag)?.toLowerCase() === typed.toLowerCase());
  const tag = tags.find(isCalled);
  return tag && byCode(tag);
}

/**
 * The tag of a language typed as a code or a name; null if it is none, or the corpus's own.
 * This needs no server, so that a translation can be typed while that is down.
 */
export function readLanguage(text) {
  const typed = text.trim();
  if (targets().includes(typed)) return typed;
  const tag = typed && (byCode(typed) ?? byName(typed));
  return tag && tag.split("-")[0] !== state.setting.language ? tag : null;
}

export const noLanguage = (typed) =>
  `${typed.trim() ? `“${typed.trim()}” is no target language that compdb knows.` : "Which language is that?"} Type its name or code, such as German, de or pt-BR.`;

let listedTargets = "";
on("pulse", () => {
  if (listedTargets === targets().join()) return;
  listedTargets = targets().join();
  // The commonest language may change during a sitting, and the one typed into must not.
  if (!typingLanguage()) remember("into", targets()[0]);
  fill($("#targets"), targets().map((value) => el("option", { value }, languageName(value))));
  emit("languages");
});
