// The demo's conversation box.

import { button, byId, isTyping, make, show } from "../dom.js";
import { state } from "../state.js";

/**
 * @param {(input: object) => void} send
 * @returns {(screen: GameScreen | null) => void} A function to call with each new view.
 */
export function startTalk(send) {
  const box = byId("talk", HTMLElement);
  const words = byId("words", HTMLInputElement);
  const prompt = byId("prompt", HTMLElement);
  /** @type {(index: number) => void} */
  const choose = (index) => send({ do: "choose", index });

  addEventListener("keydown", (event) => {
    if (box.hidden || isTyping(event) || event.repeat) return;
    if (/^(Digit|Numpad)[1-9]$/.test(event.code)) choose(Number(event.code.at(-1)) - 1);
    if (event.code !== "KeyT") return;
    event.preventDefault();
    words.focus();
  });
  words.addEventListener("keydown", ({ key, isComposing }) => {
    if (isComposing || (key !== "Enter" && key !== "Escape")) return;
    if (key === "Enter" && words.value.trim()) send({ do: "say", words: words.value });
    words.value = "";
    words.blur();
  });

  return (screen) => {
    const { chat = null, near = null, notice = null } = screen?.talk ?? {};
    const isStopped = state.at !== null || state.view?.clock?.paused;
    const offered = notice ?? (near && !chat ? `Press E to talk to ${near}` : "");
    const text =
      state.at !== null
        ? "This is the past. Press Live to play on."
        : isStopped
          ? "Paused. Press P to play on."
          : offered;
    if (prompt.textContent !== text) prompt.textContent = text;
    prompt.hidden = !text;
    box.hidden = !chat || state.at !== null;
    if (!chat) return;
    show(byId("said", HTMLElement), [chat.said, chat.waiting], () => [
      ...chat.said.map(({ who, text, mine, generated }) =>
        make("p", mine ? "mine" : "", make("b", "", who), text, generated && make("small", "", "generated")),
      ),
      chat.waiting && make("p", "quiet", "…"),
    ]);
    show(byId("choices", HTMLElement), chat.choices, (choices) =>
      choices.map((choice, at) => button("", () => choose(at), make("kbd", "", String(at + 1)), choice)),
    );
  };
}
