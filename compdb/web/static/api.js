// Requests to the server. Addresses are relative, so each carries the page's token.

import { pause } from "./dom.js";

export const CORPUS = new URLSearchParams(location.search).get("corpus");

export const corpusAddress = (corpus) => `api/v1/corpora/${encodeURIComponent(corpus)}`;

const JSON_TYPE = "application/json";
const PATIENCE = 300_000;
const RETRY = 1000;
const CAUSES = {
  0: "compdb does not answer. Is it still running?",
  403: "compdb was restarted. Open the new address that it printed.",
};

class Failure extends Error {
  constructor(status, { error, kind } = {}) {
    super(error ?? CAUSES[status] ?? `compdb failed with status ${status}; its terminal or log says why.`);
    this.status = status;
    this.isNoCorpus = kind === "NoCorpusError";
    // No retry would cure a refusal. A corpus may come back, as from a backup.
    this.isRefusal = Boolean(kind) && [400, 403, 404, 409].includes(status) && !this.isNoCorpus;
  }
}

async function send(method, address, type, body) {
  const unanswered = () => Promise.reject(new Failure(0));
  const options = { method, headers: { "Content-Type": type }, body, signal: AbortSignal.timeout(PATIENCE) };
  const response = await fetch(address, options).catch(unanswered);
  if (response.ok) return (response.headers.get("Content-Type") === JSON_TYPE ? response.json() : response.blob()).catch(unanswered);
  throw new Failure(response.status, await response.json().catch(() => ({})));
}

// A NUL, or the half of a surrogate pair that a cut emoji leaves, could never be stored.
const wellFormed = (key, value) => (typeof value === "string" ? value.toWellFormed().replaceAll("\0", "") : value);

const post = (address, fields = {}) => send("POST", address, JSON_TYPE, JSON.stringify(fields, wellFormed));

export const askServer = (name, fields) => post(`api/v1/${name}`, fields);
export const askCorpus = (corpus, name, fields) => post(`${corpusAddress(corpus)}/${name}`, fields);
export const ask = (name, fields) => askCorpus(CORPUS, name, fields);

/** Repeats a request until the server answers, so it is only for one that changes nothing. */
export async function untilAnswered(request) {
  for (;; await pause(RETRY)) {
    try {
      return await request();
    } catch (failure) {
      if (failure.status !== 0) throw failure;
    }
  }
}

/** The state of the latest ingest or check, which goes on whether or not an answer is lost. */
export const taskOf = (kind) => untilAnswered(() => ask("task", { kind }));

export const sendPiece = (fields, piece) => send("PUT", `${corpusAddress(CORPUS)}/upload?${new URLSearchParams(fields)}`, "application/octet-stream", piece);
