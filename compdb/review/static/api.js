// Requests to the server. Addresses are relative, so each carries the page's token.

const PATIENCE = 60_000;
const CAUSES = {
  0: "compdb does not answer. Is `compdb review` still running?",
  403: "compdb was restarted. Open the new address that it printed.",
};

export class Failure extends Error {
  constructor(status, message) {
    super(message ?? CAUSES[status] ?? `compdb failed with status ${status}; its terminal says why.`);
    this.status = status;
  }
}

export async function post(name, fields = {}) {
  const response = await fetch(`api/${name}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(fields),
    signal: AbortSignal.timeout(PATIENCE),
  }).catch(() => Promise.reject(new Failure(0)));
  if (response.ok) return response;
  const body = await response.json().catch(() => ({}));
  throw new Failure(response.status, body.error);
}

export const ask = async (name, fields) => (await post(name, fields)).json();
