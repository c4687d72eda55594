// Draws what lies on the ground: obstacles, doors, links, sounds and the points of queries.

import { camera, toScreen } from "./camera.js";
import { scoreColour } from "./palette.js";

const TURN = 2 * Math.PI;

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {MapView} view
 * @param {(place: Place) => boolean} isHere Whether a place is on the storey that is shown.
 * @returns {void}
 */
export function drawObstacles(ctx, { obstacles, links }, isHere) {
  for (const { shape, position, yaw, blocks_movement } of obstacles) {
    ctx.save();
    ctx.globalAlpha = isHere(position) ? 1 : 0.25;
    ctx.translate(...toScreen(position));
    ctx.rotate((-yaw * Math.PI) / 180);
    ctx.beginPath();
    if (shape.cuboid) {
      const width = shape.cuboid[0] * camera.scale;
      const depth = shape.cuboid[2] * camera.scale;
      ctx.rect(-width / 2, -depth / 2, width, depth);
      ctx.lineTo(width / 2, depth / 2);
    } else {
      ctx.arc(0, 0, (shape.cylinder?.radius ?? 0) * camera.scale, 0, TURN);
    }
    Object.assign(ctx, {
      fillStyle: blocks_movement ? "#a87b42" : "#a87b4244",
      strokeStyle: "#e2b678",
      lineWidth: 1.5,
    });
    ctx.fill();
    ctx.stroke();
    ctx.restore();
  }
  ctx.save();
  ctx.setLineDash([4, 4]);
  for (const { from, to, enabled } of links) {
    Object.assign(ctx, { strokeStyle: enabled ? "#6fe0e6" : "#ff6b6b88", lineWidth: 2 });
    ctx.beginPath();
    ctx.moveTo(...toScreen(from));
    ctx.lineTo(...toScreen(to));
    ctx.stroke();
  }
  ctx.restore();
}

/**
 * Draws each door across its doorway: solid when it is shut, and dashed when it is open.
 * @param {CanvasRenderingContext2D} ctx
 * @param {MapView["doors"]} doors
 * @returns {void}
 */
export function drawDoors(ctx, doors) {
  for (const { leaf, open } of doors) {
    const reach = ((leaf.shape.cuboid?.[0] ?? 1) * camera.scale) / 2;
    ctx.save();
    ctx.translate(...toScreen(leaf.position));
    ctx.rotate((-leaf.yaw * Math.PI) / 180);
    ctx.setLineDash(open ? [3, 3] : []);
    Object.assign(ctx, { strokeStyle: open ? "#5fd49b" : "#e2b678", lineWidth: open ? 2 : 4 });
    ctx.beginPath();
    ctx.moveTo(-reach, 0);
    ctx.lineTo(reach, 0);
    ctx.stroke();
    ctx.restore();
  }
}

/**
 * Draws each sound as one ring at its full radius, and another that spreads out to it.
 * @param {CanvasRenderingContext2D} ctx
 * @param {Marks["sounds"]} sounds
 * @returns {void}
 */
export function drawSounds(ctx, sounds) {
  for (const { at, radius, age } of sounds) {
    for (const share of [1, Math.sqrt(age)]) {
      Object.assign(ctx, { strokeStyle: `rgb(111 224 230 / ${(1 - age) * (share < 1 ? 0.7 : 0.25)})`, lineWidth: 2 });
      ctx.beginPath();
      ctx.arc(...toScreen(at), Math.max(0, radius * share * camera.scale), 0, TURN);
      ctx.stroke();
    }
  }
}

/**
 * Draws each query's points from red to green by score, with a ring round the best. Points that failed a test are grey.
 * @param {CanvasRenderingContext2D} ctx
 * @param {Marks["queries"]} queries
 * @returns {void}
 */
export function drawQueries(ctx, queries) {
  for (const { points } of queries) {
    const best = Math.max(...points.map(([, score]) => score ?? -1));
    for (const [at, score] of points) {
      ctx.beginPath();
      ctx.arc(...toScreen(at), score === null ? 2 : Math.min(5, Math.max(2.5, camera.scale / 5)), 0, TURN);
      Object.assign(ctx, {
        fillStyle: score === null ? "#8493a066" : scoreColour(score),
        strokeStyle: "#ffffff",
        lineWidth: 1.5,
      });
      ctx.fill();
      if (score === best) ctx.stroke();
    }
  }
}
