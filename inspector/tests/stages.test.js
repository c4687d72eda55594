// The page on other stages, and on files.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { open, run, scratch, scrubTo, sees, shoot, tab, until, view } from "./page.js";

async function find(page, name) {
  await page.keyboard.press("/");
  await page.keyboard.type(`${name}\n`);
  await sees(page, ".head h2", name);
}

test("a trace that a crash cut off opens in the same page, with its purposes and its tree", async (t) => {
  const file = join(scratch(t), "town.jsonl");
  run("run", "town", "--frames", "1500", "--trace", file, "--json");
  writeFileSync(file, readFileSync(file).subarray(0, -5000));
  const page = await open(t, "trace", "view", file);
  await sees(page, "#title", "town.jsonl (cut off)");
  await scrubTo(page, 20);
  await find(page, "healer");
  await sees(page, "[aria-label=Purpose]", /event.*injury.*behaviour.*dress_the_wound/);
  await sees(page, "[aria-label=Tree] .running", "move_to gait=run");
  await sees(page, "[aria-label=Why]", "cry_of_pain");
  await shoot(page, "file");
  await page.locator("[aria-label=Mailbox] .event").first().click();
  await sees(page, "#causes", "Why that happened");
});

test("a recording opens too, with the director's intensity", async (t) => {
  const file = join(scratch(t), "horde.rec");
  run("run", "horde", "--frames", "5400", "--record", file, "--json");
  const page = await open(t, "trace", "view", file);
  await scrubTo(page, 50);
  await tab(page, "Director");
  await page.locator(".chart .peak").first().waitFor();
  assert.ok((await page.locator(".chart .level").getAttribute("points")).split(" ").length >= 89);
  await shoot(page, "director");
});

test("with 10,000 NPCs it sends only what is in view, and any of them can be found", async (t) => {
  const page = await open(t, "demo", "--npcs", "10000");
  await sees(page, "#overlay", "10,003 NPCs");
  assert.ok((await view(page)).figures.length < 100);
  await page.keyboard.press("0");
  await until(page, "dots", async () => (await view(page)).crowd.length > 4000);
  await find(page, "guard-1200");
  await sees(page, "[aria-label=Tree]", "reactive selector");
  assert.ok(JSON.stringify(await view(page)).length < 100_000);
  await page.keyboard.press("0");
  await until(page, "dots", async () => (await view(page)).crowd.length > 4000);
  const { frame } = await view(page);
  await until(page, "a second", async () => (await view(page)).frame > frame + 60);
  await shoot(page, "crowd");
});

test("names, lines and a model's words that hold markup or escapes show as text", async (t) => {
  const markup = "<img src=x onerror=alert(1)>";
  const model = createServer((_, response) => {
    response.end(`${JSON.stringify({ message: { content: `${markup}!` }, done: true, done_reason: "stop" })}\n`);
  });
  await new Promise((resolve) => model.listen(0, "127.0.0.1", resolve));
  t.after(() => model.close().closeAllConnections());
  const file = join(scratch(t), "odd.toml");
  const content = `
    personas.odd = { description = "${markup}", barks.hello = ["${markup}\\u001b[31m"] }
    archetypes.odd = { persona = "odd", brain = { tree = "${markup}" } }
    trees."${markup}" = { repeat = "forever", sequence = [{ action = "say", tag = "hello" }, { wait = 1 }] }
    [scenario]
    npcs = [{ archetype = "odd", name = "${markup}", at = [0, 0, 0] }]`;
  writeFileSync(file, content);
  const page = await open(t, "run", file, "--inspect", "--llm", `127.0.0.1:${model.address().port}`);
  await sees(page, ".bubble", `${markup}\\u{1b}[31m`);
  await find(page, markup);
  for (const part of [".tag", "[aria-label=Tree]", "[aria-label=Why]"]) await sees(page, part, markup);
  await tab(page, "Messages");
  await page.getByLabel("All events").check();
  await sees(page, ".lifelines", markup);
  await tab(page, "LLM");
  await sees(page, ".request", `${markup}!Rejected, because it holds markup`);
  await page.locator(".request summary").first().click();
  // A newer request, which is folded, may have come in above it.
  await sees(page, ".request[open] dd", `You are ${markup}`);
  await shoot(page, "llm");
  await tab(page, "Content");
  await sees(page, ".shelf", markup);
  await tab(page, "Console");
  await page.keyboard.type("ai_list_agents\n");
  await sees(page, ".log", markup);
  assert.equal(await page.locator("main img").count(), 0);
});
