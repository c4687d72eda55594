// The panel for the LLM worker: its queue, its prompts, and what became of each answer.

import { ask } from "../api.js";
import { field, make, show, terms } from "../dom.js";
import { formatTime, state } from "../state.js";
import { events } from "./causes.js";
import { searchProgress } from "./searching.js";

/**
 * The requests whose prompts are unfolded.
 * @type {Set<string>}
 */
const unfolded = new Set();

/** @returns {Panel} */
export function llmPanel() {
  const summary = make("section");
  const list = make("div");
  const only = field("checkbox", "Rejected only");
  const history = make("section", "", make("h3", "", "Requests", make("label", "chip", only, only.placeholder)), list);
  const replies = make("section");
  replies.ariaLabel = "Replies";
  /** @type {() => Promise<void>} */
  const refresh = async () => {
    const { status, requests, spoken, searching } = await ask("llm", { at: state.at, rejected: only.checked });
    const progress = searchProgress(searching);
    history.hidden = !requests.length && !only.checked;
    replies.hidden = !spoken.length;
    show(summary, [status, searching], () => (status || !progress ? describe(status) : [progress]));
    show(replies, spoken, () => [make("h3", "", "Replies, sentence by sentence"), ...events(spoken)]);
    show(list, [requests, searching], () => [...requests.map(item), status && progress]);
  };
  return { name: "LLM", root: make("div", "panel", summary, replies, history), refresh };
}

/**
 * @param {LlmView["status"]} status
 * @returns {Child[]}
 */
function describe(status) {
  if (!status) {
    const hint = make("p", "quiet", "To have one write the lines: greenroom demo --llm localhost");
    return [make("div", "welcome", make("h2", "", "No model"), make("p", "", "Every line is canned."), hint)];
  }
  const { model, health, trouble, queue, waiting, latency_ms, tokens_per_second, accepted, rejected } = status;
  /** @type {[string, string][]} */
  const rows = [
    ["answers", `${(latency_ms / 1000).toFixed(1)} s each, at ${tokens_per_second.toFixed(0)} tokens a second`],
    ["lines", `${accepted} accepted, ${rejected} rejected`],
    ["queue", `${queue} waiting`],
  ];
  return [
    make("h2", "", model, make("small", "", health)),
    trouble && make("p", "bad", trouble),
    make("dl", "", ...terms(rows)),
    make("ol", "queue", ...waiting.map((job) => make("li", "", job))),
  ];
}

/**
 * @param {LlmView["requests"][number]} record
 * @returns {HTMLElement}
 */
function item({ id, time, request: { purpose, about, prompt, answer, rejected, error, latency_ms } }) {
  const fate = error ?? (rejected && `Rejected, because ${rejected}`);
  const head = make("small", "", `${formatTime(time)} · ${purpose} for ${about} · ${Math.round(latency_ms)} ms`);
  const summary = make("summary", "", head, answer && make("q", "", answer), fate && make("small", "bad", fate));
  const details = make("details", "request", summary, make("dl", "", ...terms(prompt)));
  details.open = unfolded.has(id);
  details.addEventListener("toggle", () => (details.open ? unfolded.add(id) : unfolded.delete(id)));
  return details;
}
