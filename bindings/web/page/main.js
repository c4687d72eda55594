// Plays the scenario that the address names, as in `?scenario=manor`.

import load, { Game, scenarios } from "../pkg/greenroom_web.js";
import { draw, floorPath, toMap } from "./draw.js";
import { Input } from "./input.js";

const DT = 1 / 60;
/** On a machine that can't keep up, the game runs slow and doesn't race to catch up later. Seconds. */
const MAX_DUE = 0.1;
const MAX_LOG = 60;

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const menu = /** @type {HTMLSelectElement} */ (document.querySelector("select"));
const status = /** @type {HTMLOutputElement} */ (document.querySelector("output"));
const log = /** @type {HTMLOListElement} */ (document.querySelector("ol"));
const input = new Input(canvas);

/**
 * @param {Game} game
 * @param {Scene} scene
 * @returns {void}
 */
function playFrame(game, scene) {
  game.walk(...input.direction());
  scene.aim = input.pointer && toMap(canvas, scene.centre, input.pointer);
  if (scene.aim) game.aim(...scene.aim);
  /** @type {Happening[]} */
  const begun = JSON.parse(game.step());
  for (const { name, kind, text } of begun) {
    log.prepend(
      Object.assign(document.createElement("li"), {
        textContent: kind === "line" ? `${name}: “${text}”` : `${name} plays ${text}`,
      }),
    );
    log.children[MAX_LOG]?.remove();
  }
  const aged = scene.happenings.map((happening) => ({ ...happening, seconds: happening.seconds - DT }));
  scene.happenings = [...aged.filter((happening) => happening.seconds > 0), ...begun];
}

/**
 * @param {Game} game
 * @returns {Promise<never>}
 */
async function play(game) {
  /** @type {Scene} */
  const scene = { floor: new Path2D(), figures: [], happenings: [], centre: [0, 0], aim: null };
  let floorVersion = -1;
  let frames = 0;
  let due = 0;
  let before = performance.now();
  for (;;) {
    const now = await new Promise(requestAnimationFrame);
    for (due = Math.min(due + (now - before) / 1000, MAX_DUE); due >= DT; due -= DT) {
      playFrame(game, scene);
      frames++;
    }
    before = now;
    if (floorVersion !== game.floor_version()) scene.floor = floorPath(JSON.parse(game.floor()));
    floorVersion = game.floor_version();
    scene.figures = JSON.parse(game.bodies());
    const [x, , z] = scene.figures.find((figure) => figure.name === "you")?.position ?? [0, 0, 0];
    scene.centre = [x, z];
    draw(canvas, scene);
    status.value = `${scene.figures.filter((figure) => figure.kind === "npc").length} NPCs, ${(frames * DT).toFixed(0)} s`;
  }
}

try {
  await load();
  const name = new URLSearchParams(location.search).get("scenario") ?? "village";
  menu.append(...scenarios().map((each) => new Option(each, each, false, each === name)));
  menu.addEventListener("change", () => location.assign(`?scenario=${menu.value}`));
  await play(new Game(name));
} catch (error) {
  status.value = String(error);
}
