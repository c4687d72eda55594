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
    if (key === "Escape") send({ do: "leave" });
    words.value = "";
    words.blur();
  });

  return (screen) => {
    const { chat = null, near = null, notice = null } = screen?.talk ?? {};
    // The box stays while it is typed into, or the rest of the words would act as keys.
    const isTypedInto = document.activeElement === words;
    let text = notice ?? (near && !chat ? `Press E to talk to ${near}` : "");
    if (!chat && isTypedInto) text = "The talk is over. Press Esc.";
    if (screen?.hero.dead) text = "You are dead. Go back on the timeline, and press Rewind.";
    if (state.view?.clock?.paused) text = "Paused. Press P to play on.";
    if (state.at !== null) text = "This is the past. Rewind plays on from here, and Live from the present.";
    if (prompt.textContent !== text) prompt.textContent = text;
    prompt.hidden = !text;
    box.hidden = (!chat && !isTypedInto) || state.at !== null;
    if (!chat || !screen) return;
    const { purse, room, ale } = screen.hero;
    const [inPurse, forRoom, forAle] = [purse, room, ale].map((it) => `€${Number(it).toFixed(2)}`);
    show(byId("prices", HTMLElement), [purse, room, ale], () => [
      purse && `You have ${inPurse}. At the inn a room is ${forRoom}, and an ale ${forAle}.`,
    ]);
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
