// Draws a stage from above, with its people standing upright so that their poses show.

const PIXELS_PER_METRE = 32;
const COLOURS = { player: "#6cb6ff", npc: "#f0c674", prop: "#9a8570", corpse: "#c0504d" };

/**
 * Returns the place on the map that is under a point of the canvas.
 * @param {HTMLCanvasElement} canvas
 * @param {Point} centre
 * @param {Point} point
 * @returns {Point}
 */
export function toMap(canvas, [centreX, centreZ], [x, y]) {
  return [
    centreX + (x - canvas.clientWidth / 2) / PIXELS_PER_METRE,
    centreZ + (y - canvas.clientHeight / 2) / PIXELS_PER_METRE,
  ];
}

/**
 * @param {Vec3[][]} polygons
 * @returns {Path2D}
 */
export function floorPath(polygons) {
  const path = new Path2D();
  for (const corners of polygons) {
    for (const [at, [x, , z]] of corners.entries()) {
      if (at === 0) path.moveTo(x, z);
      else path.lineTo(x, z);
    }
  }
  return path;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Scene} scene
 * @returns {void}
 */
export function draw(canvas, { floor, figures, happenings, centre, aim }) {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const pen = canvas.getContext("2d");
  if (!pen) return;
  const scale = PIXELS_PER_METRE * devicePixelRatio;
  pen.setTransform(scale, 0, 0, scale, canvas.width / 2 - centre[0] * scale, canvas.height / 2 - centre[1] * scale);
  pen.fillStyle = "#2f3944";
  pen.fill(floor);
  pen.lineCap = "round";
  if (aim) stroke(pen, "#ff6b6b", 0.04, [centre, aim]);

  for (const { name, kind, position, facing } of figures) {
    const own = happenings.filter((happening) => happening.name === name);
    const pose = own.findLast((happening) => happening.kind === "pose")?.text;
    const line = own.findLast((happening) => happening.kind === "line")?.text;
    pen.save();
    pen.translate(position[0], position[2]);
    pen.fillStyle = COLOURS[kind];
    if (kind === "prop" || kind === "corpse") pen.fillRect(-0.3, -0.3, 0.6, 0.6);
    else drawPerson(pen, COLOURS[kind], facing, pose);
    pen.scale(1 / PIXELS_PER_METRE, 1 / PIXELS_PER_METRE);
    pen.font = "12px system-ui";
    pen.textAlign = "center";
    pen.fillText(pose ? `${name}: ${pose}` : name, 0, 24);
    pen.fillStyle = "#ffffff";
    if (line) pen.fillText(line, 0, -54);
    pen.restore();
  }
}

/**
 * Draws a figure whose feet are at the origin.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} colour
 * @param {Vec3} facing
 * @param {string | undefined} pose
 * @returns {void}
 */
function drawPerson(pen, colour, [facingX, , facingZ], pose) {
  const hasHandsUp = pose?.startsWith("RaiseHands");
  stroke(pen, "#ffffff55", 0.06, [
    [0, 0],
    [facingX * 0.5, facingZ * 0.5],
  ]);
  for (const side of [-1, 1]) {
    stroke(pen, colour, 0.09, [
      [side * 0.14, 0],
      [0, -0.45],
      [0, -0.85],
    ]);
    stroke(
      pen,
      colour,
      0.07,
      hasHandsUp
        ? [
            [0, -0.8],
            [side * 0.33, -0.95],
            [side * 0.35, -1.45],
          ]
        : [
            [0, -0.8],
            [side * 0.25, -0.45],
          ],
    );
  }
  pen.beginPath();
  pen.arc(0, -1.05, 0.16, 0, 2 * Math.PI);
  pen.fill();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} colour
 * @param {number} width Metres.
 * @param {Point[]} points
 * @returns {void}
 */
function stroke(pen, colour, width, points) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
  pen.stroke();
}
