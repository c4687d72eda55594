// Starts the program and a browser. GREENROOM_BIN and GREENROOM_CHROMIUM name them, if they aren't where they usually are.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const target = fileURLToPath(new URL("../../target", import.meta.url));
const program = process.env.GREENROOM_BIN ?? join(target, "debug", "greenroom");
const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
const executablePath = process.env.GREENROOM_CHROMIUM ?? onPath.find(existsSync);

export const run = (...args) => execFileSync(program, args, { stdio: "pipe" });

export function scratch(test) {
  const folder = mkdtempSync(join(tmpdir(), "greenroom-"));
  test.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Opens the page at a laptop's size, and fails the test if it reports any error. */
export async function open(test, ...args) {
  assert.ok(executablePath, "there is no chromium on the PATH, and GREENROOM_CHROMIUM isn't set");
  const child = spawn(program, [...args, "--no-open"]);
  const browser = await chromium.launch({ executablePath });
  const errors = [];
  test.after(async () => {
    await browser.close();
    child.kill();
    assert.deepEqual(errors, []);
  });
  let printed = "";
  const url = await new Promise((resolve, reject) => {
    const read = (chunk) => {
      printed += chunk;
      const found = printed.match(/(http:\S+)\n/);
      if (found) resolve(found[1]);
    };
    child.stdout.on("data", read);
    child.stderr.on("data", read);
    if (child.exitCode !== null) reject(new Error("the program has ended"));
    child.on("exit", () => reject(new Error(printed)));
  });
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  page.setDefaultTimeout(60_000);
  page.on("console", (message) => ["error", "warning"].includes(message.type()) && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  await page.goto(url);
  await page.getByText("frames/s").waitFor();
  return page;
}

export const shoot = (page, name) => page.screenshot({ path: join(target, "screenshots", `${name}.png`) });

export const sees = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();

export const tab = (page, name) => page.getByRole("tab", { name }).click();

/** Where a body is: in the world, and on the page. */
export const where = (page, name) =>
  page.evaluate(async (name) => {
    const [{ state }, { toScreen }] = await Promise.all([import("./state.js"), import("./map/camera.js")]);
    const at = state.view.figures.find((figure) => figure.name === name)?.at;
    const [[x, y], box] = [toScreen(at ?? [0, 0, 0]), document.getElementById("map").getBoundingClientRect()];
    return at && { x: at[0], z: at[2], screen: [x + box.left, y + box.top] };
  }, name);

export const view = (page) => page.evaluate(async () => (await import("./state.js")).state.view);

export async function until(page, what, holds) {
  for (
    const deadline = Date.now() + 60_000;
    !(await holds());
    await page.evaluate(() => new Promise(requestAnimationFrame))
  ) {
    assert.ok(Date.now() < deadline, `never ${what}`);
  }
}

/** Clicks the timeline at a time. */
export async function scrubTo(page, time) {
  const [{ range }, box] = [await view(page), await page.locator("#scrub").boundingBox()];
  await page.mouse.click(
    box.x + 3 + ((box.width - 6) * (time - range[0])) / (range[1] - range[0]),
    box.y + box.height / 2,
  );
  await until(page, `at ${time}`, async () => Math.abs((await view(page)).time - time) < 0.1 + range[1] / 200);
}
