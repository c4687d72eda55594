// Where the map looks. X runs to the right and Z down.

/** @type {{ x: number, z: number, scale: number, width: number, height: number }} `scale` is pixels for each metre. */
export const camera = { x: 0, z: 0, scale: 20, width: 1, height: 1 };

/**
 * @param {Place} place
 * @returns {[number, number]}
 */
export function toScreen([x, , z]) {
  return [(x - camera.x) * camera.scale + camera.width / 2, (z - camera.z) * camera.scale + camera.height / 2];
}

/**
 * @param {number} left
 * @param {number} top
 * @returns {[number, number]} X and Z.
 */
export function toWorld(left, top) {
  return [(left - camera.width / 2) / camera.scale + camera.x, (top - camera.height / 2) / camera.scale + camera.z];
}

/**
 * Returns the part of the level that is in view, grown by `margin`.
 * @param {number} margin Pixels.
 * @returns {Rect}
 */
export function inView(margin = 0) {
  return [...toWorld(-margin, -margin), ...toWorld(camera.width + margin, camera.height + margin)];
}

/**
 * Moves the camera so that all of the bounds are in view.
 * @param {[Place, Place]} bounds
 * @returns {void}
 */
export function fit([min, max]) {
  const scale = Math.min(camera.width / (max[0] - min[0] || 1), camera.height / (max[2] - min[2] || 1));
  Object.assign(camera, { x: (min[0] + max[0]) / 2, z: (min[2] + max[2]) / 2, scale: Math.min(40, scale * 0.95) });
}

/**
 * Zooms by `factor`, so that the place under a point of the screen stays where it is.
 * @param {number} factor
 * @param {number} left
 * @param {number} top
 * @returns {void}
 */
export function zoom(factor, left, top) {
  const before = toWorld(left, top);
  camera.scale = Math.min(120, Math.max(0.02, camera.scale * factor));
  const after = toWorld(left, top);
  camera.x += before[0] - after[0];
  camera.z += before[1] - after[1];
}

/**
 * @param {Figure} figure
 * @returns {number} The body's radius on the screen. People are drawn a little larger than life.
 */
export function sizeOf({ radius, kind }) {
  return kind === "prop" ? Math.max(1.5, 0.18 * camera.scale) : Math.max(3, radius * 1.2 * camera.scale);
}
