// The part of the NPC's panel that tells why it doesn't do something.

import { ask } from "../api.js";
import { button, field, make, show } from "../dom.js";
import { state } from "../state.js";

const answer = make("pre", "answer");
const list = make("div");
const question = field("text", "An action, a branch, a goal, a line or a target");
const form = make("form", "command", question, make("button", "", "Why not?"));
const all = make("details", "", make("summary", "", "All that it could do"), list);
const root = make("section", "", make("h3", "", "Why not"), form, answer, all);
root.ariaLabel = "Why not";
form.addEventListener("submit", (event) => {
  event.preventDefault();
  askWhyNot(question.value);
});

/** @type {string | null} Whom the answer is about. */
let subject = null;

/**
 * Asks about the selected NPC, at the time that is shown.
 * @param {string} words
 * @returns {Promise<void>}
 */
export async function askWhyNot(words) {
  question.value = words;
  const { text, failed } = await ask("why_not", { at: state.at, name: state.selected, question: words });
  Object.assign(answer, { textContent: text, className: failed ? "answer bad" : "answer" });
  answer.scrollIntoView({ block: "nearest" });
}

/**
 * Brings the section up to date, and returns it.
 * @param {Alternative[]} alternatives
 * @returns {HTMLElement}
 */
export function whyNotSection(alternatives) {
  if (subject !== state.selected) answer.textContent = "";
  subject = state.selected;
  all.hidden = !alternatives.length;
  if (all.open) show(list, alternatives, () => alternatives.map(row));
  return root;
}

/**
 * @param {Alternative} alternative
 * @returns {HTMLElement}
 */
function row({ path, target, is_running, blockers }) {
  const label = `${path.join(" › ")}${target ? ` (${target})` : ""}`;
  const reason = is_running ? "It does." : (blockers?.[0]?.text ?? "Nothing stops it now.");
  const words = [...path, ...(target ? [target] : [])].join(" › ");
  return button("alternative", () => askWhyNot(words), make("span", "", label), make("small", "", reason));
}
