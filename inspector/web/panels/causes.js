// Shows a chain of causes, in plain sentences.

import { ask } from "../api.js";
import { button, byId, make } from "../dom.js";
import { formatTime } from "../state.js";
import { jumpTo } from "../timeline.js";
import { rivals } from "./scores.js";

const drawer = byId("causes", HTMLElement);

/**
 * The records whose scores are unfolded, which stay so when the chain is built again.
 * @type {Set<string>}
 */
const unfolded = new Set();

/**
 * @param {Chain} chain
 * @returns {HTMLElement}
 */
export function causes({ steps, cut }) {
  const items = steps.map((step) => {
    const { id, time, text, kind } = step.entry;
    const when = button("when", () => jumpTo(time), formatTime(time));
    when.title = "Show this moment";
    const scores = step.rivals.length > 0 && make("details", "", make("summary", "", "scores"), rivals(step.rivals));
    if (scores) {
      scores.open = unfolded.has(id);
      scores.addEventListener("toggle", () => (scores.open ? unfolded.add(id) : unfolded.delete(id)));
    }
    return make("li", kind, when, make("p", "", text), scores);
  });
  return make("ol", "chain", cut && make("li", "quiet", "Earlier causes aren't kept."), ...items);
}

/**
 * Opens an event's causes below the panel.
 * @param {string} id
 * @returns {Promise<void>}
 */
export async function explain(id) {
  const chain = await ask("why", { id });
  drawer.replaceChildren(make("h3", "", "Why that happened", button("close", closeCauses, "Close")), causes(chain));
  drawer.hidden = false;
}

/** @returns {void} */
export function closeCauses() {
  drawer.hidden = true;
}

/**
 * @param {Entry[]} entries
 * @returns {HTMLElement[]} A row for each entry, which opens its causes when it is clicked.
 */
export function events(entries) {
  return entries.map(({ id, time, text, kind }) =>
    button(`event ${kind}`, () => explain(id), make("span", "when", formatTime(time)), make("span", "", text)),
  );
}
