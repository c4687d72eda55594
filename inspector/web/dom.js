// Making elements. Text only ever becomes a text node, so no name or line can be taken for markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, className = "", ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...present(children));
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
  element.append(...present(children));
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
 * @param {() => void} act
 * @param {Child[]} children
 * @returns {HTMLButtonElement}
 */
export function button(className, act, ...children) {
  const element = make("button", className, ...children);
  element.type = "button";
  element.addEventListener("click", act);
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
 * Fills an element anew if its data has changed. It waits while the pointer is down on it, or the click would be lost.
 * @template Data
 * @param {Element} element
 * @param {Data} data
 * @param {(data: Data) => Child[]} build
 * @returns {boolean} Whether it did.
 */
export function show(element, data, build) {
  const key = JSON.stringify(data) ?? "";
  if (shown.get(element) === key || (pressed instanceof Node && element.contains(pressed))) return false;
  shown.set(element, key);
  element.replaceChildren(...present(build(data)));
  return true;
}

/**
 * Gives a list these options, as values with their labels, and keeps its choice.
 * @param {HTMLSelectElement} list
 * @param {[string, string][]} options
 * @returns {void}
 */
export function offer(list, options) {
  const chosen = list.value;
  if (list === document.activeElement) return;
  show(list, options, () => options.map(([value, label]) => new Option(label, value, false, value === chosen)));
}

/**
 * Matches a canvas's pixels to its size on the screen, and clears it.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 * @returns {CanvasRenderingContext2D} It draws in CSS pixels.
 */
export function surface(canvas, width = canvas.clientWidth, height = canvas.clientHeight) {
  const [across, down] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("the browser can't draw on a canvas");
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, width, height);
  return pen;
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
function present(children) {
  return children.filter((child) => child !== null && child !== false && child !== undefined);
}
