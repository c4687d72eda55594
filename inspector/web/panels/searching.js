// The line that a panel shows while its search of a large trace is unfinished.

import { make } from "../dom.js";
import { formatTime } from "../state.js";

/**
 * @param {number | null} time The time that the search has gone back to, or `null` if it is whole.
 * @returns {HTMLElement | false}
 */
export function searchProgress(time) {
  return time !== null && make("p", "quiet", `Searching, and back to ${formatTime(time)} so far.`);
}
