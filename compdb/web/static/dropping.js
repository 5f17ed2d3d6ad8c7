// Chooses files, by a drop or a picker, and sends them to the server for an ingest or a check.

import { ask, sendPiece, taskOf } from "./api.js";
import { $, counted, el, fill, pause, percent } from "./dom.js";
import { warn, withdraw } from "./notices.js";

const PIECE = 8 << 20; // the server takes twice as much in one request
const POLL = 300;

async function filesIn(entry) {
  if (entry.isFile) return [{ name: entry.fullPath.slice(1), file: await new Promise((...ends) => entry.file(...ends)) }];
  const [reader, found] = [entry.createReader(), []];
  for (let batch; (batch = await new Promise((...ends) => reader.readEntries(...ends))).length; ) {
    for (const each of batch) found.push(...(await filesIn(each)));
  }
  return found;
}

/** Each `file` of a drop, with its `name` below the dropped folders. */
export async function dropped({ dataTransfer }) {
  const items = [...dataTransfer.items].filter(({ kind }) => kind === "file").map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
  return (await Promise.all(items.map(([entry, file]) => (entry?.isDirectory ? filesIn(entry) : { name: file.name, file })))).flat();
}

export const hasFiles = ({ dataTransfer }) => dataTransfer.types.includes("Files");

/** The part of a form that takes source files and, if they have none inside, their translation. */
export class Picker {
  #files = {}; // for each side, by name
  #lists = {};
  #place;
  #added;
  #startsOver;

  /** `place` is a fieldset. `added` is called after each choice of files. With `startsOver`, new
   * sources replace the old ones and their translation; otherwise they add up. */
  constructor(place, { language, ...labels }, added, { startsOver = false } = {}) {
    [this.#place, this.#added, this.#startsOver] = [place, added, startsOver];
    this.language = el("input", { list: "targets", size: 10, maxlength: 40, placeholder: "de, German", spellcheck: false });
    this.progress = el("progress", { hidden: "", "aria-label": "Progress" });
    this.outcome = el("div", { class: "outcome", role: "status" });
    fill(place, el("div", { class: "zones" }, Object.entries(labels).map(([side, label]) => this.#zone(side, label))),
      el("label", { class: "language" }, language, this.language), this.progress, this.outcome);
  }

  get isBusy() {
    return this.#place.disabled;
  }

  names(side) {
    return [...this.#files[side].keys()];
  }

  #zone(side, [title, hint]) {
    const change = ({ target }) => {
      const files = [...target.files].map((file) => ({ name: file.name, file }));
      target.value = "";
      this.add(files, side);
    };
    const drop = async (event) => {
      event.preventDefault();
      event.stopPropagation();
      this.add(await dropped(event), side);
    };
    this.#files[side] = new Map();
    this.#lists[side] = el("ul", { class: "names", "aria-label": `Chosen: ${title}` });
    return el("div", { class: "zone", drop },
      el("label", {}, el("b", {}, title), el("span", { class: "hint" }, hint), el("input", { type: "file", multiple: "", class: "unseen", change })),
      this.#lists[side]);
  }

  /** A file takes the place of one that was chosen under the same name. */
  add(files, side = "source") {
    if (this.isBusy) return warn("busy", "The last files are still being read. Drop these again when that has ended.");
    withdraw("busy");
    if (new Set(files.map(({ name }) => name)).size < files.length) return this.tell("Two of those files have one name. Rename one, or drop their folders.");
    if (this.#startsOver && side === "source" && this.#files.source.size) {
      if (this.#files.translation.size) this.reset();
      this.#files.source.clear();
    }
    for (const { name, file } of files) this.#files[side].set(name, file);
    this.#list(side);
    this.tell("");
    if (files.length) this.#added();
  }

  #remove(side, names) {
    for (const name of names) this.#files[side].delete(name);
    if (side === "translation" && !this.#files[side].size) this.language.value = "";
    this.#list(side);
    this.tell("");
    $("input", this.#lists[side].parentNode).focus();
  }

  /** A line for each file or dropped folder. */
  #list(side) {
    const items = Map.groupBy(this.names(side), (name) => name.split("/")[0]);
    fill(this.#lists[side], [...items].map(([item, names]) => el("li", {},
      el("span", { class: "text" }, item, names[0] !== item && ` (${counted(names.length, "file")})`),
      el("button", { type: "button", class: "quiet", "aria-label": `Remove ${item}`, click: () => this.#remove(side, names) }, "✕"))));
  }

  reset() {
    this.language.value = "";
    for (const [side, files] of Object.entries(this.#files)) {
      files.clear();
      this.#list(side);
    }
    this.tell("");
  }

  tell(content, share) {
    this.progress.hidden = share === undefined;
    if (share == null) this.progress.removeAttribute("value");
    else this.progress.value = share;
    fill(this.outcome, content);
  }

  /** Sends the files, and starts the task on them by this `route`. */
  async start(route, fields = {}) {
    const to = this.language.value.trim() || null;
    if (!this.#files.source.size) throw new Error("Choose or drop the files first.");
    if (!to && this.#files.translation.size) throw new Error("Which language is the translation in? Type its name or code, such as German, de or pt-BR.");
    const all = Object.entries(this.#files).flatMap(([side, files]) => [...files].map(([name, file]) => ({ side, name: name.toWellFormed(), file })));
    const total = all.reduce((sum, { file }) => sum + file.size, 1);
    const drop = await ask("begin_drop", { files: all.map(({ side, name, file }) => ({ side, name, size: file.size })) });
    try {
      let sent = 0;
      for (const { side, name, file } of all) {
        for (let offset = 0; offset < file.size || !offset; offset += PIECE) {
          this.tell("Sending the files…", sent / total);
          const unreadable = () => Promise.reject(new Error(`${name} cannot be read. It may have been moved or changed: choose it again.`));
          const piece = await file.slice(offset, offset + PIECE).arrayBuffer().catch(unreadable);
          await sendPiece({ drop, side, name, offset }, piece);
          sent += piece.byteLength;
        }
      }
      return await ask(route, { drop, to, ...fields });
    } catch (failure) {
      ask("discard_drop", { drop }).catch(() => {});
      throw failure;
    }
  }

  /** Shows the progress of the task that `begin` gives, also to `report`, and gives its result. */
  async follow(kind, begin, report = () => {}) {
    this.#place.disabled = true;
    try {
      let task = await begin();
      while (task?.phase) {
        const text = `${task.phase}…${task.share == null ? "" : ` ${percent(task.share)}`}`;
        this.tell(text, task.share);
        report(text);
        await pause(POLL);
        task = await taskOf(kind);
      }
      if (!task?.result) throw new Error(task?.error ?? "compdb was restarted. Try again.");
      this.tell("");
      return task.result;
    } finally {
      this.#place.disabled = false;
    }
  }
}
