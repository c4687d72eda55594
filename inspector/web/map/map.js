// The map, which asks for what is in view, draws it and follows the pointer.

import { ask, poll } from "../api.js";
import { byId, isTyping, make, prepareCanvas, setOptions } from "../dom.js";
import { moveTo } from "../panels/change.js";
import { select, state } from "../state.js";
import { drawCones, drawCrowd, drawFigure, drawPath } from "./actors.js";
import { camera, fit, inView, sizeOf, toScreen, toWorld, zoom } from "./camera.js";
import { drawLight } from "./light.js";
import { drawDoors, drawObstacles, drawQueries, drawSounds } from "./marks.js";
import { showLegend, showOverlay } from "./overlay.js";
import { drawScenery, updateScenery } from "./scenery.js";
import { placeTags } from "./tags.js";
import { drawBeliefs, drawPlan } from "./thoughts.js";

/** How far above its floor a body can be and still be on a storey. Metres. */
const HEADROOM = 1.9;

const canvas = byId("map", HTMLCanvasElement);
const storey = byId("storey", HTMLSelectElement);
const layers = {
  names: true,
  paths: true,
  cones: false,
  light: true,
  sounds: true,
  beliefs: true,
  queries: true,
  navmesh: false,
};

/** @type {{ at: [number, number] | null }} Where the pointer last was on the map. Pixels. */
export const pointer = { at: null };

/**
 * @param {Hello} hello
 * @param {((view: MapView) => void)[]} listeners Functions to call with each new view.
 * @returns {void}
 */
export function startMap(hello, listeners) {
  Object.assign(camera, { width: canvas.clientWidth, height: canvas.clientHeight });
  if (hello.bounds && !hello.playable) fit(hello.bounds);
  addControls(hello);
  followPointer();
  showLegend();

  /** @type {() => number} */
  const period = () => (state.view?.crowd.length ? 100 : 0);
  poll(period, async () => {
    const view = await ask("map", { at: state.at, rect: inView(40), selected: state.selected, cones: layers.cones });
    state.view = view;
    for (const listen of [...listeners, showOverlay]) listen(view);
  });
  poll(
    () => 100,
    () => updateScenery(floorOf(hello), layers.navmesh),
  );
  poll(
    () => 0,
    async () => draw(floorOf(hello), hello.bounds !== null),
  );
}

/**
 * Returns the floor height of the storey to show, or `null` to show the level from above. By default it is the storey
 * of whoever is followed or selected, or else the main one. A level with no main storey, such as hills or caves, is
 * shown from above.
 * @param {Hello} hello
 * @returns {number | null}
 */
function floorOf({ storeys }) {
  if (storey.value !== "auto") return storey.value === "all" ? null : Number(storey.value);
  const subject = state.view?.figures.find(({ name }) => name === (state.followed ?? state.selected));
  const own =
    subject && storeys.findLast(([floor]) => floor <= subject.at[1] + 1 && subject.at[1] < floor + HEADROOM + 1);
  const main = storeys.find(([, share]) => share > 0.6);
  return (main && subject ? own : main)?.[0] ?? null;
}

/**
 * @param {number | null} floor
 * @param {boolean} hasLevel
 * @returns {void}
 */
function draw(floor, hasLevel) {
  Object.assign(camera, { width: canvas.clientWidth, height: canvas.clientHeight });
  const ctx = prepareCanvas(canvas);
  const view = state.view;
  if (!hasLevel) {
    Object.assign(ctx, { fillStyle: "#8493a0", font: "15px system-ui", textAlign: "center" });
    ctx.fillText("This trace was written with no film, so it has no map.", camera.width / 2, camera.height / 2);
  }
  if (!view) return;
  const followed = view.figures.find(({ name }) => name === state.followed);
  if (followed) [camera.x, , camera.z] = followed.at;
  /** @type {(place: Place) => boolean} */
  const isHere = ([, height]) => floor === null || Math.abs(height - floor) < HEADROOM;
  const here = view.figures.filter(({ at }) => isHere(at));

  drawScenery(ctx);
  if (layers.light) drawLight(ctx, view, isHere);
  for (const figure of here) drawCones(ctx, figure);
  drawObstacles(ctx, view, isHere);
  drawDoors(
    ctx,
    view.doors.filter(({ leaf }) => isHere(leaf.position)),
  );
  for (const figure of here) if (layers.paths || figure.name === state.selected) drawPath(ctx, figure);
  if (layers.queries) drawQueries(ctx, view.marks.queries);
  if (layers.sounds) drawSounds(ctx, view.marks.sounds);
  const selected = view.figures.find(({ name }) => name === state.selected);
  if (layers.beliefs && selected) {
    drawBeliefs(ctx, view.beliefs ?? []);
    drawPlan(ctx, selected.at, view.plan ?? []);
  }
  drawCrowd(ctx, view.crowd);
  for (const figure of view.figures.toReversed()) {
    ctx.save();
    ctx.globalAlpha = isHere(figure.at) ? 1 : 0.25;
    drawFigure(ctx, figure, figure.kind === "player" && state.at === null && Boolean(view.screen?.hero.drawn));
    ctx.restore();
  }
  const hovered = pointer.at && bodyUnder(pointer.at);
  canvas.style.cursor = hovered ? "pointer" : "";
  placeTags(here, view.marks.speech, { names: layers.names, hovered });
}

