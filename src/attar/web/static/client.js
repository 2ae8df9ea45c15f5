// Calls to the JSON API.

import { h } from "./dom.js";

async function send(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new Error("attar does not answer. Is “attar serve” still running?");
  });
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({}));
  throw new Error(detail ?? "attar met a fault of its own; its terminal has the details.");
}

const asJson = (body) => ({
  method: "POST",
  headers: { "content-type": "application/json" },
  body: JSON.stringify(body),
});

export const get = async (path) => (await send(path)).json();
export const post = async (route, body) => (await send(`/api/${route}`, asJson(body))).json();

export async function upload(file) {
  const path = `/api/inventory/upload?${new URLSearchParams({ name: file.name })}`;
  const headers = { "content-type": "application/octet-stream" };
  return (await send(path, { method: "POST", headers, body: file })).json();
}

export async function download(route, body) {
  const response = await send(`/api/${route}`, asJson(body));
  const name = response.headers.get("content-disposition").match(/"(.*)"/)[1];
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * A function `(ask, show, fail)` for one region of the page, which shows only the newest answer.
 * One question is under way at a time, so a dragged slider cannot queue up work on the server.
 * With `interim`, the answers on the way are shown too, still in order.
 */
export function newest(region, { interim = false } = {}) {
  let waiting = null;
  let running = false;
  return async (...job) => {
    waiting = job;
    if (running) return;
    running = true;
    region.setAttribute("aria-busy", "true");
    try {
      while (waiting) {
        const [ask, show, fail] = waiting;
        waiting = null;
        const [outcome] = await Promise.allSettled([ask()]);
        if ((waiting && !interim) || !region.isConnected) continue;
        if (outcome.status === "fulfilled") show(outcome.value);
        else fail(outcome.reason);
      }
    } finally {
      running = false;
      region.removeAttribute("aria-busy");
    }
  };
}
