// The demo's keyboard and mouse. Keys go by their place, so they are the same in every layout.

import { ask } from "../api.js";
import { byId, isTyping } from "../dom.js";
import { camera, toWorld } from "../map/camera.js";
import { pointer } from "../map/map.js";
import { state } from "../state.js";
import { achieve, showHints } from "./hints.js";
import { startTalk } from "./talk.js";

const PLAYER = "player";
/** The game lets go of what it hasn't heard of for two seconds. Milliseconds. */
const REPEAT = 400;

/** @type {Record<string, [number, number]>} */
const WAYS = {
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
const DEEDS = { KeyQ: "shout", KeyC: "crate", KeyE: "talk", KeyL: "language", Escape: "leave" };

/** @type {Set<string>} */
const held = new Set();
/** @type {Promise<unknown>} */
let sending = Promise.resolve();
let [sent, sentAt] = ["", 0];

/** @returns {(view: MapView) => void} To be called with each new view. */
export function startPlay() {
  const [map, showTalk] = [byId("map", HTMLCanvasElement), startTalk(send)];
  state.followed = PLAYER;
  camera.scale = 22;

  addEventListener("keydown", (event) => {
    if (isTyping(event)) return;
    const [deed, isHeld] = [DEEDS[event.code], event.code in WAYS || event.code === "Space" || event.key === "Shift"];
    if (isHeld && event.target !== byId("scrub", HTMLElement)) event.preventDefault();
    if (event.repeat || !isPlaying()) return;
    if (isHeld) held.add(event.key === "Shift" ? event.key : event.code);
    if (event.code in WAYS) state.followed = PLAYER;
    sendHeld(Boolean(deed));
    if (deed) send({ do: deed });
    if (deed && deed !== "talk") achieve(deed);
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
 * One at a time, so that they arrive in order.
 * @param {object} input
 * @returns {void}
 */
function send(input) {
  sending = sending.then(() => ask("play", input));
}

/**
 * @param {boolean} needsPointer
 * @returns {void}
 */
function sendHeld(needsPointer) {
  const ways = [...held].map((code) => WAYS[code] ?? [0, 0]);
  const walk = [0, 1].map((axis) => Math.sign(ways.reduce((sum, way) => sum + (way[axis] ?? 0), 0)));
  const [aim, sprint] = [held.has("Space") || held.has("Mouse"), held.has("Shift")];
  const pointed = toWorld(...(pointer.at ?? [camera.width / 2, camera.height]));
  const hold = { do: "hold", walk, sprint, aim, pointer: pointed.map((it) => Math.round(it * 10) / 10) };
  const key = JSON.stringify(aim ? hold : { ...hold, pointer: null });
  if (key === sent && !needsPointer && (!held.size || performance.now() < sentAt + REPEAT)) return;
  [sent, sentAt] = [key, performance.now()];
  send(hold);
  if (walk.some(Boolean)) achieve("walk");
}
