// Hooks for what a component asks of the server.

import { session } from "./state/session.js";
import { useLayoutEffect, useRef, useState } from "./ui.js";

/**
 * `{ value, error, busy, retry }` for `question()`, asked again whenever `inputs` or the shelf change.
 *
 * One question is under way at a time, so that a dragged slider queues no work, and only the newest
 * answer is shown. Until it comes, `value` is the one before.
 */
export function useAnswer(question, inputs) {
  const [settled, setSettled] = useState({});
  const [tries, setTries] = useState(0);
  const queue = useRef({ next: null, running: false }).current;
  const key = JSON.stringify([inputs, tries, session.shelfVersion]);

  async function work() {
    queue.running = true;
    while (queue.next) {
      const job = queue.next;
      queue.next = null;
      const [{ value, reason }] = await Promise.allSettled([(async () => job.question())()]);
      if (!queue.next) setSettled({ key: job.key, value, error: reason });
    }
    queue.running = false;
  }

  useLayoutEffect(() => {
    queue.next = { key, question };
    if (!queue.running) work();
  }, [key]);
  return { value: settled.value, error: settled.error, busy: settled.key !== key, retry: () => setTries(tries + 1) };
}

/** `{ run, error, busy }` for what a button does. `run(action)` says whether the action went well. */
export function useAction() {
  const [state, setState] = useState({});
  const running = useRef(false);
  async function run(action) {
    if (running.current) return false;
    running.current = true;
    setState({ busy: true });
    const [{ reason }] = await Promise.allSettled([(async () => action())()]);
    running.current = false;
    setState({ error: reason });
    return !reason;
  }
  return { ...state, run };
}
