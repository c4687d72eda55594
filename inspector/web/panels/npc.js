// The panel that shows the selected NPC's mind, and why it does what it does.

import { ask } from "../api.js";
import { bar, button, make, show, terms } from "../dom.js";
import { CONTROLS } from "../map/palette.js";
import { formatTime, state } from "../state.js";
import { causes, events, explain } from "./causes.js";
import { changeSection } from "./change.js";
import { rivals } from "./scores.js";
import { searchProgress } from "./searching.js";
import { askWhyNot, whyNotSection } from "./why_not.js";

/** @type {Record<TreeRow[3], string>} */
const SIGNS = { running: "▶", succeeded: "✓", failed: "✗", true: "●", false: "○", idle: "·" };
/** The rows of a brain's outline that only hold others. */
const STRUCTURE =
  /^((reactive )?(sequence|selector)|if|while|parallel|random|invert|optional|repeat|retry|cooldown|timeout|not interruptible|has cooled down|hold a slot|states|utility:|plan:)( |$)/;

/**
 * @param {Hello} hello
 * @returns {Panel}
 */
export function npcPanel({ live }) {
  const welcome = make("div", "welcome");
  const head = make("div", "head");
  welcome.append(
    make("h2", "", "Why did it do that?"),
    make(
      "p",
      "",
      "Click anyone on the map to see who controls them, what they know, and what led to what they are doing.",
    ),
    make("p", "quiet", "Drag to pan, and scroll to zoom. / finds an NPC, F follows it, and 0 shows the whole level."),
    make("p", "quiet", "P pauses, and the comma and the full stop step. Drag the timeline to go back."),
  );
  /** @type {Map<string, HTMLElement>} */
  const sections = new Map();
  const body = make("div", "", head);

  /**
   * Updates one section of the panel, and hides it if it has no data.
   * @template Data
   * @param {string} title
   * @param {Data | null | undefined | false} data
   * @param {(data: Data) => Child[]} build
   * @returns {void}
   */
  const section = (title, data, build) => {
    const element = sections.get(title) ?? body.appendChild(make("section"));
    sections.set(title, element);
    element.ariaLabel = title;
    element.hidden = !data || (Array.isArray(data) && !data.length);
    if (data) show(element, data, () => [make("h3", "", title), ...build(data)]);
  };

  /** @type {() => Promise<void>} */
  const refresh = async () => {
    const name = state.selected;
    const view = name === null ? null : await ask("npc", { at: state.at, name });
    welcome.hidden = view !== null;
    body.hidden = view === null;
    if (name === null || view === null) return;
    const { portrait: mind, doing, layers } = view;
    const kind = state.view?.figures.find((figure) => figure.name === name)?.kind;
    const key = [name, kind, doing, mind?.archetype, mind?.control, state.followed, view.searching];
    show(head, key, () => [...heading(name, kind, view), searchProgress(view.searching)]);
    section("Why", view.why, (why) => [causes(why)]);
    const whyNot = whyNotSection(mind?.alternatives ?? []);
    if (!whyNot.isConnected) body.append(whyNot);
    whyNot.hidden = kind === "player" || kind === "prop";
    section("Plan", mind?.plan, (steps) => [
      make("ol", "", ...steps.map(([step], at) => make("li", "", `${at + 1}. ${step}`))),
    ]);
    section("Purpose", mind?.purpose, (address) => [
      make("ol", "purposes", ...address.split("/").map((it, at) => make("li", "", make("small", "", layers[at]), it))),
    ]);
    section("Tactics", mind && Object.values(mind.weights).some(Boolean) && { ...mind.weights }, (weights) =>
      Object.entries(weights).map(([it, weight]) => meter(it.replace("_", " "), weight, it === mind?.tactic)),
    );
    section("Tree", mind?.tree, (rows) => [
      make("ol", "tree", ...rows.map((row, at) => node(row, questionFor(rows, at)))),
    ]);
    section("Utility", view.scores, ({ time, rivals: all }) => [
      time !== null && make("p", "quiet", `As at its last choice, at ${formatTime(time)}.`),
      rivals(all),
    ]);
    section("Suspicion", mind?.suspicions, (all) =>
      all.map(([of, level, awareness]) => meter(`${of} · ${awareness}`, level, awareness === "threatened")),
    );
    /** @type {(all: MemoryInfo[]) => HTMLElement[]} */
    const memories = (all) =>
      all.map(({ what, confidence, cause }) =>
        meter(cause ? button("link", () => explain(cause), what) : what, confidence, false),
      );
    section("Deeds that it knows of", mind?.deeds, memories);
    section("Memories", mind?.memories, memories);
    section("Blackboard", mind?.blackboard, (all) => [make("dl", "", ...terms(all))]);
    section("Facts", mind?.facts, (all) => [make("dl", "", ...terms(all))]);
    section("Mailbox", view.mail, events);
    section("Lately", view.deeds, events);
    const change = changeSection();
    if (live && !change.isConnected) body.append(change);
  };
  return { name: "NPC", root: make("div", "panel", welcome, body), refresh };
}

/**
 * @param {string} name
 * @param {BodyKind | undefined} kind
 * @param {NpcView} view
 * @returns {Child[]}
 */
function heading(name, kind, { portrait, doing }) {
  const isFollowed = state.followed === name;
  /** @type {() => void} */
  const follow = () => {
    state.followed = isFollowed ? null : name;
  };
  const ladder = Object.entries(CONTROLS).map(([control, colour]) => {
    const rung = make("li", control === portrait?.control ? "on" : "", control);
    rung.style.setProperty("--colour", colour);
    return rung;
  });
  const unseen =
    kind && kind !== "npc" ? `A ${kind} has no mind to look into.` : "Its mind wasn't sampled at this time.";
  return [
    make("h2", "", name, make("small", "", portrait?.archetype), button(isFollowed ? "on" : "", follow, "Follow")),
    make("p", doing ? "doing" : "quiet", doing ?? unseen),
    portrait && Object.assign(make("ol", "ladder", ...ladder), { title: "Who controls it, strongest first" }),
  ];
}

/**
 * Returns the name by which to ask about a row. For a condition or a composite, that is the next thing that can be done.
 * @param {TreeRow[]} rows
 * @param {number} at
 * @returns {string}
 */
function questionFor(rows, at) {
  /** @type {(row: TreeRow) => boolean} */
  const hasName = ([, trees, text, status]) =>
    Boolean(trees) || (!STRUCTURE.test(text) && status !== "true" && status !== "false");
  const [, trees = "", text = ""] = rows.slice(at).find(hasName) ?? [];
  return trees.split(/[ ,›]+/).at(-1) || text.replace(/^goal: | \(.*\)$/g, "");
}

/**
 * @param {TreeRow} row
 * @param {string} question What a click on it asks.
 * @returns {HTMLElement}
 */
function node([depth, trees, text, status], question) {
  const item = make("li", status, make("i", "", SIGNS[status]), trees && make("b", "", trees), text);
  item.style.paddingLeft = `${depth * 12 + 4}px`;
  item.title = `${status === "true" || status === "false" ? `This is ${status} now` : status}. Click to ask why not`;
  item.addEventListener("click", () => askWhyNot(question));
  return item;
}

/**
 * @param {Child} label
 * @param {number} value From 0 to 1.
 * @param {boolean} isMarked
 * @returns {HTMLElement}
 */
function meter(label, value, isMarked) {
  const number = make("span", "number", value.toFixed(2));
  return make("div", isMarked ? "meter marked" : "meter", make("span", "", label), bar(value), number);
}
