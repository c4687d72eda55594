// Draws the level. It is painted once for an area somewhat larger than the view, and again when the view leaves that.

import { ask } from "../api.js";
import { prepareCanvas } from "../dom.js";
import { state } from "../state.js";
import { camera, inView, toScreen } from "./camera.js";
import { layerColour } from "./palette.js";

/** How far beyond the view the level is painted. Pixels. */
const MARGIN = 240;

const offscreen = document.createElement("canvas");
/** @type {{ rect: Rect, scale: number, key: string } | null} */
let painted = null;

/**
 * @param {number | null} floor
 * @param {boolean} navmesh
 * @returns {Promise<void>}
 */
export async function updateScenery(floor, navmesh) {
  const [left, top, right, bottom] = inView(MARGIN / 4);
  const key = JSON.stringify([floor, navmesh, navmesh && state.view?.obstacles, state.view?.ground]);
  if (painted?.key === key && painted.scale === camera.scale) {
    const { rect } = painted;
    if (rect[0] <= left && rect[1] <= top && rect[2] >= right && rect[3] >= bottom) return;
  }
  const rect = inView(MARGIN);
  const scale = camera.scale;
  const scenery = await ask("scenery", { at: state.at, rect, floor, navmesh });
  const ctx = prepareCanvas(offscreen, (rect[2] - rect[0]) * scale, (rect[3] - rect[1]) * scale);
  ctx.scale(scale, scale);
  ctx.translate(-rect[0], -rect[1]);
  paintLevel(ctx, scenery, scale);
  painted = { rect, scale, key };
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @returns {void}
 */
export function drawScenery(ctx) {
  if (!painted || !offscreen.width || !offscreen.height) return;
  const [left, top, right, bottom] = painted.rect;
  ctx.drawImage(offscreen, ...toScreen([left, 0, top]), (right - left) * camera.scale, (bottom - top) * camera.scale);
}

/**
 * @param {CanvasRenderingContext2D} ctx A context that draws in metres.
 * @param {Scenery} scenery
 * @param {number} scale
 * @returns {void}
 */
function paintLevel(ctx, { layers, walls, polygons }, scale) {
  const lowest = layers[0]?.height ?? 0;
  const highest = layers.at(-1)?.height ?? 0;
  Object.assign(ctx, { lineWidth: 1 / scale, lineJoin: "round" });
  for (const layer of layers) {
    // The outline closes the hairline between two faces.
    ctx.fillStyle = ctx.strokeStyle = layerColour(layer, (layer.height - lowest) / Math.max(4, highest - lowest));
    inBatches(ctx, layer.corners, 3, true);
  }
  ctx.strokeStyle = layers.some((layer) => layer.solid) ? "#b9c2c988" : "#b9c2c9";
  ctx.lineWidth = Math.min(0.12, 1 / scale);
  inBatches(ctx, walls, 2, false);

  ctx.lineWidth = 0.75 / scale;
  for (const { area, corners } of polygons) {
    ctx.fillStyle = `hsl(${190 + area * 47} 70% 55% / 0.14)`;
    ctx.strokeStyle = `hsl(${190 + area * 47} 70% 65% / 0.4)`;
    inBatches(ctx, corners, corners.length / 2, true);
  }
}

/**
 * Draws shapes a few at a time, because one path of thousands of shapes takes far longer than many short ones.
 * @param {CanvasRenderingContext2D} ctx
 * @param {number[]} corners X and Z in turn.
 * @param {number} each How many corners a shape has.
 * @param {boolean} isFilled
 * @returns {void}
 */
function inBatches(ctx, corners, each, isFilled) {
  const shape = 2 * each;
  const batch = 32 * each;
  for (let first = 0; first < corners.length; first += batch) {
    ctx.beginPath();
    for (let at = first; at < Math.min(first + batch, corners.length); at += 2) {
      ctx[at % shape ? "lineTo" : "moveTo"](corners[at] ?? 0, corners[at + 1] ?? 0);
      if (isFilled && (at + 2) % shape === 0) ctx.closePath();
    }
    if (isFilled) ctx.fill();
    ctx.stroke();
  }
}
