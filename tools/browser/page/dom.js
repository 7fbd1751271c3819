// A screen is described as a tree of views, and `draw` makes the document match it. Elements are
// kept wherever they can be, so a redraw loses no click, focus or scroll position. Text from users
// only ever becomes a text node.

/**
 * @typedef {{tag: string, attributes: Record<string, any>, children: View[]}} ElementView
 * @typedef {ElementView | string | number | false | null | undefined} View
 *   The last three show nothing, but hold the place.
 */

/** @type {WeakMap<Node, ElementView>} */
const drawn = new WeakMap();

/**
 * @param {string} tag
 * @param {Record<string, any>} attributes Also handlers such as `onclick`, and a field's `value`.
 * @param {(View | View[])[]} children
 * @returns {ElementView}
 */
export const h = (tag, attributes = {}, ...children) => ({
  tag,
  attributes,
  children: children.flat(),
});

/** @type {(label: string, onclick: () => unknown, attributes?: object) => View} */
export const button = (label, onclick, attributes = {}) =>
  h("button", { onclick, ...attributes }, label);

/** @type {(flags: Record<string, unknown>) => string} */
export const classes = (flags) =>
  Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");

/** @type {(element: any, view: ElementView) => void} */
function drawElement(element, view) {
  const before = drawn.get(element);
  if (before === view) return;
  drawn.set(element, view);
  draw(element, view.children);
  for (const name in { ...before?.attributes, ...view.attributes }) {
    const value = view.attributes[name];
    if (name.startsWith("on") || name === "value") {
      if (element[name] !== value) element[name] = value ?? null;
    } else if (value === false || value === undefined) {
      element.removeAttribute(name);
    } else if (value !== before?.attributes[name]) {
      element.setAttribute(name, value === true ? "" : value);
    }
  }
}

/** @type {(parent: Element, views: View[]) => void} */
export function draw(parent, views) {
  views.forEach((view, i) => {
    const tag = view instanceof Object ? view.tag : "#text";
    let node = parent.childNodes[i];
    if (node?.nodeName.toLowerCase() !== tag) {
      const space = tag === "svg" ? "http://www.w3.org/2000/svg" : parent.namespaceURI;
      const made = tag === "#text" ? new Text() : document.createElementNS(space, tag);
      if (node) node.replaceWith(made);
      else parent.append(made);
      node = made;
    }
    const text = view === 0 ? "0" : String(view || "");
    if (view instanceof Object) drawElement(node, view);
    else if (node.nodeValue !== text) node.nodeValue = text;
  });
  while (parent.childNodes.length > views.length) parent.lastChild?.remove();
}

/**
 * Calls `update` after each handler. A key clicks the button that names it in aria-keyshortcuts.
 * @param {() => void} update
 */
export function listen(update) {
  addEventListener("click", update);
  addEventListener("change", update);
  // A list's input comes before its change, and a redraw between them would undo the choice.
  addEventListener("input", ({ target }) => target instanceof HTMLSelectElement || update());
  document.addEventListener("keydown", (event) => {
    const key = CSS.escape(event.key);
    const target = document.querySelector(`button[aria-keyshortcuts="${key}" i]`);
    const isTyping = document.activeElement?.matches(
      /Left|Right/.test(key) ? "textarea, input" : "textarea, input, select",
    );
    if (!target || isTyping || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    /** @type {HTMLElement} */ (target).click();
  });
}
