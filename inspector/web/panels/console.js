// The panel for the stage's console.

import { ask } from "../api.js";
import { field, make } from "../dom.js";

const MAX_LOG_LINES = 200;

/** @returns {Panel} */
export function consolePanel() {
  const log = make("div", "log", make("pre", "quiet", "`help` lists the commands."));
  const input = field("text", "Command");
  const form = make("form", "filters", input);
  /** @type {string[]} */
  const history = [];
  let recalled = 0;

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const line = input.value.trim();
    if (!line) return;
    recalled = history.push(line);
    input.value = "";
    const answer = make("pre");
    log.append(make("pre", "typed", `> ${line}`), answer);
    const { text, failed } = await ask("console", line);
    Object.assign(answer, { textContent: text, className: failed ? "bad" : "" });
    while (log.childElementCount > MAX_LOG_LINES) log.firstElementChild?.remove();
    log.scrollTop = log.scrollHeight;
  });
  input.addEventListener("keydown", (event) => {
    if (event.key === "Escape") input.blur();
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    recalled = Math.min(history.length, Math.max(0, recalled + (event.key === "ArrowUp" ? -1 : 1)));
    input.value = history[recalled] ?? "";
  });
  return { name: "Console", root: make("div", "panel column", log, form), wide: true };
}
