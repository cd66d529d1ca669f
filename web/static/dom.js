// Making elements. Text only ever goes in as text, so a member's name can never become markup.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * Make a paragraph in which moves stand out, and are not broken across lines.
 * @param {string} text
 */
export function paragraph(text) {
  const parts = text.split(/([a-h][1-8](?:[-x][a-h][1-8]){1,6})/);
  return element(
    "p",
    "",
    ...parts.map((part, index) => (index % 2 ? element("span", "notation", part) : part)),
  );
}

/**
 * @param {string} label
 * @param {() => void} onClick
 */
export function button(label, onClick, className = "") {
  const made = element("button", className, label);
  made.addEventListener("click", onClick);
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Node[]} children
 */
export function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * Replace an element's children, and keep the keyboard's place among its buttons.
 * @param {HTMLElement} parent
 * @param {Node[]} children
 */
export function refill(parent, children) {
  const place = [...parent.querySelectorAll("button")].findIndex((each) => each.matches(":focus"));
  parent.replaceChildren(...children);
  const buttons = parent.querySelectorAll("button");
  if (place >= 0) buttons[Math.min(place, buttons.length - 1)]?.focus({ preventScroll: true });
}

/**
 * Change an element's text only if it differs, since a screen reader reads out every change.
 * @param {HTMLElement} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}
