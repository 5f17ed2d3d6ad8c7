// What a reviewer means to do, in the shape of compdb.dictionary.intents. The server applies it.

import { state } from "./state.js";

export const decision = (status, reason) => (status === "undecided" ? { kind: "clear" } : { kind: "decide", status, reason });
export const translation = (language, text, usage, sense) => ({ kind: "translate", language, text, usage, sense });

/** The page shows the reason for a rejection apart from the note, whose last line it is. */
export const note = ({ reason }, text) => ({ kind: "note", text: [text, reason].filter(Boolean).join("\n") });

/** A spelling or a translation accepts a term that is still open. */
export const accepting = ({ status }) => (["undecided", "deferred"].includes(status) ? [decision("accepted")] : []);

export const sensesOf = ({ translations, fields }) => [...new Set([...translations, ...fields].map(({ sense }) => sense))].sort((a, b) => a - b);

/** The sense that the keys work on. */
export const firstSense = (row) => sensesOf(row)[0] ?? 1;

export const preferredIn = (row, language) =>
  row.translations.find((each) => each.sense === firstSense(row) && each.language === language && each.usage === "preferred");

const PREVIEWS = {
  clear: () => ({ status: "undecided", deciders: [], source: null, reason: "" }),
  decide: (row, { status, reason }) => ({
    status, source: null, reason: reason ?? (row.status === status ? row.reason : ""),
    deciders: [...new Set([...(row.status === status && !row.source ? row.deciders : []), state.setting.by])],
  }),
  note: ({ reason }, { text }) => ({ note: text.slice(0, text.length - reason.length).trim() }),
  correct: (row, { term }) => ({ term, typed: true, entry: null }),
  field: ({ fields }, set) => ({ fields: [...fields.filter(({ sense, name }) => sense !== set.sense || name !== set.name), ...(set.value ? [set] : [])] }),
  translate(row, { language, text, usage, sense }) {
    sense ??= firstSense(row);
    const isNear = (each) => each.sense === sense && each.language === language;
    const others = row.translations.filter((each) => !isNear(each) || each.text !== text)
      .map((each) => (isNear(each) && usage === "preferred" && each.usage === usage ? { ...each, usage: "admitted" } : each));
    return { translations: usage ? [...others, { sense, language, text, usage }] : others };
  },
};

/** How a row probably looks after some intents. It is only shown, until the server has answered. */
export const previewed = (row, intents) => intents.reduce((now, intent) => ({ ...now, ...PREVIEWS[intent.kind](now, intent) }), row);
