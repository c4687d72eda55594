// The state that the parts of the page share.

/**
 * @typedef {object} State
 * @property {number | null} at The time that is shown. `null` is a live stage's present.
 * @property {string | null} selected
 * @property {string | null} followed Whom the map keeps in its middle.
 * @property {MapView | null} view
 * @property {Overview | null} overview
 */

/** @type {State} */
export const state = { at: null, selected: null, followed: null, view: null, overview: null };

/** Raises `select` when an NPC is selected. */
export const uiEvents = new EventTarget();

/**
 * @param {string | null} name
 * @returns {void}
 */
export function select(name) {
  state.selected = name;
  if (name) uiEvents.dispatchEvent(new Event("select"));
}

/**
 * Puts the time and the selection into the page's address, so that they outlast a reload.
 * @returns {void}
 */
export function keepInAddress() {
  const kept = new URLSearchParams();
  if (state.at !== null) kept.set("at", String(state.at));
  if (state.selected !== null) kept.set("selected", state.selected);
  if (location.hash.slice(1) !== String(kept)) history.replaceState(null, "", `#${kept}`);
}

/** @returns {boolean} Whether the address has a time. */
export function restoreFromAddress() {
  const kept = new URLSearchParams(location.hash.slice(1));
  const at = Number.parseFloat(kept.get("at") ?? "");
  state.selected = kept.get("selected");
  if (Number.isFinite(at)) state.at = at;
  return Number.isFinite(at);
}

/**
 * @param {number} time
 * @returns {string} The time in minutes and seconds, such as `1:02.50`.
 */
export function formatTime(time) {
  const hundredths = Math.round(time * 100);
  return `${Math.floor(hundredths / 6000)}:${((hundredths % 6000) / 100).toFixed(2).padStart(5, "0")}`;
}
