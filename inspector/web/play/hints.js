// The hints on what a newcomer might try. Each is ticked off once it has been done.

import { byId, make, show } from "../dom.js";
import { state } from "../state.js";

/** @type {[string, string, string][]} Each hint's name, its keys, and what to do. */
const HINTS = [
  ["walk", "WASD", "Walk. Shift sprints, noisily"],
  ["aim", "Space", "Aim at whoever you point at"],
  ["select", "Click", "Pick someone, and read why"],
  ["scrub", "Drag", "Go back along the timeline"],
  ["talk", "E", "Talk. The inn is to the north-east"],
  ["shout", "Q", "Shout"],
  ["crate", "C", "Drop a crate in a doorway"],
  ["language", "L", "Switch language"],
];

/** @type {Set<string>} */
const done = new Set();

/**
 * @param {string} hint
 * @returns {void}
 */
export function markHintDone(hint) {
  done.add(hint);
}

/**
 * @param {MapView} view
 * @returns {void}
 */
export function showHints({ screen, figures }) {
  if (screen?.hero.aiming && figures.some(({ mind }) => mind?.reflex)) markHintDone("aim");
  if (screen?.talk.chat) markHintDone("talk");
  if (state.selected) markHintDone("select");
  if (state.at !== null) markHintDone("scrub");
  const hints = byId("hints", HTMLElement);
  const language = screen?.talk.language;
  hints.hidden = HINTS.every(([name]) => done.has(name));
  show(hints, [[...done], language], () =>
    HINTS.map(([name, keys, words]) =>
      make(
        "p",
        done.has(name) ? "done" : "",
        make("kbd", "", keys),
        name === "language" && language ? `${words} (${language})` : words,
      ),
    ),
  );
}
