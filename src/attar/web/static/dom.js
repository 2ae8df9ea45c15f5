// Building elements. Strings only ever become text nodes or attributes, never markup.

const present = (children) =>
  children.flat(Infinity).filter((child) => child !== false && child !== "" && child != null);

function build(element, classes, rest) {
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value == null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(rest));
  return element;
}

/** h("a.quiet", { href, onclick, "--at": 0.5 }, ...children); the attributes are optional. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag), classes, rest);
}

/** The same for SVG. */
export function s(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, rest);
}

/** Focus the element with this `data-key`, and say whether there is one. */
export function focusKey(container, key) {
  const found = container.querySelector(`[data-key="${CSS.escape(key)}"]`);
  found?.focus({ preventScroll: true });
  return Boolean(found);
}

/** Replace the children. Focus stays on the element with the same `data-key`, or else nearby. */
export function fill(container, ...children) {
  const focused = container.contains(document.activeElement) ? document.activeElement : null;
  container.replaceChildren(...present(children));
  if (focused && !focused.isConnected && !focusKey(container, focused.dataset.key ?? "")) {
    container.tabIndex = -1;
    container.focus({ preventScroll: true });
  }
}

export const button = (selector, attributes, ...children) =>
  h(`button${selector}`, { type: "button", ...attributes }, ...children);

export const field = (label, control) => h("label.field", h("span", label), control);

export const section = (title, ...children) => h("section.part", h("h2", title), ...children);

export const problem = (error) => h("p.notice.bad", { role: "alert" }, error.message);

/** A `<select>` from [value, label] pairs. */
export const select = (attributes, options, chosen) =>
  h("select", attributes, options.map(([value, label]) =>
    h("option", { value, selected: String(value) === String(chosen) }, label)));

export function table(selector, headings, rows) {
  const head = h("tr", headings.map((heading) => h("th", { scope: "col" }, heading)));
  return h(`table${selector}`, h("thead", head), h("tbody", rows));
}

/** A form that runs `action` in place of loading a page. */
export const form = (selector, action, ...children) =>
  h(`form${selector}`, { onsubmit: (event) => (event.preventDefault(), action()) }, ...children);

/** A modal dialog, which leaves the page when it closes. */
export function dialog(title, ...children) {
  const close = () => element.close();
  const element = h("dialog", { "aria-label": title, onclose: () => element.remove() },
    h("header", h("h2", title), button(".plain", { onclick: close }, "Close")), ...children);
  document.querySelector("main").append(element);
  element.showModal();
  return element;
}

/** Tell a screen reader what changed. */
export function announce(message) {
  document.getElementById("spoken").textContent = message;
}

/** The library's remarks, apart from those whose codes the view shows in a way of its own. */
export const remarks = (list, ...apart) =>
  list.filter(({ code }) => !apart.includes(code)).map(({ severity, message }) => h(severity === "danger" ? "p.notice.bad" : "p.notice", message));
