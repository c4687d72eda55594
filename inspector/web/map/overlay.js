// The statistics in the map's corner, and the key to its colours.

import { byId, make, show, terms } from "../dom.js";
import { state } from "../state.js";
import { CONTROLS, UNKNOWN } from "./palette.js";

/** How often the statistics are worked out anew. Milliseconds. */
const UPDATE_INTERVAL = 500;

/** @type {{ since: number, frame: number, draws: number }} */
let counted = { since: -UPDATE_INTERVAL, frame: Number.NaN, draws: 0 };

/** @returns {void} */
export function showLegend() {
  const keys = Object.entries({ ...CONTROLS, "idle or not sampled": UNKNOWN }).map(([control, colour]) => {
    const dot = make("i");
    dot.style.background = colour;
    return make("span", "", dot, control);
  });
  byId("legend", HTMLElement).append(...keys);
}

/**
 * @param {MapView} view
 * @returns {void}
 */
export function showOverlay({ frame, hours, npcs, stats }) {
  const elapsed = performance.now() - counted.since;
  counted.draws += 1;
  if (elapsed < UPDATE_INTERVAL) return;
  const [frames, draws] = [frame - counted.frame, counted.draws].map((it) => Math.round((it * 1000) / elapsed));
  const minutes = Math.floor(hours * 60);
  const reflex = state.overview?.reflex;
  const lost = state.overview?.lost;
  const used = stats.budget_millis ? stats.millis / stats.budget_millis : stats.thought / (stats.allowed || 1);
  const hasBudget = stats.budget_millis !== null || stats.allowed !== null;
  /** @type {[string, string][]} */
  const rows = [
    [
      "clock",
      `${Math.floor(minutes / 60) % 24}:${String(minutes % 60).padStart(2, "0")} · ${npcs.toLocaleString("en")} NPC${npcs === 1 ? "" : "s"}`,
    ],
    ["frames/s", `${state.at === null && frames !== undefined && frames >= 0 ? frames : "–"} stage · ${draws} page`],
    ["step", `${stats.millis.toFixed(2)} ms`],
    ["budget", hasBudget ? `${Math.round(used * 100)}% · ${stats.deferred} put off` : "none"],
    ["reflex", reflex?.count ? `${reflex.p50_ms.toFixed(2)} ms · p95 ${reflex.p95_ms.toFixed(2)}` : "none yet"],
  ];
  if (lost) rows.push(["lost", `${lost} records`]);
  show(byId("overlay", HTMLElement), rows, terms);
  counted = { since: performance.now(), frame, draws: 0 };
}
