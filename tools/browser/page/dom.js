// Names come from users' files, so text only ever goes in through textContent.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string | number} text
 */
export function add(parent, tag, attributes = {}, text = "") {
  const child = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) child.setAttribute(name, String(value));
  child.textContent = String(text);
  return /** @type {HTMLElement} */ (parent.appendChild(child));
}

/**
 * An unchanged text is left alone, so that a screen reader does not repeat it.
 * @param {string} id
 * @param {string} text
 */
export function say(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/**
 * Runs an action for its key, and for a click on any element that names it in `data-key`.
 * @param {(key: string) => (() => void) | undefined} actionFor
 */
export function listenForKeys(actionFor) {
  document.addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    const action = actionFor(event.key.length === 1 ? event.key.toLowerCase() : event.key);
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    if (target.matches?.("textarea, input")) return;
    if (target.matches?.("select") && !["ArrowLeft", "ArrowRight"].includes(event.key)) return;
    event.preventDefault();
    action();
  });
  document.addEventListener("click", (event) => {
    const key = /** @type {Element} */ (event.target)
      .closest("[data-key]")
      ?.getAttribute("data-key");
    if (key) actionFor(key)?.();
  });
}
