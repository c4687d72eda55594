// The panel that plots the director's intensity over time.

import { make, show, svg, terms } from "../dom.js";
import { formatTime, state } from "../state.js";
import { jumpTo } from "../timeline.js";

const WIDTH = 600;
const HEIGHT = 240;

/** @returns {Panel} */
export function directorPanel() {
  const root = make("div", "panel");
  /** @type {() => Promise<void>} */
  const refresh = async () => {
    const { intensity = [], phases = [] } = state.overview ?? {};
    const time = Math.round((state.view?.time ?? 0) * 10) / 10;
    show(root, [intensity.length, intensity.at(-1), phases.length, intensity.length && time], () => {
      const [, level, target, enemies] = intensity.findLast(([at]) => at <= time) ?? intensity[0] ?? [];
      if (level === undefined) {
        const hint = make("p", "quiet", "To see one pace a fight: greenroom run horde --inspect");
        return [
          make(
            "div",
            "welcome",
            make("h2", "", "No director"),
            make("p", "", "This stage has none, or it hasn't reported yet."),
            hint,
          ),
        ];
      }
      const phase = phases.findLast(([at]) => at <= time)?.[1] ?? "build_up";
      /** @type {[string, string][]} */
      const now = [
        ["phase", phase.replace("_", " ")],
        ["intensity", `${level.toFixed(2)}, heading for ${target?.toFixed(2)}`],
        ["enemies", String(enemies)],
      ];
      const key = make(
        "p",
        "quiet",
        "The solid line is the intensity, from 0 to 1, and the dashed one its target. Click to go to a time.",
      );
      return [
        make(
          "section",
          "",
          make("h3", "", "Intensity"),
          chart(intensity, phases, time),
          key,
          make("dl", "", ...terms(now)),
        ),
      ];
    });
  };
  return { name: "Director", root, wide: true, refresh };
}

/**
 * @param {Overview["intensity"]} samples
 * @param {Overview["phases"]} phases
 * @param {number} now
 * @returns {SVGElement}
 */
function chart(samples, phases, now) {
  const start = samples[0]?.[0] ?? 0;
  const end = samples.at(-1)?.[0] ?? 0;
  /** @type {(time: number) => number} */
  const across = (time) => Math.min(1, Math.max(0, (time - start) / (end - start || 1))) * WIDTH;
  /** @type {(column: 1 | 2) => string} */
  const line = (column) => samples.map((it) => `${across(it[0])},${(1 - it[column]) * HEIGHT}`).join(" ");
  const bands = phases.flatMap(([from, phase], at) => {
    const x = across(from);
    const width = across(phases[at + 1]?.[0] ?? end) - across(from);
    const label = width > 56 && svg("text", { x: x + 4, y: 14 }, phase.replace("_", " "));
    return [svg("rect", { class: phase, x, width, height: HEIGHT }), label];
  });
  const drawing = svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT + 18}` },
    ...bands,
    ...[0, 0.25, 0.5, 0.75].flatMap((level) => [
      svg("path", { class: "grid", d: `M0 ${(1 - level) * HEIGHT}H${WIDTH}` }),
      svg("text", { x: 4, y: (1 - level) * HEIGHT - 3 }, String(level)),
    ]),
    svg("polyline", { class: "target", points: line(2) }),
    svg("polyline", { class: "level", points: line(1) }),
    svg("line", { x1: across(now), x2: across(now), y2: HEIGHT }),
    svg("text", { y: HEIGHT + 14 }, formatTime(start)),
    svg("text", { x: WIDTH, y: HEIGHT + 14, "text-anchor": "end" }, formatTime(end)),
  );
  drawing.addEventListener("click", ({ clientX }) => {
    const { left, width } = drawing.getBoundingClientRect();
    jumpTo(start + ((clientX - left) / width) * (end - start));
  });
  return drawing;
}
