// The content and the conversations that are loaded.

import { ask } from "../api.js";
import { field, make, offer, show } from "../dom.js";
import { state } from "../state.js";
import { factor } from "./scores.js";

/** With no more results than this, they are unfolded. */
const FEW = 3;

/** @returns {Panel} */
export function contentPanel() {
  const [words, list] = [field("search", "Search names and text"), make("div", "shelf")];
  const filters = make("div", "filters", words);
  /** @type {Map<string, HTMLSelectElement>} */
  const lists = new Map();
  let [asked, askedAt] = ["", 0];

  /** @type {() => Promise<void>} */
  const refresh = async () => {
    const chosen = [...lists].filter(([, it]) => it.value).map(([category, it]) => [category, it.value]);
    const search = JSON.stringify({ words: words.value, tags: Object.fromEntries(chosen) });
    // Only a reload, or going back past one, changes the answer.
    if (search === asked && performance.now() < askedAt + 2000) return;
    [asked, askedAt] = [search, performance.now()];
    const { exhibits, total, categories } = await ask("content", { ...JSON.parse(search), at: state.at });
    for (const [category, tags] of Object.entries(categories)) {
      const select = lists.get(category) ?? filters.appendChild(Object.assign(make("select"), { ariaLabel: category }));
      lists.set(category, select);
      offer(
        select,
        ["", ...tags].map((tag) => [tag, tag || `Any ${category}`]),
      );
    }
    const count = exhibits.length < total ? `The first ${exhibits.length} of ${total}` : `${total} found`;
    show(list, exhibits, () => [make("p", "quiet", count), ...exhibits.map((it) => item(it, total <= FEW))]);
  };
  return { name: "Content", root: make("div", "panel column", filters, list), wide: true, refresh };
}

/**
 * @param {Shelf["exhibits"][number]} exhibit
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
