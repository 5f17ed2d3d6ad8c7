// What the modules share, and the events by which they hear of each other's changes.

export const state = {
  setting: null, // the corpus, its documents and the reviewer's name
  stamp: null, // differs whenever the dictionary or the text has changed
  view: "review",
  filters: {},
  counts: null, // under the filters
  rows: [],
  current: null, // the selected row
};

/** Whether the reviewer's role has a right of compdb.accounts.access. The server checks it too. */
export const may = (right) => state.setting.rights.includes(right);

const events = new EventTarget();

export const emit = (name, detail) => events.dispatchEvent(new CustomEvent(name, { detail }));
export const on = (name, act) => events.addEventListener(name, (event) => act(event.detail));

/** What a row shows, without what only concerns its place in the list. */
export const recordOf = ({ key, otherKeys, stamp, seen, isEdited, ...record }) => record;

export const isDecisionPart = (key) => /^(status|by\/|source\/)/.test(key);
export const decisionOf = ({ status, parts }) => ({ status, parts: Object.fromEntries(Object.entries(parts).filter(([key]) => isDecisionPart(key))) });

/** By this the server finds a row's entry. A typed term means that spelling alone. */
export const nameOf = ({ term, lemmas, entry, typed }) => ({ term, lemmas: typed ? null : lemmas, entry });

/** Variants share an id, but entries such as CAN and can have a row each. */
export const isSame = (a, b) => a.term === b.term || (a.entry != null && a.entry === b.entry);

export const storageKey = (name) => `compdb/${state.setting.key}/${name}`;

/** This browser's memory for this corpus. */
export const recall = (name) => JSON.parse(localStorage.getItem(storageKey(name)));

/** Null forgets. */
export function remember(name, value) {
  try {
    if (value == null) localStorage.removeItem(storageKey(name));
    else localStorage.setItem(storageKey(name), JSON.stringify(value));
  } catch {
    emit("storage full");
  }
}

/** The names of what is remembered under a prefix, in order. */
export const remembered = (prefix) =>
  Object.keys(localStorage).filter((key) => key.startsWith(storageKey(prefix))).map((key) => key.slice(storageKey("").length)).sort();
