// Keeps the keyboard's place when the focused control leaves the page.

const CONTROLS = "input:enabled, textarea:enabled, select:enabled, button:enabled, a[href], summary";

const withKey = (key) => key && document.querySelector(`[data-key="${CSS.escape(key)}"]`);

/**
 * Focus goes to the control with the same `data-key`, or to the one that `data-then` names, or to
 * the item that took this one's place in a list, or to the nearest control that is left.
 */
export function keepFocus(root) {
  let last = null;
  root.addEventListener("focusin", ({ target }) => {
    const item = target.closest("li");
    const around = [];
    for (let parent = target.parentElement; parent; parent = parent.parentElement) around.push(parent);
    last = { target, around, neighbours: [item?.nextElementSibling, item?.previousElementSibling] };
  });
  new MutationObserver(() => {
    if (!last || last.target.isConnected || document.activeElement !== document.body) return;
    const { target, around, neighbours } = last;
    const nearby = [...neighbours, ...around].filter((element) => element?.isConnected);
    const next = withKey(target.dataset.key) || withKey(target.dataset.then)
      || nearby.map((element) => element.querySelector(CONTROLS)).find(Boolean);
    last = null;
    next?.focus({ preventScroll: true });
  }).observe(root, { childList: true, subtree: true });
}
