// The panel that searches the content and the conversations that are loaded.

import { ask } from "../api.js";
import { field, make, setOptions, show } from "../dom.js";
import { state } from "../state.js";
import { factor } from "./scores.js";

/** Results are shown unfolded when there are no more than this. */
const MAX_UNFOLDED = 3;

/** @returns {Panel} */
export function contentPanel() {
  const words = field("search", "Search names and text");
  const list = make("div", "shelf");
  const filters = make("div", "filters", words);
  /** @type {Map<string, HTMLSelectElement>} */
  const lists = new Map();
  let asked = "";
  let askedAt = 0;

  /** @type {() => Promise<void>} */
  const refresh = async () => {
    const chosen = [...lists].filter(([, it]) => it.value).map(([category, it]) => [category, it.value]);
    const search = JSON.stringify({ words: words.value, tags: Object.fromEntries(chosen) });
    // Only a reload, or going back past one, changes the answer.
    if (search === asked && performance.now() < askedAt + 2000) return;
    asked = search;
    askedAt = performance.now();
    const { exhibits, total, categories } = await ask("content", { ...JSON.parse(search), at: state.at });
    for (const [category, tags] of Object.entries(categories)) {
      const select = lists.get(category) ?? filters.appendChild(Object.assign(make("select"), { ariaLabel: category }));
      lists.set(category, select);
      setOptions(
        select,
        ["", ...tags].map((tag) => [tag, tag || `Any ${category}`]),
      );
    }
    const count = exhibits.length < total ? `The first ${exhibits.length} of ${total}` : `${total} found`;
    show(list, exhibits, () => [make("p", "quiet", count), ...exhibits.map((it) => item(it, total <= MAX_UNFOLDED))]);
  };
  return { name: "Content", root: make("div", "panel column", filters, list), wide: true, refresh };
}

/**
 * @param {ContentResults["exhibits"][number]} entry
 * @param {boolean} open
 * @returns {HTMLElement}
 */
function item({ section, name, text, tags, curves }, open) {
  const labels = [section, ...tags.filter(([category]) => category !== "file").map((tag) => tag.join(": "))];
  const summary = make("summary", "", name, make("small", "", labels.join(" · ")));
  const plots = make(
    "div",
    "factors",
    ...curves.map((it) => factor(it.input, it.of.split("/").at(-1) ?? "", it, null)),
  );
  return Object.assign(make("details", "", summary, make("pre", "", text || "(nothing is set)"), plots), { open });
}
