// The demo's keyboard and mouse. Keys go by their place, so they are the same in every layout.

import { ask } from "../api.js";
import { byId, isTyping } from "../dom.js";
import { camera, toWorld } from "../map/camera.js";
import { pointer } from "../map/map.js";
import { state } from "../state.js";
import { markHintDone, showHints } from "./hints.js";
import { startTalk } from "./talk.js";

/** How often held keys are sent again, since the game releases them after two silent seconds. Milliseconds. */
const REPEAT_INTERVAL = 400;

/** @type {Record<string, [number, number]>} */
const DIRECTIONS = {
  KeyW: [0, -1],
  KeyA: [-1, 0],
  KeyS: [0, 1],
  KeyD: [1, 0],
  ArrowUp: [0, -1],
  ArrowLeft: [-1, 0],
  ArrowDown: [0, 1],
  ArrowRight: [1, 0],
};
/** @type {Record<string, string>} */
const KEY_ACTIONS = {
  KeyX: "crouch",
  KeyR: "use",
  KeyV: "attack",
  KeyQ: "shout",
  KeyC: "crate",
  KeyE: "talk",
  KeyL: "language",
  Escape: "leave",
};

/** @type {Set<string>} */
const held = new Set();
/** @type {Promise<unknown>} */
let sending = Promise.resolve();
let sent = "";
let sentAt = 0;

/** @returns {(view: MapView) => void} A function to call with each new view. */
export function startPlay() {
  const map = byId("map", HTMLCanvasElement);
  const showTalk = startTalk(send);
  let hasStarted = false;
  camera.scale = 22;

  addEventListener("keydown", (event) => {
    if (isTyping(event)) return;
    const action = KEY_ACTIONS[event.code];
    const isHeld = event.code in DIRECTIONS || event.code === "Space" || event.key === "Shift";
    if (isHeld && event.target !== byId("scrub", HTMLElement)) event.preventDefault();
    if (event.repeat || !isPlaying()) return;
    if (isHeld) held.add(event.key === "Shift" ? event.key : event.code);
    if (event.code in DIRECTIONS) state.followed = state.view?.screen?.hero.name ?? null;
    sendHeld(Boolean(action));
    if (action) send({ do: action });
    if (action && action !== "talk") markHintDone(action);
  });
  addEventListener("keyup", (event) => {
    // Space would otherwise press whichever button was last clicked.
    if (event.code === "Space" && !isTyping(event)) event.preventDefault();
    if (held.delete(event.key === "Shift" ? event.key : event.code)) sendHeld(false);
  });
  map.addEventListener("mousedown", ({ button }) => button === 2 && held.add("Mouse"));
  addEventListener("mouseup", ({ button }) => button === 2 && held.delete("Mouse"));
  map.addEventListener("contextmenu", (event) => event.preventDefault());
  addEventListener("blur", () => held.clear());

  return (view) => {
    if (!hasStarted && view.screen) [state.followed, hasStarted] = [view.screen.hero.name, true];
    if (isPlaying()) sendHeld(false);
    map.classList.toggle("aiming", Boolean(view.screen?.hero.aiming));
    showTalk(view.screen);
    showHints(view);
  };
}

/** @returns {boolean} */
function isPlaying() {
  return state.at === null && !state.view?.clock?.paused;
}

/**
 * Sends an input to the game. Inputs go one at a time, so that they arrive in order.
 * @param {object} input
 * @returns {void}
 */
function send(input) {
  sending = sending.then(() => ask("play", input));
}

/**
 * Sends what is held if it has changed or is due again, or if the next input `needsPointer` to be up to date.
 * @param {boolean} needsPointer
 * @returns {void}
 */
function sendHeld(needsPointer) {
  const directions = [...held].map((code) => DIRECTIONS[code] ?? [0, 0]);
  const walk = [0, 1].map((axis) => Math.sign(directions.reduce((sum, direction) => sum + (direction[axis] ?? 0), 0)));
  const aim = held.has("Space") || held.has("Mouse");
  const sprint = held.has("Shift");
  const pointed = toWorld(...(pointer.at ?? [camera.width / 2, camera.height]));
  const hold = { do: "hold", walk, sprint, aim, pointer: pointed.map((it) => Math.round(it * 10) / 10) };
  const key = JSON.stringify(aim ? hold : { ...hold, pointer: null });
  if (key === sent && !needsPointer && (!held.size || performance.now() < sentAt + REPEAT_INTERVAL)) return;
  sent = key;
  sentAt = performance.now();
  send(hold);
  if (walk.some(Boolean)) markHintDone("walk");
}
