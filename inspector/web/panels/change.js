// The part of the NPC's panel that acts on a live stage: breakpoints, facts, orders and moving. Each is a line for the console.

import { ask } from "../api.js";
import { button, field, make, show } from "../dom.js";
import { state } from "../state.js";

const answer = make("pre", "answer");
const breakpoints = make("div");
const move = button("", toggleMoving);
const root = make(
  "section",
  "",
  make("h3", "", "Change"),
  command("break", "An action, a tree or a kind of record", "Break on"),
  breakpoints,
  command("ai_set_fact", "A fact and its value", "Set fact"),
  command("ai_order", "An action or a node, or cancel", "Order"),
  move,
  answer,
);
root.ariaLabel = "Change";

/** @type {string | null} Whom the next click on the map moves. */
let moving = null;

/**
 * Brings the section up to date, and returns it.
 * @returns {HTMLElement}
 */
export function changeSection() {
  if (moving !== state.selected) moving = null;
  const label = moving ? "Click the map to put it there" : "Move";
  if (move.textContent !== label) move.textContent = label;
  show(breakpoints, state.overview?.breakpoints ?? [], (all) =>
    all.map((words, at) =>
      make(
        "p",
        "command",
        make("code", "", words),
        button("", () => run(`break_remove ${at + 1}`), "Remove"),
      ),
    ),
  );
  return root;
}

/**
 * Puts the selected entity at a place, if the user has asked to move it.
 * @param {Place} place
 * @returns {boolean} Whether it is moved.
 */
export function moveTo(place) {
  if (moving === null) return false;
  run(`ai_move ${JSON.stringify(moving)} ${place.map((it) => it.toFixed(2)).join(" ")}`);
  moving = null;
  return true;
}

/** @returns {void} */
function toggleMoving() {
  moving = moving === null ? state.selected : null;
}

/**
 * @param {string} name The console's command.
 * @param {string} hint
 * @param {string} label
 * @returns {HTMLElement}
 */
function command(name, hint, label) {
  const input = field("text", hint);
  const form = make("form", "command", input, make("button", "", label));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    run(`${name} ${JSON.stringify(state.selected)} ${input.value}`);
  });
  return form;
}

/**
 * @param {string} line
 * @returns {Promise<void>}
 */
async function run(line) {
  const { text, failed } = await ask("console", line);
  Object.assign(answer, { textContent: text, className: failed ? "answer bad" : "answer" });
}
