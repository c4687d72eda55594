// What lies on the ground: obstacles, links, sounds and the points of queries.

import { camera, toScreen } from "./camera.js";
import { heat } from "./palette.js";

const TURN = 2 * Math.PI;

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {MapView} view
 * @param {(place: Place) => boolean} isHere Whether a place is on the storey that is shown.
 * @returns {void}
 */
export function drawObstacles(pen, { obstacles, links }, isHere) {
  for (const { shape, position, yaw, blocks_movement } of obstacles) {
    pen.save();
    pen.globalAlpha = isHere(position) ? 1 : 0.25;
    pen.translate(...toScreen(position));
    pen.rotate((-yaw * Math.PI) / 180);
    pen.beginPath();
    if (shape.cuboid) {
      const [width, depth] = [shape.cuboid[0] * camera.scale, shape.cuboid[2] * camera.scale];
      pen.rect(-width / 2, -depth / 2, width, depth);
      pen.lineTo(width / 2, depth / 2);
    } else {
      pen.arc(0, 0, (shape.cylinder?.radius ?? 0) * camera.scale, 0, TURN);
    }
    Object.assign(pen, {
      fillStyle: blocks_movement ? "#a87b42" : "#a87b4244",
      strokeStyle: "#e2b678",
      lineWidth: 1.5,
    });
    pen.fill();
    pen.stroke();
    pen.restore();
  }
  pen.save();
  pen.setLineDash([4, 4]);
  for (const { from, to, enabled } of links) {
    Object.assign(pen, { strokeStyle: enabled ? "#6fe0e6" : "#ff6b6b88", lineWidth: 2 });
    pen.beginPath();
    pen.moveTo(...toScreen(from));
    pen.lineTo(...toScreen(to));
    pen.stroke();
  }
  pen.restore();
}

/**
 * Each is a ring at its whole reach, and one that spreads out to that.
 * @param {CanvasRenderingContext2D} pen
 * @param {Marks["sounds"]} sounds
 * @returns {void}
 */
export function drawSounds(pen, sounds) {
  for (const { at, radius, age } of sounds) {
    for (const share of [1, Math.sqrt(age)]) {
      Object.assign(pen, { strokeStyle: `rgb(111 224 230 / ${(1 - age) * (share < 1 ? 0.7 : 0.25)})`, lineWidth: 2 });
      pen.beginPath();
      pen.arc(...toScreen(at), Math.max(0, radius * share * camera.scale), 0, TURN);
      pen.stroke();
    }
  }
}

/**
 * From red to green by score, with a ring round the best. Those that failed a test are grey.
 * @param {CanvasRenderingContext2D} pen
 * @param {Marks["queries"]} queries
 * @returns {void}
 */
export function drawQueries(pen, queries) {
  for (const { points } of queries) {
    const best = Math.max(...points.map(([, score]) => score ?? -1));
    for (const [at, score] of points) {
      pen.beginPath();
      pen.arc(...toScreen(at), score === null ? 2 : Math.min(5, Math.max(2.5, camera.scale / 5)), 0, TURN);
      Object.assign(pen, {
        fillStyle: score === null ? "#8493a066" : heat(score),
        strokeStyle: "#ffffff",
        lineWidth: 1.5,
      });
      pen.fill();
      if (score === best) pen.stroke();
    }
  }
}
