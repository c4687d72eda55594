// Starts the page.

import { ask, poll } from "./api.js";
import { byId } from "./dom.js";
import { startMap } from "./map/map.js";
import { showNotices } from "./notices.js";
import { startTabs } from "./panels/tabs.js";
import { startPlay } from "./play/controls.js";
import { startSearch } from "./search.js";
import { keepInAddress, restoreFromAddress, state } from "./state.js";
import { startTimeline } from "./timeline.js";

/**
 * @param {unknown} reason
 * @returns {void}
 */
function report(reason) {
  const trouble = byId("trouble", HTMLElement);
  const isGone = reason instanceof TypeError && /fetch|load failed/i.test(reason.message);
  trouble.hidden = false;
  trouble.textContent = isGone ? "The program has stopped. Start it again, and open the new address." : String(reason);
}

addEventListener("unhandledrejection", (event) => report(event.reason));

const hello = await ask("hello");
document.title = `${hello.title} · Greenroom`;
byId("title", HTMLElement).textContent = hello.title + (hello.cutOff ? " (cut off)" : "");
state.at = hello.live ? null : hello.range[0];
const isRestored = restoreFromAddress();

startSearch();
startTabs(hello);
startMap(hello, [startTimeline(hello, isRestored), ...(hello.playable ? [startPlay()] : [])]);
poll(
  () => 500,
  async () => {
    state.overview = await ask("overview");
    showNotices(state.overview);
    keepInAddress();
  },
);
