// Draws bodies, and what their minds add: cones of sight, paths and suspicion.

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
 * Whether the standard content's reflexes or tactics have made this NPC surrender.
 * @param {Figure} figure
 * @returns {boolean}
 */
export function hasHandsUp({ mind }) {
  return mind?.reflex ? mind.reflex.startsWith("RaiseHands") : (mind?.actions.includes("comply") ?? false);
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Figure} figure
 * @returns {void}
 */
export function drawCones(ctx, figure) {
  const isSelected = figure.name === state.selected;
  for (const edge of figure.mind?.cones ?? []) {
    ctx.beginPath();
    for (const place of [figure.at, ...edge]) ctx.lineTo(...toScreen(place));
    ctx.fillStyle = isSelected ? "#ffe9a814" : "#ffe9a806";
    ctx.fill();
    ctx.strokeStyle = isSelected ? "#ffe9a82a" : "#ffe9a80d";
    ctx.lineWidth = 1;
    ctx.closePath();
    ctx.stroke();
  }
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Figure} figure
 * @returns {void}
 */
export function drawPath(ctx, figure) {
  const path = figure.mind?.path ?? [];
  const isSelected = figure.name === state.selected;
  const goal = path.at(-1);
  if (!goal) return;
  ctx.save();
  Object.assign(ctx, {
    strokeStyle: colourOf(figure),
    globalAlpha: isSelected ? 0.95 : 0.22,
    lineWidth: isSelected ? 2 : 1,
  });
  ctx.beginPath();
  for (const place of [figure.at, ...path]) ctx.lineTo(...toScreen(place));
  ctx.stroke();
  ctx.beginPath();
  ctx.arc(...toScreen(goal), isSelected ? 4 : 2, 0, TURN);
  ctx.stroke();
  ctx.restore();
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Figure} figure
 * @param {boolean} isArmed
 * @returns {void}
 */
export function drawFigure(ctx, figure, isArmed) {
  const size = sizeOf(figure);
  const colour = colourOf(figure);
  ctx.translate(...toScreen(figure.at));
  drawRings(ctx, figure, size);
  // From here on, +Y is ahead of the body.
  ctx.rotate((-figure.heading * Math.PI) / 180);
  Object.assign(ctx, { fillStyle: colour, strokeStyle: colour, lineCap: "round", lineWidth: Math.max(1.5, size / 3) });
  if (figure.kind === "prop") {
    ctx.fillStyle = "#d9c08a99";
    ctx.fillRect(-size, -size, 2 * size, 2 * size);
  } else if (figure.kind === "corpse") {
    line(ctx, -size, -size, size, size);
    line(ctx, size, -size, -size, size);
  } else {
    if (isArmed) line(ctx, -size * 0.6, 0, -size * 0.1, size * 3.4);
    for (const side of hasHandsUp(figure) ? [-1, 1] : []) {
      line(ctx, 0, 0, side * size * 1.55, size * 0.9);
      disc(ctx, side * size * 1.65, size, size * 0.42, PLAYER);
    }
    ctx.beginPath();
    ctx.arc(0, 0, size, Math.PI * 0.75, Math.PI * 0.25);
    ctx.lineTo(0, size * 1.45);
    ctx.closePath();
    Object.assign(ctx, { fillStyle: colour, strokeStyle: INK, lineWidth: 1.25 });
    ctx.fill();
    ctx.stroke();
    if (size > 5) disc(ctx, 0, size * 0.1, size * 0.42, "#10151a66");
  }
}

/**
 * Draws a crowd as dots, from their X and Z in turn.
 * @param {CanvasRenderingContext2D} ctx
 * @param {number[]} crowd
 * @returns {void}
 */
export function drawCrowd(ctx, crowd) {
  const size = Math.min(5, Math.max(2, camera.scale));
  ctx.fillStyle = CONTROLS.brain;
  for (let at = 0; at < crowd.length; at += 2) {
    const [left, top] = toScreen([crowd[at] ?? 0, 0, crowd[at + 1] ?? 0]);
    ctx.fillRect(left - size / 2, top - size / 2, size, size);
  }
}

/**
 * Draws the ring that marks the selection, and the ring that is an NPC's detection meter.
 * @param {CanvasRenderingContext2D} ctx
 * @param {Figure} figure
 * @param {number} size
 * @returns {void}
 */
function drawRings(ctx, { name, mind }, size) {
  /** @type {(radius: number, share: number, colour: string) => void} */
  const ring = (radius, share, colour) => {
    Object.assign(ctx, { strokeStyle: colour, lineWidth: 1.75 });
    ctx.beginPath();
    ctx.arc(0, 0, radius, -TURN / 4, TURN * (share - 0.25));
    ctx.stroke();
  };
  if (name === state.selected) ring(size * 1.5 + 8, 1, "#ffffff");
  if (mind && mind.suspicion > 0 && size > 3)
    ring(size * 1.5 + 2, mind.suspicion, mind.alarmed ? CONTROLS.reflex : "#ffd76699");
}

/** @type {(ctx: CanvasRenderingContext2D, fromX: number, fromY: number, toX: number, toY: number) => void} */
const line = (ctx, fromX, fromY, toX, toY) => {
  ctx.beginPath();
  ctx.moveTo(fromX, fromY);
  ctx.lineTo(toX, toY);
  ctx.stroke();
};

/** @type {(ctx: CanvasRenderingContext2D, x: number, y: number, radius: number, colour: string) => void} */
const disc = (ctx, x, y, radius, colour) => {
  ctx.fillStyle = colour;
  ctx.beginPath();
  ctx.arc(x, y, radius, 0, TURN);
  ctx.fill();
};
