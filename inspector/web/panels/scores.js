// Shows utility scores, and the curves behind them.

import { bar, make, svg } from "../dom.js";

const WIDTH = 56;
const HEIGHT = 26;

/**
 * @param {Rival[]} all A choice's candidates, best first.
 * @returns {HTMLElement}
 */
export function rivals(all) {
  const top = Math.max(1, ...all.map(({ score }) => score ?? 0));
  const rows = all.map(({ action, target, verdict, score, running, factors }) => {
    const result = score === null ? verdict : `${verdict === "pruned" ? "≤ " : ""}${score.toFixed(2)}`;
    const name = make("span", "", action, target && make("small", "", target));
    const curves = factors.map(({ input, reading, value, curve }) =>
      factor(
        input,
        `${reading?.toFixed(2) ?? "none"} → ${value.toFixed(2)}`,
        curve,
        reading === null ? null : [reading, value],
      ),
    );
    const head = make("div", "meter", name, bar((score ?? 0) / top), make("span", "number", result));
    return make("div", `rival ${verdict}${running ? " running" : ""}`, head, make("div", "factors", ...curves));
  });
  return make("div", "rivals", ...rows);
}

/**
 * @param {string} name
 * @param {string} caption
 * @param {Curve | null} curve
 * @param {[number, number] | null} point A reading, and what the curve makes of it.
 * @returns {HTMLElement}
 */
export function factor(name, caption, curve, point) {
  return make("div", "factor", curve && plot(curve, point), make("span", "", name, make("small", "", caption)));
}

/**
 * @param {Curve} curve
 * @param {[number, number] | null} point
 * @returns {SVGElement}
 */
function plot({ range: [low, high], values }, point) {
  const points = values.map((value, at) => `${(at / (values.length - 1)) * WIDTH},${(1 - value) * HEIGHT}`).join(" ");
  const share = point && Math.min(1, Math.max(0, (point[0] - low) / (high - low)));
  return svg(
    "svg",
    { class: "curve", viewBox: `-3 -3 ${WIDTH + 6} ${HEIGHT + 6}` },
    svg("title", {}, `from ${low} to ${high}`),
    svg("polyline", { points }),
    point && svg("circle", { cx: (share ?? 0) * WIDTH, cy: (1 - point[1]) * HEIGHT, r: 3 }),
  );
}
