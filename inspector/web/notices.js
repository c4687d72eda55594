// The strip under the header, which tells of a breakpoint that was hit, an edit that was refused and the like.

import { ask } from "./api.js";
import { button, byId, make, show } from "./dom.js";
import { explain } from "./panels/causes.js";
import { select, state } from "./state.js";

/**
 * @param {Overview} overview
 * @returns {void}
 */
export function showNotices({ notices, hit }) {
  show(byId("notices", HTMLElement), [notices, hit], () => [
    hit && breakpointHit(hit),
    ...notices.map((notice) => make("p", "", notice)),
  ]);
}

/**
 * @param {Entry} hit
 * @returns {HTMLElement}
 */
function breakpointHit({ id, from, text }) {
  /** @type {() => void} */
  const showWhy = () => {
    if (state.view?.figures.some(({ name }) => name === from)) select(from);
    explain(id);
  };
  const goOn = button("", () => ask("clock", { paused: false }), "Go on");
  return make("p", "", `Paused at a breakpoint: ${text}`, button("", showWhy, "Why"), goOn);
}
