// The hints on what a newcomer might try. Each is ticked off once it has been done.

import { byId, make, show } from "../dom.js";
import { state } from "../state.js";

/** @type {[string, string, string, GameName[]?][]} Each hint's name, its keys, what to do, and its games if it isn't for all. */
const HINTS = [
  ["walk", "WASD", "Walk. Hold Shift to sprint, noisily"],
  ["aim", "Space", "Hold to aim at whoever you point at", ["town", "firefight"]],
  ["attack", "V", "Shoot at whoever you point at", ["firefight"]],
  ["crouch", "X", "Crouch, or stand up", ["manor", "firefight"]],
  ["use", "R", "Open or shut a door, or switch a lamp", ["manor"]],
  ["select", "Click", "Pick someone, and read why"],
  ["scrub", "Drag", "Go back on the timeline, and rewind"],
  ["talk", "E", "Talk. The inn is to the north-east", ["town"]],
  ["shout", "Q", "Shout"],
  ["crate", "C", "Drop a crate in a doorway"],
  ["language", "L", "Switch language", ["town"]],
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
  const wanted = HINTS.filter(([, , , games]) => !games || (screen && games.includes(screen.game)));
  const status = screen ? describeHero(screen.hero) : "";
  hints.hidden = !screen;
  show(hints, [[...done], language, status], () => [
    ...wanted.map(([name, keys, words]) =>
      make(
        "p",
        done.has(name) ? "done" : "",
        make("kbd", "", keys),
        name === "language" && language ? `${words} (${language})` : words,
      ),
    ),
    make("p", "hero", status),
  ]);
}

/**
 * @param {GameScreen["hero"]} hero
 * @returns {string}
 */
function describeHero({ health, purse, crouching }) {
  const parts = [
    `Health ${Math.round(health * 100)}%`,
    purse && `purse €${Number(purse).toFixed(2)}`,
    crouching && "crouching",
  ];
  return parts.filter(Boolean).join(" · ");
}
