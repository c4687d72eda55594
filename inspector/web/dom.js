// Helpers that make and update elements. Text only ever becomes a text node, so no name or line can be taken for markup.

/**
 * Makes an HTML element. Children that are `null`, `undefined` or `false` are left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, className = "", ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...withoutBlanks(children));
  return element;
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 * @returns {SVGElement}
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...withoutBlanks(children));
  return element;
}

/**
 * @template {Element} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (element instanceof kind) return element;
  throw new Error(`the page has no #${id}`);
}

/**
 * @param {string} className
 * @param {() => void} onClick
 * @param {Child[]} children
 * @returns {HTMLButtonElement}
 */
export function button(className, onClick, ...children) {
  const element = make("button", className, ...children);
  element.type = "button";
  element.addEventListener("click", onClick);
  return element;
}

/**
 * @param {string} type
 * @param {string} label
 * @returns {HTMLInputElement}
 */
export function field(type, label) {
  return Object.assign(make("input"), { type, placeholder: label, ariaLabel: label, autocomplete: "off" });
}

/**
 * Makes a horizontal bar that is filled to `share`.
 * @param {number} share From 0 to 1.
 * @returns {HTMLElement}
 */
export function bar(share) {
  const filling = make("span");
  filling.style.width = `${Math.min(1, Math.max(0, share)) * 100}%`;
  return make("span", "bar", filling);
}

/**
 * @param {[string, Child][]} rows
 * @returns {HTMLElement[]} A definition list's children.
 */
export function terms(rows) {
  return rows.flatMap(([term, value]) => [make("dt", "", term), make("dd", "", value)]);
}

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();
/** @type {EventTarget | null} */
let pressed = null;
addEventListener("pointerdown", (event) => {
  pressed = event.target;
});
addEventListener("pointerup", () => {
  pressed = null;
});

/**
 * Fills an element anew if its data has changed. It waits while the pointer is down on the element, because the
 * click would otherwise be lost.
 * @template Data
 * @param {Element} element
 * @param {Data} data
 * @param {(data: Data) => Child[]} build
 * @returns {boolean} Whether the element was filled anew.
 */
export function show(element, data, build) {
  const key = JSON.stringify(data) ?? "";
  if (shown.get(element) === key || (pressed instanceof Node && element.contains(pressed))) return false;
  shown.set(element, key);
  element.replaceChildren(...withoutBlanks(build(data)));
  return true;
}

/**
 * Gives a list these options, as values with their labels, and keeps its choice.
 * @param {HTMLSelectElement} list
 * @param {[string, string][]} options
 * @returns {void}
 */
export function setOptions(list, options) {
  const chosen = list.value;
  if (list === document.activeElement) return;
  show(list, options, () => options.map(([value, label]) => new Option(label, value, false, value === chosen)));
}

/**
 * Matches a canvas's pixels to its size on the screen, and clears it.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 * @returns {CanvasRenderingContext2D} A context that draws in CSS pixels.
 */
export function prepareCanvas(canvas, width = canvas.clientWidth, height = canvas.clientHeight) {
  const across = Math.round(width * devicePixelRatio);
  const down = Math.round(height * devicePixelRatio);
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  const ctx = canvas.getContext("2d");
  if (!ctx) throw new Error("the browser can't draw on a canvas");
  ctx.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  ctx.clearRect(0, 0, width, height);
  return ctx;
}

/**
 * Whether a key is meant for a text field, a list or the browser.
 * @param {KeyboardEvent} event
 * @returns {boolean}
 */
export function isTyping({ target, ctrlKey, metaKey, altKey }) {
  return (
    ctrlKey || metaKey || altKey || (target instanceof HTMLInputElement && ["text", "search"].includes(target.type))
  );
}

/**
 * @param {Child[]} children
 * @returns {(Node | string)[]}
 */
function withoutBlanks(children) {
  return children.filter((child) => child !== null && child !== false && child !== undefined);
}
