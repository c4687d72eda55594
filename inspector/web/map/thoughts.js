// Draws what the selected NPC believes and what it plans.

import { toScreen } from "./camera.js";

const BELIEF = "#f78fd0";
const PLAN = "#b79cff";
/** How many beliefs get words beside them. */
const MAX_LABELS = 4;
/** Pixels. */
const LABEL_WIDTH = 200;

/**
 * Draws a diamond wherever the NPC believes something to be, which fades as it grows less sure.
 * @param {CanvasRenderingContext2D} ctx
 * @param {MemoryInfo[]} beliefs
 * @returns {void}
 */
export function drawBeliefs(ctx, beliefs) {
  ctx.save();
  Object.assign(ctx, {
    strokeStyle: BELIEF,
    fillStyle: BELIEF,
    lineWidth: 1.5,
    font: "11px system-ui",
    textAlign: "left",
  });
  /** @type {[number, number][]} */
  const labelled = [];
  for (const { what, position, confidence } of beliefs) {
    const [x, y] = toScreen(position);
    ctx.globalAlpha = 0.25 + 0.75 * confidence;
    ctx.beginPath();
    ctx.moveTo(x, y - 11);
    ctx.lineTo(x + 11, y);
    ctx.lineTo(x, y + 11);
    ctx.lineTo(x - 11, y);
    ctx.closePath();
    ctx.stroke();
    const isTaken = labelled.some(([left, top]) => Math.abs(left - x) < LABEL_WIDTH && Math.abs(top - y) < 12);
    if (isTaken || labelled.length >= MAX_LABELS) continue;
    labelled.push([x, y]);
    ctx.fillText(what, x + 14, y - 8, LABEL_WIDTH);
  }
  ctx.restore();
}

/**
 * Draws a line through the places of a plan's steps, with each step's number and name.
 * @param {CanvasRenderingContext2D} ctx
 * @param {Place} from
 * @param {PlanStep[]} plan
 * @returns {void}
 */
export function drawPlan(ctx, from, plan) {
  ctx.save();
  Object.assign(ctx, { strokeStyle: PLAN, fillStyle: PLAN, lineWidth: 1.5, font: "11px system-ui", textAlign: "left" });
  ctx.setLineDash([2, 5]);
  ctx.beginPath();
  let [x, y] = toScreen(from);
  let labelsHere = 0;
  ctx.moveTo(x, y);
  for (const [at, [name, place]] of plan.entries()) {
    const [nextX, nextY] = place ? toScreen(place) : [x, y];
    labelsHere = nextX === x && nextY === y ? labelsHere + 1 : 1;
    [x, y] = [nextX, nextY];
    ctx.lineTo(x, y);
    ctx.fillText(`${at + 1}. ${name}`, x + 14, y + 12 * labelsHere, LABEL_WIDTH);
  }
  ctx.stroke();
  ctx.restore();
}
