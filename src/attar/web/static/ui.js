// Preact with htm. A string only ever becomes a text node or an attribute, never markup.

import htm from "./vendor/htm.js";
import { h } from "./vendor/preact.js";
import { useLayoutEffect, useReducer } from "./vendor/preact-hooks.js";

export { render } from "./vendor/preact.js";
export { useEffect, useLayoutEffect, useRef, useState } from "./vendor/preact-hooks.js";
export const html = htm.bind(h);

let drawRoot = () => {};

/** Draw the page again. Whatever outlives a view is in `state/`, and calls this when it changes. */
export const redraw = () => drawRoot();

/** Make a component the one that `redraw` draws. */
export function useRoot() {
  drawRoot = useReducer((count) => count + 1, 0)[1];
}

export function useTitle(title) {
  useLayoutEffect(() => void (document.title = `${title} · attar`), [title]);
}

/** Listen to the window while a component is shown. `handler` may change from drawing to drawing. */
export function useWindowEvent(type, handler) {
  useLayoutEffect(() => {
    addEventListener(type, handler);
    return () => removeEventListener(type, handler);
  });
}

/** Tell a screen reader what changed. */
export function announce(message) {
  document.getElementById("spoken").textContent = message;
}
