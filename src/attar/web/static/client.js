// Calls to the JSON API.

import { session, lock } from "./state/session.js";

const UNREACHABLE = "attar does not answer. Start it again, and nothing here will be lost.";

async function send(path, { headers, ...options }, secret) {
  const authorization = secret && { authorization: `Bearer ${secret}` };
  const response = await fetch(path, { ...options, headers: { ...headers, ...authorization } }).catch(() => {
    throw Object.assign(new Error(UNREACHABLE), { status: 0 });
  });
  if (response.ok) return response;
  if (response.status === 401 && secret === session.secret) lock();
  const { detail } = await response.json().catch(() => ({}));
  throw Object.assign(new Error(detail ?? "attar met a fault of its own, and changed nothing."), { status: response.status });
}

const asJson = (body) => ({ method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) });
const asFile = (file) => ({ method: "POST", headers: { "content-type": "application/octet-stream" }, body: file });
const json = async (response) => (await response).json();

function ownPath(route, query) {
  return `/api/own/${route}?${new URLSearchParams({ ...query, ...(session.shelf && { saved_shelf: session.shelf }) })}`;
}

/** With the notebook open, its shelf and nose are used; without, any shelf that this browser holds. */
function onShelf(route, body) {
  if (session.secret) return send(ownPath(route), asJson(body), session.secret);
  return send(`/api/${route}`, asJson({ ...body, shelf: session.browserShelf?.rows.map((row) => row.record) }));
}

export const get = (path) => json(send(path, {}));

/** A question that needs no shelf. */
export const post = (route, body) => json(send(`/api/${route}`, asJson(body)));

/** A question about the user's shelf. */
export const ask = (route, body = {}) => json(onShelf(route, body));

export const askWithFile = (route, file, query) =>
  json(session.secret
    ? send(ownPath(route, { ...query, name: file.name }), asFile(file), session.secret)
    : send(`/api/${route}?${new URLSearchParams({ ...query, name: file.name })}`, asFile(file)));

export const notebook = (route, body = {}, secret = session.secret) => json(send(`/api/notebook/${route}`, asJson(body), secret));

export const notebookWithFile = (route, file, query) =>
  json(send(`/api/notebook/${route}?${new URLSearchParams(query)}`, asFile(file), session.secret));

export function saveFile(name, blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function save(answer) {
  const response = await answer;
  saveFile(response.headers.get("content-disposition").match(/"(.*)"/)[1], await response.blob());
}

export const download = (route, body) => save(onShelf(route, body));
export const downloadFromNotebook = (route, body = {}) => save(send(`/api/notebook/${route}`, asJson(body), session.secret));
