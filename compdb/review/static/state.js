// What the modules share, and the events by which they hear of each other's changes.

export const state = {
  setting: null, // the corpus, its documents and the reviewer's name
  filters: {},
  rows: [],
  current: null, // the selected row
};

const events = new EventTarget();

export const emit = (name, detail) => events.dispatchEvent(new CustomEvent(name, { detail }));
export const on = (name, act) => events.addEventListener(name, (event) => act(event.detail));

/** Whether the list is of candidates by rank, not of entries by date. */
export const isRanked = (filters = state.filters) => ["undecided", "all"].includes(filters.status);

/** The part of a row that a reviewer can change. */
export const stateOf = ({ term, status, note, translations, by, source }) =>
  ({ term, status, note, translations, by, source });

/** Variants share an id, but entries such as CAN and can have a row each. */
export const isSame = (a, b) =>
  a.id === b.id && (a.term === b.term || (a.entry != null && a.entry === b.entry));

/** This browser's memory for this corpus. */
export const storageKey = (name) => `compdb/${state.setting.key}/${name}`;
