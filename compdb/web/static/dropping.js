// Chooses files, by a drop or a picker, and sends them to the server for an ingest or a check.

import { ask, sendPiece, taskOf } from "./api.js";
import { $, counted, el, fill, pause, percent } from "./dom.js";
import { noLanguage, readLanguage } from "./languages.js";

const PIECE = 8 << 20; // the server takes twice as much in one request
const NAMED = 4;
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
  files = { source: [], translation: [] };

  constructor(place, { language, ...labels }, changed) {
    this.changed = changed;
    this.language = el("input", { list: "targets", size: 10, maxlength: 40, placeholder: "de, German", spellcheck: false });
    this.progress = el("progress", { hidden: "", "aria-label": "Progress" });
    this.outcome = el("div", { class: "outcome", role: "status" });
    this.zones = Object.fromEntries(Object.entries(labels).map(([side, label]) => [side, this.#zone(side, label)]));
    fill(place, el("div", { class: "zones" }, Object.values(this.zones)),
      el("label", { class: "language" }, language, this.language), this.progress, this.outcome);
  }

  #zone(side, [title, hint]) {
    const change = ({ target }) => {
      const files = [...target.files].map((file) => ({ name: file.name, file }));
      target.value = "";
      this.choose(files, side);
    };
    const drop = async (event) => {
      event.preventDefault();
      event.stopPropagation();
      this.choose(await dropped(event), side);
    };
    return el("label", { class: "zone", drop },
      el("b", {}, title), el("span", { class: "hint" }, hint), el("span", { class: "names text" }),
      el("input", { type: "file", multiple: "", class: "unseen", change }));
  }

  choose(files, side = "source") {
    this.files[side] = files;
    const names = files.slice(0, NAMED).map(({ name }) => name).join(", ");
    $(".names", this.zones[side]).textContent = files.length > NAMED ? `${counted(files.length, "file")}: ${names}, …` : names;
    if (files.length) this.changed(side);
  }

  clear() {
    for (const side of Object.keys(this.files)) this.choose([], side);
  }

  tell(content, share) {
    this.progress.hidden = share === undefined;
    if (share == null) this.progress.removeAttribute("value");
    else this.progress.value = share;
    fill(this.outcome, content);
  }

  /** Sends the files, and starts the task of this `kind` on them. */
  async start(kind, fields = {}) {
    const to = readLanguage(this.language.value);
    if (!this.files.source.length) throw new Error("Choose or drop the files first.");
    if (!to && (this.files.translation.length || this.language.value.trim())) {
      this.language.focus();
      throw new Error(noLanguage(this.language.value));
    }
    const all = Object.entries(this.files).flatMap(([side, files]) => files.map((each) => ({ side, ...each })));
    const sizes = all.map(({ file }) => file.size);
    const [drop, total] = [await ask("begin_drop", { sizes }), sizes.reduce((a, b) => a + b, 1)];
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
      return await ask(kind, { drop, to, ...fields });
    } catch (failure) {
      ask("discard_drop", { drop }).catch(() => {});
      throw failure;
    }
  }

  /** Shows a task's progress, also to `heed`, and gives its result. */
  async follow(kind, task, heed = () => {}) {
    while (task.phase) {
      const text = `${task.phase}…${task.share == null ? "" : ` ${percent(task.share)}`}`;
      this.tell(text, task.share);
      heed(text);
      await pause(POLL);
      task = await taskOf(kind);
    }
    if (task.error) throw new Error(task.error);
    this.tell("");
    return task.result;
  }
}
