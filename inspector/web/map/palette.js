// The map's colours.

/**
 * An NPC's colour by who controls it, strongest first.
 * @type {Record<Control, string>}
 */
export const CONTROLS = {
  reflex: "#ff6b6b",
  order: "#f78fd0",
  tactics: "#ffb454",
  conversation: "#5fd49b",
  assignment: "#6fe0e6",
  purpose: "#b79cff",
  brain: "#8fb8de",
};

/**
 * The colours of the timeline's marks, by a record's kind. Other kinds are troubles, and are red.
 * @type {Record<string, string>}
 */
export const MARKS = { reflex: "#ff8f6b", talk_started: "#5fd49b", director_phase: "#ffb454", reload: "#8fb8de" };

export const INK = "#10151a";
export const PLAYER = "#fff3d6";
export const UNKNOWN = "#7b7f78";

/**
 * A material whose name holds one of these gets the two colours beside it: as a floor, and as a solid.
 * @type {[RegExp, string, string][]}
 */
const MATERIALS = [
  [/water|river|sea/i, "#1c4460", "#1c4460"],
  [/wood|bridge|stair|plank/i, "#51432f", "#7d6545"],
  [/plaster|brick/i, "#3d3a34", "#a39a88"],
  [/stone|rock/i, "#4a525a", "#6a7580"],
  [/ground|grass/i, "#212d29", "#212d29"],
];

/**
 * @param {Scenery["layers"][number]} layer
 * @param {number} rise How high the layer is among those in view, from 0 to 1.
 * @returns {string}
 */
export function layerColour({ material, solid }, rise) {
  const known = MATERIALS.find(([pattern]) => pattern.test(material));
  if (known) return known[solid ? 2 : 1];
  return solid ? "#6a7580" : `hsl(165 12% ${15 + rise * 20}%)`;
}

/**
 * @param {number} score From 0 to 1.
 * @returns {string}
 */
export function scoreColour(score) {
  return `hsl(${10 + score * 130} 80% 60%)`;
}
