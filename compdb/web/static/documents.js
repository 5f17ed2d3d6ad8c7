// Short names for documents. The file's own name comes first, since a narrow control cuts the end.

import { on, state } from "./state.js";

let names = new Map();

const partsOf = (path) => path.split(/[/\\]/).filter(Boolean);

export const documentName = (path) => names.get(path) ?? partsOf(path).at(-1);

/** Namesakes get as many of their folders as tell them apart. */
on("setting", () => {
  names = new Map();
  let open = [...new Set(state.setting.documents.map(({ path }) => path))];
  for (let depth = 1; open.length; depth += 1) {
    const alike = Map.groupBy(open, (path) => partsOf(path).slice(-depth).join("/"));
    open = [];
    for (const paths of alike.values()) {
      for (const path of paths) {
        const parts = partsOf(path);
        if (paths.length > 1 && depth < parts.length) open.push(path);
        else names.set(path, parts.at(-1) + (depth > 1 ? ` (${parts.slice(-depth, -1).join("/")})` : ""));
      }
    }
  }
});
