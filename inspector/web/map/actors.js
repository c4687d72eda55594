// Bodies, and what their minds add: cones of sight, paths and suspicion.

import { state } from "../state.js";
import { camera, sizeOf, toScreen } from "./camera.js";
import { CONTROLS, INK, PLAYER, UNKNOWN } from "./palette.js";

const TURN = 2 * Math.PI;

/**
 * @param {Figure} figure
 * @returns {string}
 */
export function colourOf({ kind, mind }) {
  if (kind === "player") return PLAYER;
  return mind?.control ? CONTROLS[mind.control] : UNKNOWN;
}

/**
 * Whether the standard content's reflexes or tactics have it surrender.
 * @param {Figure} figure
 * @returns {boolean}
 */
export function hasHandsUp({ mind }) {
  return mind?.reflex ? mind.reflex.startsWith("RaiseHands") : (mind?.actions.includes("comply") ?? false);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Figure} figure
 * @returns {void}
 */
export function drawCones(pen, figure) {
  const isSelected = figure.name === state.selected;
  for (const edge of figure.mind?.cones ?? []) {
    pen.beginPath();
    for (const place of [figure.at, ...edge]) pen.lineTo(...toScreen(place));
    pen.fillStyle = isSelected ? "#ffe9a814" : "#ffe9a806";
    pen.fill();
    pen.strokeStyle = isSelected ? "#ffe9a82a" : "#ffe9a80d";
    pen.lineWidth = 1;
    pen.closePath();
    pen.stroke();
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Figure} figure
 * @returns {void}
 */
export function drawPath(pen, figure) {
  const [path, isSelected] = [figure.mind?.path ?? [], figure.name === state.selected];
  const goal = path.at(-1);
  if (!goal) return;
  pen.save();
  Object.assign(pen, {
    strokeStyle: colourOf(figure),
    globalAlpha: isSelected ? 0.95 : 0.22,
    lineWidth: isSelected ? 2 : 1,
  });
  pen.beginPath();
  for (const place of [figure.at, ...path]) pen.lineTo(...toScreen(place));
  pen.stroke();
  pen.beginPath();
  pen.arc(...toScreen(goal), isSelected ? 4 : 2, 0, TURN);
  pen.stroke();
  pen.restore();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Figure} figure
 * @param {boolean} isArmed
 * @returns {void}
 */
export function drawFigure(pen, figure, isArmed) {
  const [size, colour] = [sizeOf(figure), colourOf(figure)];
  pen.translate(...toScreen(figure.at));
  drawRings(pen, figure, size);
  // From here on, +Y is ahead of it.
  pen.rotate((-figure.heading * Math.PI) / 180);
  Object.assign(pen, { fillStyle: colour, strokeStyle: colour, lineCap: "round", lineWidth: Math.max(1.5, size / 3) });
  if (figure.kind === "prop") {
    pen.fillStyle = "#d9c08a99";
    pen.fillRect(-size, -size, 2 * size, 2 * size);
  } else if (figure.kind === "corpse") {
    line(pen, -size, -size, size, size);
    line(pen, size, -size, -size, size);
  } else {
    if (isArmed) line(pen, -size * 0.6, 0, -size * 0.1, size * 3.4);
    for (const side of hasHandsUp(figure) ? [-1, 1] : []) {
      line(pen, 0, 0, side * size * 1.55, size * 0.9);
      disc(pen, side * size * 1.65, size, size * 0.42, PLAYER);
    }
    pen.beginPath();
    pen.arc(0, 0, size, Math.PI * 0.75, Math.PI * 0.25);
    pen.lineTo(0, size * 1.45);
    pen.closePath();
    Object.assign(pen, { fillStyle: colour, strokeStyle: INK, lineWidth: 1.25 });
    pen.fill();
    pen.stroke();
    if (size > 5) disc(pen, 0, size * 0.1, size * 0.42, "#10151a66");
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number[]} crowd
 * @returns {void}
 */
export function drawCrowd(pen, crowd) {
  const size = Math.min(5, Math.max(2, camera.scale));
  pen.fillStyle = CONTROLS.brain;
  for (let at = 0; at < crowd.length; at += 2) {
    const [left, top] = toScreen([crowd[at] ?? 0, 0, crowd[at + 1] ?? 0]);
    pen.fillRect(left - size / 2, top - size / 2, size, size);
  }
}

/**
 * The selection, and the detection meter.
 * @param {CanvasRenderingContext2D} pen
 * @param {Figure} figure
 * @param {number} size
 * @returns {void}
 */
function drawRings(pen, { name, mind }, size) {
  /** @type {(radius: number, share: number, colour: string) => void} */
  const ring = (radius, share, colour) => {
    Object.assign(pen, { strokeStyle: colour, lineWidth: 1.75 });
    pen.beginPath();
    pen.arc(0, 0, radius, -TURN / 4, TURN * (share - 0.25));
    pen.stroke();
  };
  if (name === state.selected) ring(size * 1.5 + 8, 1, "#ffffff");
  if (mind && mind.suspicion > 0 && size > 3)
    ring(size * 1.5 + 2, mind.suspicion, mind.alarmed ? CONTROLS.reflex : "#ffd76699");
}

/** @type {(pen: CanvasRenderingContext2D, fromX: number, fromY: number, toX: number, toY: number) => void} */
const line = (pen, fromX, fromY, toX, toY) => {
  pen.beginPath();
  pen.moveTo(fromX, fromY);
  pen.lineTo(toX, toY);
  pen.stroke();
};

/** @type {(pen: CanvasRenderingContext2D, x: number, y: number, radius: number, colour: string) => void} */
const disc = (pen, x, y, radius, colour) => {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(x, y, radius, 0, TURN);
  pen.fill();
};
