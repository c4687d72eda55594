// The level. It is painted once for an area somewhat larger than the view, and again when the view leaves that.

import { ask } from "../api.js";
import { surface } from "../dom.js";
import { state } from "../state.js";
import { camera, inView, toScreen } from "./camera.js";
import { paint } from "./palette.js";

/** Pixels. */
const MARGIN = 240;

const sheet = document.createElement("canvas");
/** @type {{ rect: Rect, scale: number, key: string } | null} */
let painted = null;

/**
 * @param {number | null} floor
 * @param {boolean} navmesh
 * @returns {Promise<void>}
 */
export async function updateScenery(floor, navmesh) {
  const [left, top, right, bottom] = inView(MARGIN / 4);
  const key = JSON.stringify([floor, navmesh, navmesh && state.view?.obstacles]);
  if (painted?.key === key && painted.scale === camera.scale) {
    const { rect } = painted;
    if (rect[0] <= left && rect[1] <= top && rect[2] >= right && rect[3] >= bottom) return;
  }
  const [rect, scale] = [inView(MARGIN), camera.scale];
  const scenery = await ask("scenery", { at: state.at, rect, floor, navmesh });
  const pen = surface(sheet, (rect[2] - rect[0]) * scale, (rect[3] - rect[1]) * scale);
  pen.scale(scale, scale);
  pen.translate(-rect[0], -rect[1]);
  paintLevel(pen, scenery, scale);
  painted = { rect, scale, key };
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @returns {void}
 */
export function drawScenery(pen) {
  if (!painted || !sheet.width || !sheet.height) return;
  const [left, top, right, bottom] = painted.rect;
  pen.drawImage(sheet, ...toScreen([left, 0, top]), (right - left) * camera.scale, (bottom - top) * camera.scale);
}

/**
 * @param {CanvasRenderingContext2D} pen It draws in metres.
 * @param {Scenery} scenery
 * @param {number} scale
 * @returns {void}
 */
function paintLevel(pen, { layers, walls, polygons }, scale) {
  const [lowest, highest] = [layers[0]?.height ?? 0, layers.at(-1)?.height ?? 0];
  Object.assign(pen, { lineWidth: 1 / scale, lineJoin: "round" });
  for (const layer of layers) {
    // The outline closes the hairline between two faces.
    pen.fillStyle = pen.strokeStyle = paint(layer, (layer.height - lowest) / Math.max(4, highest - lowest));
    inBatches(pen, layer.corners, 3, true);
  }
  pen.strokeStyle = layers.some((layer) => layer.solid) ? "#b9c2c988" : "#b9c2c9";
  pen.lineWidth = Math.min(0.12, 1 / scale);
  inBatches(pen, walls, 2, false);

  pen.lineWidth = 0.75 / scale;
  for (const { area, corners } of polygons) {
    pen.fillStyle = `hsl(${190 + area * 47} 70% 55% / 0.14)`;
    pen.strokeStyle = `hsl(${190 + area * 47} 70% 65% / 0.4)`;
    inBatches(pen, corners, corners.length / 2, true);
  }
}

/**
 * One path of thousands of shapes takes far longer than many short ones.
 * @param {CanvasRenderingContext2D} pen
 * @param {number[]} corners X and Z in turn.
 * @param {number} each How many corners a shape has.
 * @param {boolean} isFilled
 * @returns {void}
 */
function inBatches(pen, corners, each, isFilled) {
  const [shape, batch] = [2 * each, 32 * each];
  for (let first = 0; first < corners.length; first += batch) {
    pen.beginPath();
    for (let at = first; at < Math.min(first + batch, corners.length); at += 2) {
      pen[at % shape ? "lineTo" : "moveTo"](corners[at] ?? 0, corners[at + 1] ?? 0);
      if (isFilled && (at + 2) % shape === 0) pen.closePath();
    }
    if (isFilled) pen.fill();
    pen.stroke();
  }
}
