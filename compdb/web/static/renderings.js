// Changes to a term's list of translations. Each gives a new list.

export const sensesOf = ({ translations, fields }) => [...new Set([...translations, ...fields].map(({ sense }) => sense))].sort((a, b) => a - b);

const firstSense = (term) => sensesOf(term)[0] ?? 1;

/** That of the first sense, which is the one that the keys work on. */
export const preferredIn = (term, language) =>
  term.translations.find((each) => each.sense === firstSense(term) && each.language === language && each.usage === "preferred");

/** The translation that was preferred goes, or with `demotes` stays as an admitted one. */
export function withPreferred(term, language, text, demotes = false) {
  const [old, sense] = [preferredIn(term, language), firstSense(term)];
  const isIt = (each) => each.sense === sense && each.language === language && each.text === text;
  return [
    ...term.translations.filter((each) => each !== old && !isIt(each)),
    ...(old && demotes && !isIt(old) ? [{ ...old, usage: "admitted" }] : []),
    ...(text ? [{ sense, language, text, usage: "preferred" }] : []),
  ];
}

/** What is forbidden is so for every sense. */
export function withForbidden(term, language, text) {
  const others = term.translations.filter((each) => each.language !== language || each.text !== text);
  const senses = new Set([firstSense(term), ...sensesOf(term)]);
  return [...others, ...[...senses].map((sense) => ({ sense, language, text, usage: "forbidden" }))];
}

/** A spelling or a translation accepts a term that is still open. */
export const accepting = ({ status }) => (["undecided", "deferred"].includes(status) ? { status: "accepted" } : {});
