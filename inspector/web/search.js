// The search box, which finds an entity by its name.

import { ask } from "./api.js";
import { button, byId, isTyping, make } from "./dom.js";
import { camera } from "./map/camera.js";
import { formatTime, select, state } from "./state.js";
import { jumpTo } from "./timeline.js";

/** The scale at which one NPC can be made out. Pixels for each metre. */
const CLOSE_UP_SCALE = 14;

/** @returns {void} */
export function startSearch() {
  const search = byId("search", HTMLInputElement);
  const list = byId("found", HTMLElement);
  /** @type {() => Promise<Found[]>} */
  const find = async () => (search.value.trim() ? ask("find", { at: state.at, words: search.value }) : []);

  /** @type {(found: Found | undefined) => void} */
  const goTo = (found) => {
    search.value = "";
    search.blur();
    list.replaceChildren();
    if (!found) return;
    select(found.name);
    if (found.kind === "controller") return;
    state.followed = found.name;
    camera.scale = Math.max(camera.scale, CLOSE_UP_SCALE);
    if (found.at) [camera.x, , camera.z] = found.at;
    if (found.time !== undefined) jumpTo(found.time);
  };

  search.addEventListener("input", async () => {
    const words = search.value;
    const found = await find();
    if (words !== search.value) return;
    /** @type {(found: Found) => string} */
    const remark = ({ kind, time }) => (time === undefined ? kind : `at ${formatTime(time)}`);
    list.replaceChildren(...found.map((it) => button("", () => goTo(it), it.name, make("small", "", remark(it)))));
    if (words.trim() && !found.length) list.append(make("p", "quiet", "Nobody has such a name."));
  });
  search.addEventListener("keydown", async ({ key }) => {
    if (key === "Enter") goTo((await find())[0]);
    if (key === "Escape") goTo(undefined);
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || isTyping(event)) return;
    event.preventDefault();
    search.focus();
  });
}
