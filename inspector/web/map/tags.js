// Names and speech bubbles. They are elements, so that any script is shaped and can be read aloud.

import { byId, make } from "../dom.js";
import { state } from "../state.js";
import { hasHandsUp } from "./actors.js";
import { camera, sizeOf, toScreen } from "./camera.js";

/** Below this scale, names would hide the map. Pixels for each metre. */
const MIN_SCALE_FOR_NAMES = 13;
const MAX_NAMES = 60;

/** @type {Map<string, HTMLElement>} */
let tags = new Map();

/**
 * Shows the names and speech of the figures. A tag that would cover an earlier one is left out.
 * @param {Figure[]} figures The most important first.
 * @param {Marks["speech"]} speech
 * @param {{ names: boolean, hovered: string | null }} options
 * @returns {void}
 */
export function placeTags(figures, speech, { names, hovered }) {
  const old = tags;
  const said = new Map(speech.map(({ name, text }) => [name, text]));
  /** @type {Rect[]} */
  const taken = [];
  tags = new Map();

  /** @type {(className: string, name: string, text: string, rect: Rect, isForced: boolean) => void} */
  const place = (className, name, text, rect, isForced) => {
    const [left, top, right, bottom] = rect;
    if (!isForced && taken.some((it) => it[0] < right && it[2] > left && it[1] < bottom && it[3] > top)) return;
    const key = `${className} ${name}`;
    const tag = old.get(key) ?? byId("tags", HTMLElement).appendChild(make("div", className));
    if (tag.textContent !== text) tag.textContent = text;
    tag.dataset.name = name;
    tag.style.translate = `${(left + right) / 2}px ${className === "bubble" ? bottom : top}px`;
    taken.push(rect);
    tags.set(key, tag);
  };

  /** @type {(figure: Figure) => boolean} */
  const isSingledOut = ({ name }) => name === state.selected || name === hovered;
  for (const figure of figures.filter(({ name, kind }) => name === state.selected || kind === "player")) {
    const [x, y] = toScreen(figure.at);
    const size = sizeOf(figure);
    taken.push([x - size, y - size, x + size, y + size]);
  }
  const ranked = [...figures.filter(isSingledOut), ...figures.filter((figure) => !isSingledOut(figure))];
  for (const figure of ranked) {
    const [x, y] = toScreen(figure.at);
    const text = said.get(figure.name);
    if (!text) continue;
    const half = Math.min(110, text.length * 3.4 + 10);
    const bottom = y - sizeOf(figure) * 1.5 - 10;
    place(
      "bubble",
      figure.name,
      text,
      [x - half, bottom - 8 - 17 * Math.ceil(text.length / 32), x + half, bottom],
      isSingledOut(figure),
    );
  }
  for (const figure of ranked) {
    const pose = hasHandsUp(figure) ? "hands up" : figure.mind?.reflex;
    const isWanted =
      camera.scale >= MIN_SCALE_FOR_NAMES && tags.size < MAX_NAMES && (pose || (names && figure.kind !== "prop"));
    if (!isSingledOut(figure) && !isWanted) continue;
    const [x, y] = toScreen(figure.at);
    const text = pose ? `${figure.name} · ${pose}` : figure.name;
    const half = text.length * 3;
    const top = y + sizeOf(figure) * 1.5 + (figure.name === state.selected ? 10 : 3);
    const isForced = Boolean(pose) || isSingledOut(figure);
    place(
      isForced ? "tag strong" : "tag",
      figure.name,
      text,
      [x - half, top, x + half, top + 13],
      isSingledOut(figure),
    );
  }
  for (const [key, tag] of old) if (!tags.has(key)) tag.remove();
}
