// The panel with a sequence diagram of the messages between actors.

import { ask } from "../api.js";
import { button, field, make, setOptions, show } from "../dom.js";
import { formatTime, select, state } from "../state.js";
import { explain } from "./causes.js";
import { searchProgress } from "./searching.js";

/** NPCs beyond this many lifelines share the last one. */
const MAX_LIFELINES = 9;
const OTHERS = "others";

/** @returns {Panel} */
export function messagesPanel() {
  const words = field("search", "Words");
  const label = Object.assign(make("select"), { ariaLabel: "Kind" });
  const own = field("checkbox", "Selected only");
  const everything = field("checkbox", "All events");
  const chips = [own, everything].map((box) => make("label", "chip", box, box.placeholder));
  const diagram = make("div", "diagram");
  label.addEventListener("change", () => label.blur());
  let asked = "";
  let isHovered = false;
  diagram.addEventListener("pointerenter", () => {
    isHovered = true;
  });
  diagram.addEventListener("pointerleave", () => {
    isHovered = false;
  });

  /** @type {() => Promise<void>} */
  const refresh = async () => {
    const actor = own.checked ? state.selected : null;
    const filter = { actor, label: label.value || null, words: words.value.trim(), everything: everything.checked };
    // Rows hold still under the pointer, so that they can be read and clicked.
    if (isHovered && asked === JSON.stringify(filter)) return;
    if (own.checked && actor === null) {
      show(diagram, null, () => [make("p", "quiet", "Nobody is selected. Click someone on the map.")]);
      return;
    }
    const { rows, labels, searching } = await ask("messages", { ...filter, at: state.at });
    asked = searching === null ? JSON.stringify(filter) : "";
    const kinds = [...new Set(["", ...labels, label.value])].sort();
    setOptions(
      label,
      kinds.map((kind) => [kind, kind || "Any kind"]),
    );
    const progress = searchProgress(searching);
    const nothing = !progress && make("p", "quiet", "Nothing fits.");
    if (show(diagram, [rows, searching], () => [progress, ...(rows.length ? draw(rows) : [nothing])])) {
      diagram.scrollTop = diagram.scrollHeight;
    }
  };
  const root = make("div", "panel column", make("div", "filters", words, label, ...chips), diagram);
  return { name: "Messages", root, wide: true, refresh };
}

/**
 * @param {Messages["rows"]} rows
 * @returns {HTMLElement[]}
 */
function draw(rows) {
  const lines = lifelines(rows);
  /** @type {(actor: string) => number} */
  const column = (actor) => (lines.includes(actor) ? lines.indexOf(actor) : lines.length - 1);
  const heads = lines.map((actor) => {
    const name = actor.replace("selector/", "");
    const head =
      isSystem(actor) || actor === OTHERS ? make("span", "office", name) : button("link", () => select(actor), name);
    return Object.assign(head, { title: actor });
  });
  const arrows = rows.map(({ entry: { id, time, from, to, kind, label, text }, count }) => {
    const start = column(from);
    const end = column(to ?? from);
    const unnamed = [from, to].filter((actor) => actor !== null && !lines.includes(actor)).join(" → ");
    const words = `${label}${count > 1 ? ` ×${count}` : ""}${unnamed && ` (${unnamed})`}`;
    const direction = start === end ? "note" : start < end ? "right" : "left";
    const arrow = make(
      "span",
      `arrow ${direction} ${kind}${Math.min(start, end) > lines.length - 3 ? " last" : ""}`,
      make("span", "", words),
    );
    arrow.style.left = `${((Math.min(start, end) + 0.5) / lines.length) * 100}%`;
    arrow.style.width = `${(Math.abs(end - start) / lines.length) * 100}%`;
    const row = button("row", () => explain(id), make("span", "when", formatTime(time)), make("span", "lanes", arrow));
    row.style.setProperty("--lines", String(lines.length));
    return Object.assign(row, { title: text });
  });
  return [make("div", "lifelines", ...heads), ...arrows];
}

/**
 * Picks the actors that get a lifeline: the game and the stage's own systems, and then the busiest NPCs.
 * @param {Messages["rows"]} rows
 * @returns {string[]}
 */
function lifelines(rows) {
  const parties = rows.flatMap(({ entry: { from, to } }) => (to === null ? [from] : [from, to]));
  /** @type {(actor: string) => number} */
  const weight = (actor) =>
    parties.filter((it) => it === actor).length + (isSystem(actor) || actor === state.selected ? 1000 : 0);
  const all = [...new Set(parties)];
  const kept =
    all.length > MAX_LIFELINES ? all.toSorted((a, b) => weight(b) - weight(a)).slice(0, MAX_LIFELINES - 1) : all;
  /** @type {(actor: string) => number} */
  const rank = (actor) => {
    const known = ["game", "selector/event", "selector/goal", "selector/objective", "selector/behaviour"].indexOf(
      actor,
    );
    return known >= 0 ? known : isSystem(actor) ? 5 : 6;
  };
  const lines = kept.toSorted((a, b) => rank(a) - rank(b) || a.localeCompare(b));
  return kept.length < all.length ? [...lines, OTHERS] : lines;
}

/**
 * @param {string} actor
 * @returns {boolean}
 */
function isSystem(actor) {
  return actor.startsWith("selector/") || ["game", "director", "dialogue", "planner", "llm"].includes(actor);
}
