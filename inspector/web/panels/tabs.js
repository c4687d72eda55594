// The tabs at the side of the page. Only the panel that shows asks the server for anything.

import { poll } from "../api.js";
import { button, byId } from "../dom.js";
import { uiEvents } from "../state.js";
import { closeCauses } from "./causes.js";
import { consolePanel } from "./console.js";
import { contentPanel } from "./content.js";
import { directorPanel } from "./director.js";
import { llmPanel } from "./llm.js";
import { messagesPanel } from "./messages.js";
import { npcPanel } from "./npc.js";

/**
 * @param {Hello} hello
 * @returns {void}
 */
export function startTabs(hello) {
  const npc = npcPanel(hello);
  const panels = [
    npc,
    messagesPanel(),
    directorPanel(),
    llmPanel(),
    contentPanel(),
    ...(hello.live ? [consolePanel()] : []),
  ];
  let current = npc;

  /** @type {(panel: Panel) => void} */
  const open = (panel) => {
    current = panel;
    for (const [other, tab] of tabs) {
      other.root.hidden = other !== panel;
      tab.ariaSelected = String(other === panel);
    }
    byId("side", HTMLElement).classList.toggle("wide", Boolean(panel.wide));
    if (panel !== npc) panel.root.querySelector("form")?.querySelector("input")?.focus();
    closeCauses();
  };
  const tabs = new Map(panels.map((panel) => [panel, button("", () => open(panel), panel.name)]));
  for (const [panel, tab] of tabs) {
    tab.role = "tab";
    panel.root.role = "tabpanel";
    panel.root.ariaLabel = panel.name;
    byId("tabs", HTMLElement).append(tab);
    byId("panels", HTMLElement).append(panel.root);
  }
  open(npc);
  uiEvents.addEventListener("select", () => current.name === "Messages" || open(npc));
  poll(
    () => 150,
    async () => current.refresh?.(),
  );
}
