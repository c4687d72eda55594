// Asking the server.

const token = new URLSearchParams(location.search).get("token") ?? "";

/**
 * @template {keyof Answers} Page
 * @param {Page} page
 * @param {object | string} [question]
 * @returns {Promise<Answers[Page]>}
 */
export async function ask(page, question = {}) {
  const body = typeof question === "string" ? question : JSON.stringify(question);
  const response = await fetch(`api/${page}`, { method: "POST", headers: { "x-greenroom-token": token }, body });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/**
 * Does `work` again and again, and never two at once, so that a slow server is asked less often.
 * @param {() => number} period In milliseconds.
 * @param {() => Promise<void>} work
 * @returns {Promise<never>} It ends only by failing.
 */
export async function poll(period, work) {
  for (;;) {
    const due = performance.now() + period();
    await work();
    // A hidden tab gets no frames, and so asks for nothing.
    do await new Promise(requestAnimationFrame);
    while (performance.now() < due);
  }
}
