// Why not, breakpoints, rewinding and changing a live stage, from the page.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { open, run, scratch, scrubTo, sees, shoot, tab, until, view, where } from "./page.js";

async function find(page, name) {
  await page.locator("#search").fill(name);
  await page.keyboard.press("Enter");
  await sees(page, ".head h2", name);
}

async function submit(page, hint, words) {
  await page.getByPlaceholder(hint).fill(words);
  await page.keyboard.press("Enter");
}

const ACTIVITY = "An action, a tree or a kind of record";
const QUESTION = "An action, a branch, a goal, a line or a target";

test("break on an act, rewind, edit the tree, play on, and see the other outcome", async (t) => {
  const folder = join(scratch(t), "game");
  run("new", folder);
  const file = join(folder, "scenario.toml");
  const page = await open(t, "run", folder, "--inspect", "--watch", "--frames", "60");
  await sees(page, "#time", "frame 60");
  await find(page, "watchman");
  await submit(page, QUESTION, "investigate");
  await sees(page, ".answer", "`noise` doesn't hold");

  await submit(page, ACTIVITY, "investigate");
  await sees(page, "code", "investigate");
  await page.locator("#pause").click();
  await sees(page, "#notices", "Paused at a breakpoint: watchman");
  await sees(page, ".chain", "sound");
  await shoot(page, "breakpoint");
  const hit = (await view(page)).frame;

  await scrubTo(page, 3);
  const past = (await view(page)).frame;
  await page.getByRole("button", { name: "Rewind" }).click();
  await until(page, "rewound", async () => (await view(page)).range[1] < 3.5);
  assert.equal((await view(page)).frame, past);

  const text = readFileSync(file, "utf8");
  writeFileSync(file, text.replace('action = "investigate"', 'action = "investigat"'));
  await sees(page, "#notices", /refused.*investigat/s);
  writeFileSync(file, text.replace('action = "investigate"', 'action = "flee", from = "noise"'));
  await sees(page, "#notices", "takes effect with the next frame");

  await submit(page, ACTIVITY, "flee");
  await page.locator("#pause").click();
  await sees(page, "#notices", /breakpoint: watchman.*flee/);
  assert.ok(Math.abs((await view(page)).frame - hit) < 15);
  await shoot(page, "other-outcome");
});

test("give an order, move an NPC, and keep the time and the selection over a reload", async (t) => {
  const page = await open(t, "run", "guard", "--inspect");
  await find(page, "guard");
  await submit(page, "An action or a node, or cancel", "{ wait = 100 }");
  await sees(page, ".doing", "on the game's order");
  await page.locator(".tree li").first().click();
  await sees(page, ".answer", "Why not");
  await submit(page, QUESTION, "patrol");
  await sees(page, ".answer", "order");

  const before = await where(page, "guard");
  await page.getByRole("button", { name: "Move" }).last().click();
  await page.mouse.click(before.screen[0], before.screen[1] - 60);
  await until(page, "moved", async () => (await where(page, "guard")).z < before.z - 2);
  await submit(page, "A fact and its value", "health 0.5");
  await sees(page, "section[aria-label=Facts]", "0.5");
  await tab(page, "Console");
  await submit(page, "Command", "why guard");
  await sees(page, ".log", "gives guard the order");

  await scrubTo(page, 0.5);
  const { frame } = await view(page);
  await page.keyboard.press(".");
  await sees(page, "#time", new RegExp(`frame ${frame + 1}$`));
  await until(
    page,
    "in the address",
    async () => Number(new URLSearchParams(page.url().split("#")[1]).get("at")) * 60 >= frame + 0.99,
  );
  await page.reload();
  await sees(page, "#time", new RegExp(`frame ${frame + 1}$`));
  await sees(page, ".head h2", "guard");
});
