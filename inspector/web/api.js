// Requests to the inspector's server.

const token = new URLSearchParams(location.search).get("token") ?? "";

/**
 * Posts a request to `/api/{page}`, and returns the server's answer.
 * @template {keyof Answers} Page
 * @param {Page} page
 * @param {object | string} [request]
 * @returns {Promise<Answers[Page]>}
 */
export async function ask(page, request = {}) {
  const body = typeof request === "string" ? request : JSON.stringify(request);
  const response = await fetch(`api/${page}`, { method: "POST", headers: { "x-greenroom-token": token }, body });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/**
 * Does `work` again and again, and never two at once, so that a slow server is asked less often.
 * @param {() => number} period Returns the least time between two runs, in milliseconds.
 * @param {() => Promise<void>} work
 * @returns {Promise<never>} A promise that settles only if `work` fails.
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
