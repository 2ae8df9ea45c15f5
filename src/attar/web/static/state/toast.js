// A short message at the foot of the page, which outlives the view that caused it.

import { redraw } from "../ui.js";

const SHOWN_FOR = 9000; // ms

export const toast = { current: null };
let timer;

export function dismiss() {
  toast.current = null;
  redraw();
}

/** `undo`, if given, is offered as a button. A `bad` message stays until it is dismissed. */
export function tell(message, { undo, bad = false } = {}) {
  clearTimeout(timer);
  toast.current = { message, undo, bad };
  if (!bad) timer = setTimeout(dismiss, SHOWN_FOR);
  redraw();
}

export const complain = (error) => tell(error.message, { bad: true });
