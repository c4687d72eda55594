// Plays the page in Chromium, once `pkg` has been built. GREENROOM_CHROMIUM names the browser, if it isn't on the PATH.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".wasm": "application/wasm" };
const folder = fileURLToPath(new URL("..", import.meta.url));
const server = createServer((request, response) => {
  const file = join(folder, new URL(request.url, "http://localhost").pathname);
  response.setHeader("content-type", TYPES[extname(file)]).end(readFileSync(file));
}).listen(0, "127.0.0.1");
await once(server, "listening");
const onPath = process.env.PATH.split(delimiter).map((each) => join(each, "chromium"));
const browser = await chromium.launch({ executablePath: process.env.GREENROOM_CHROMIUM ?? onPath.find(existsSync) });
after(() => browser.close().then(() => server.close()));

async function open(context, scenario) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  const errors = [];
  page.setDefaultTimeout(120_000);
  page.on("console", (message) => ["error", "warning"].includes(message.type()) && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  context.after(() => page.close().then(() => assert.deepEqual(errors, [])));
  await page.goto(`http://127.0.0.1:${server.address().port}/index.html?scenario=${scenario}`);
  return page;
}

const shoot = (page, name) => page.screenshot({ path: join(folder, "../../target/screenshots", `${name}.png`) });

test("an aim raises a villager's hands", async (context) => {
  const page = await open(context, "village");
  await page.getByText("6 NPCs, 1 s").waitFor();
  const box = await page.locator("canvas").boundingBox();
  const raised = page.getByRole("log").getByText("plays RaiseHands").first();
  assert.equal(await raised.count(), 0);

  // The visitor stands in the middle, and sweeps the aim round until it meets someone.
  await page.mouse.move(box.x + box.width / 2, box.y + 100);
  await page.mouse.down();
  for (let angle = 0; angle < 60 && !(await raised.count()); angle += 0.05) {
    await page.mouse.move(
      box.x + box.width / 2 + 200 * Math.sin(angle),
      box.y + box.height / 2 - 200 * Math.cos(angle),
    );
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
  await shoot(page, "web-aim");
  assert.ok(await raised.count());
});

test("each scenario on the menu plays while the visitor walks", async (context) => {
  const page = await open(context, "guard");
  await page.getByText("NPCs").waitFor();
  const names = await page.locator("option").allTextContents();
  assert.equal(names.length, 11);
  for (const name of names) {
    await Promise.all([page.waitForURL(`**=${name}`), page.locator("select").selectOption(name)]);
    await page.keyboard.down("d");
    await page.getByText(/NPCs, ([2-9]|\d\d) s/).waitFor();
    await page.keyboard.up("d");
    await shoot(page, `web-${name}`);
  }
});

test("a scenario that doesn't exist is named", async (context) => {
  const page = await open(context, "vilage");
  assert.match(await page.getByText("vilage").textContent(), /did you mean `village`/);
});
