// What a newcomer might try. Each is ticked off once it has been done.

import { byId, make, show } from "../dom.js";
import { state } from "../state.js";

/** @type {[string, string, string][]} Its name, its keys, and what to do. */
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
export function achieve(hint) {
  done.add(hint);
}

/**
 * @param {MapView} view
 * @returns {void}
 */
export function showHints({ screen, figures }) {
  if (screen?.hero.aiming && figures.some(({ mind }) => mind?.reflex)) achieve("aim");
  if (screen?.talk.chat) achieve("talk");
  if (state.selected) achieve("select");
  if (state.at !== null) achieve("scrub");
  const [hints, language] = [byId("hints", HTMLElement), screen?.talk.language];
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
