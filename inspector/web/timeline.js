// The controls for pause, step, speed, scrubbing and rewinding. In the present they act on the stage, and in the past on what
// is shown.

import { ask } from "./api.js";
import { byId, isTyping, prepareCanvas, setOptions } from "./dom.js";
import { MARKS } from "./map/palette.js";
import { formatTime, state } from "./state.js";

const FRAME = 1 / 60;
const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8];

/** Whether the past is being played. */
let isPlaying = false;
let isLive = false;

/**
 * Shows a time. A live stage is paused meanwhile.
 * @param {number} time
 * @returns {void}
 */
export function jumpTo(time) {
  if (isLive && state.at === null) ask("clock", { paused: true });
  state.at = time;
  isPlaying = false;
}

/**
 * @param {Hello} hello
 * @param {boolean} isRestored Whether the page was reloaded at a time, which it then stays at.
 * @returns {(view: MapView) => void} A function to call with each new view.
 */
export function startTimeline(hello, isRestored) {
  const pause = byId("pause", HTMLButtonElement);
  const live = byId("live", HTMLButtonElement);
  const rewind = byId("rewind", HTMLButtonElement);
  const scrub = byId("scrub", HTMLInputElement);
  const speed = byId("speed", HTMLSelectElement);
  let range = hello.range;
  let last = performance.now();
  isLive = hello.live;
  isPlaying = !hello.live && !isRestored;
  live.hidden = !hello.live;
  setOptions(
    speed,
    SPEEDS.map((it) => [String(it), `${it}×`]),
  );
  speed.value = "1";

  /** @type {() => void} */
  const toggle = () => {
    if (state.at === null) ask("clock", { paused: !state.view?.clock?.paused });
    else if (!isLive && state.at >= range[1]) [state.at, isPlaying] = [range[0], true];
    else isPlaying = !isPlaying;
  };
  /** @type {(frames: number) => void} */
  const step = (frames) => {
    if (state.at === null && frames > 0) ask("clock", { step: true });
    else jumpTo(Math.min(range[1], Math.max(range[0], (state.at ?? range[1]) + frames * FRAME)));
    if (isLive && state.at !== null && state.at > range[1] - FRAME / 2) state.at = null;
  };
  /** @type {() => void} */
  const goLive = () => {
    state.at = null;
    ask("clock", { paused: false });
  };

  pause.addEventListener("click", toggle);
  live.addEventListener("click", goLive);
  rewind.addEventListener("click", async () => {
    await ask("rewind", { at: state.at });
    state.at = null;
    isPlaying = false;
  });
  byId("step", HTMLButtonElement).addEventListener("click", () => step(1));
  scrub.addEventListener("input", () => jumpTo(range[0] + scrub.valueAsNumber * (range[1] - range[0])));
  // The slider gives up the focus, or the arrow keys would go on scrubbing when they are meant for the game.
  scrub.addEventListener("pointerup", () => scrub.blur());
  speed.addEventListener("change", () => {
    if (isLive) ask("clock", { speed: Number(speed.value) });
    speed.blur();
  });
  addEventListener("keydown", (event) => {
    if (isTyping(event)) return;
    if (event.code === "KeyP" && !event.repeat) toggle();
    if (event.code === "Period" || event.code === "Comma") step(event.code === "Period" ? 1 : -1);
  });

  return (view) => {
    const elapsed = Math.min(0.25, (performance.now() - last) / 1000);
    range = view.range;
    last = performance.now();
    if (state.at !== null && isPlaying) {
      state.at = Math.min(range[1], Math.max(range[0], state.at) + elapsed * Number(speed.value));
      isPlaying = state.at < range[1];
      if (!isPlaying && isLive) goLive();
    }
    if (view.clock && speed !== document.activeElement) {
      speed.value = String(SPEEDS.find((it) => Math.abs(it - (view.clock?.speed ?? 1)) < 0.01) ?? 1);
    }
    const isRunning = state.at === null ? !view.clock?.paused : isPlaying;
    const label = isRunning ? "Pause" : "Play";
    if (pause.textContent !== label) pause.textContent = label;
    live.classList.toggle("on", state.at === null && isRunning);
    rewind.hidden = state.at === null || !view.rewind;
    rewind.disabled = (state.at ?? 0) < (view.rewind?.earliest ?? 0);
    document.body.classList.toggle("past", isLive && state.at !== null);
    scrub.valueAsNumber = state.at === null ? 1 : (state.at - range[0]) / (range[1] - range[0] || 1);
    byId("time", HTMLOutputElement).value = `${formatTime(view.time)} · frame ${view.frame}`;
    drawMarks(range);
  };
}

/**
 * @param {[number, number]} range
 * @returns {void}
 */
function drawMarks([start, end]) {
  const canvas = byId("marks", HTMLCanvasElement);
  const ctx = prepareCanvas(canvas);
  const width = canvas.clientWidth;
  const height = canvas.clientHeight;
  /** @type {(time: number) => number} */
  const across = (time) => ((time - start) / (end - start || 1)) * width;
  const intensity = state.overview?.intensity ?? [];
  ctx.beginPath();
  for (const [time, level] of intensity) ctx.lineTo(across(time), height * (1 - level));
  ctx.strokeStyle = "#ffb45488";
  ctx.stroke();
  for (const [time, kind] of state.overview?.marks ?? []) {
    ctx.fillStyle = MARKS[kind] ?? "#ff6b6b";
    ctx.fillRect(across(time) - 1, kind === "reflex" ? 4 : height / 2, 2, height / 2 - 4);
  }
}
