// Shades the map by how much light there is.

import { camera, toScreen } from "./camera.js";

/** How much of the map a light of 0 covers. */
const DARKEST = 0.8;

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {MapView} view
 * @param {(place: Place) => boolean} isHere Whether a place is on the storey that is shown.
 * @returns {void}
 */
export function drawLight(ctx, { ambient, lights }, isHere) {
  ctx.save();
  ctx.fillStyle = shade(ambient ?? 1);
  ctx.fillRect(0, 0, camera.width, camera.height);
  ctx.restore();
  for (const { position, facing, radius, size, brightness, is_on } of lights) {
    if (!is_on || !isHere(position)) continue;
    ctx.save();
    ctx.translate(...toScreen(position));
    ctx.beginPath();
    if (size) {
      ctx.rotate(-Math.atan2(facing[0], facing[2]));
      const [width, , depth] = size;
      ctx.rect((-width * camera.scale) / 2, (-depth * camera.scale) / 2, width * camera.scale, depth * camera.scale);
      const gain = brightness - (ambient ?? 1);
      ctx.fillStyle = gain > 0 ? glow(gain) : shade(1 + gain);
    } else {
      const reach = (radius ?? 0) * camera.scale;
      const gradient = ctx.createRadialGradient(0, 0, 0, 0, 0, reach);
      gradient.addColorStop(0, glow(brightness));
      gradient.addColorStop(1, glow(0));
      ctx.arc(0, 0, reach, 0, 2 * Math.PI);
      ctx.fillStyle = gradient;
    }
    ctx.fill();
    ctx.restore();
  }
}

/**
 * @param {number} light From 0 to 1.
 * @returns {string}
 */
function shade(light) {
  return `rgb(2 4 22 / ${Math.max(0, 1 - light) * DARKEST})`;
}

/**
 * @param {number} brightness From 0 to 1.
 * @returns {string}
 */
function glow(brightness) {
  return `rgb(255 214 130 / ${brightness * 0.35})`;
}