/**
 * @param {[number, number]} point
 * @returns {string | null} The name of the nearest body, if any is near.
 */
function bodyUnder([left, top]) {
  let nearest = /** @type {string | null} */ (null);
  let least = 12;
  for (const figure of state.view?.figures ?? []) {
    const [x, y] = toScreen(figure.at);
    const distance = Math.hypot(x - left, y - top) - sizeOf(figure) + (figure.kind === "npc" ? 0 : 6);
    if (distance < least) [nearest, least] = [figure.name, distance];
  }
  return nearest;
}

/**
 * Selects whoever is at a point, unless the selected entity is waiting to be moved there.
 * @param {[number, number]} point
 * @returns {void}
 */
function click(point) {
  const [x, z] = toWorld(...point);
  const own = state.view?.figures.find(({ name }) => name === state.selected)?.at[1] ?? 0;
  const height = ["auto", "all"].includes(storey.value) ? own : Number(storey.value);
  if (!moveTo([x, height, z])) select(bodyUnder(point));
}

/** @returns {void} */
function followPointer() {
  /** @type {{ from: [number, number], isDrag: boolean } | null} */
  let press = null;
  canvas.addEventListener("pointerdown", (event) => {
    press = event.button === 0 ? { from: [event.offsetX, event.offsetY], isDrag: false } : null;
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", ({ offsetX, offsetY }) => {
    pointer.at = [offsetX, offsetY];
    if (!press || (!press.isDrag && Math.hypot(offsetX - press.from[0], offsetY - press.from[1]) < 5)) return;
    camera.x -= (offsetX - press.from[0]) / camera.scale;
    camera.z -= (offsetY - press.from[1]) / camera.scale;
    press = { from: pointer.at, isDrag: true };
    state.followed = null;
  });
  canvas.addEventListener("pointerup", ({ offsetX, offsetY }) => {
    if (press && !press.isDrag) click([offsetX, offsetY]);
    press = null;
  });
  // A button that is pressed while another is held raises no pointer event.
  canvas.addEventListener("mousedown", ({ button, buttons, offsetX, offsetY }) => {
    if (button === 0 && buttons !== 1 && buttons !== 0) click([offsetX, offsetY]);
  });
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.0015)), event.offsetX, event.offsetY);
    },
    { passive: false },
  );
}

/**
 * @param {Hello} hello
 * @returns {void}
 */
function addControls({ storeys, bounds }) {
  for (const [layer, checked] of Object.entries(layers)) {
    const box = Object.assign(make("input"), { type: "checkbox", checked });
    box.addEventListener("change", () => Object.assign(layers, { [layer]: box.checked }));
    byId("layers", HTMLElement).append(make("label", "chip", box, layer));
  }
  /** @type {[string, string][]} */
  const floors = storeys.map(([floor]) => [String(floor), `Storey at ${floor} m`]);
  setOptions(storey, [["auto", "Storey: follow"], ...floors, ["all", "From above"]]);
  storey.addEventListener("change", () => storey.blur());
  addEventListener("keydown", (event) => {
    if (isTyping(event)) return;
    if (event.code === "KeyF") state.followed = state.followed === state.selected ? null : state.selected;
    if (event.key === "+" || event.key === "=") zoom(1.25, camera.width / 2, camera.height / 2);
    if (event.key === "-") zoom(0.8, camera.width / 2, camera.height / 2);
    if (event.code === "Digit0" && bounds) {
      state.followed = null;
      fit(bounds);
    }
  });
}
