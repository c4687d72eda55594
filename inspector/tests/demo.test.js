// The demo, played with real key and mouse events.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startOllama } from "./ollama.js";
import { open, scrubTo, sees, shoot, tab, until, view, where } from "./page.js";

async function pause(page) {
  await page.keyboard.press("p");
  await sees(page, "#prompt", "Paused");
}

/** Holds the keys that lead towards a place, which may move, until it is near. */
async function walkTo(page, place, near) {
  const held = new Set();
  const hold = async (wanted) => {
    for (const key of [...held].filter((key) => !wanted.includes(key)))
      held.delete(key) && (await page.keyboard.up(key));
    for (const key of wanted.filter((key) => !held.has(key))) held.add(key) && (await page.keyboard.down(key));
  };
  await until(page, "there", async () => {
    const [me, goal] = [await where(page, "player"), await place()];
    const [x, z] = [goal.x - me.x, goal.z - me.z];
    const isThere = Math.hypot(x, z) < near;
    await hold(isThere ? [] : [x > 0.3 && "d", x < -0.3 && "a", z > 0.3 && "s", z < -0.3 && "w"].filter(Boolean));
    return isThere;
  });
}

test("aim, see hands go up, click the NPC, read why, and scrub back", async (t) => {
  const page = await open(t, "demo");
  await sees(page, "#hints", "Aim at whoever");
  await until(page, "two seconds", async () => (await view(page)).time > 2);
  await shoot(page, "welcome");
  const calm = (await view(page)).time - 1;

  await page.mouse.move(...(await where(page, "pilgrim")).screen);
  await page.mouse.down({ button: "right" });
  await until(page, "hands up", async () => {
    await page.mouse.move(...(await where(page, "pilgrim")).screen);
    return page.locator(".tag", { hasText: "pilgrim · hands up" }).isVisible();
  });
  await pause(page);
  await page.mouse.up({ button: "right" });
  await page.mouse.click(...(await where(page, "pilgrim")).screen);
  await sees(page, ".head h2", "pilgrim");
  await sees(page, "[aria-label=Why] .chain", /player aims at pilgrim|pilgrim notices player/);
  await sees(page, "[aria-label=Tactics]", "comply");
  await sees(page, "[aria-label=Memories]", "was threatened by player");
  await shoot(page, "why");

  const { frame } = await view(page);
  await page.getByRole("button", { name: "Step" }).click();
  await sees(page, "#time", new RegExp(`frame ${frame + 1}$`));

  for (const [key, ahead] of [
    [",", 0],
    [".", 1],
    [".", 2],
  ]) {
    await page.keyboard.press(key);
    await sees(page, "#time", new RegExp(`frame ${frame + ahead}$`));
  }

  await scrubTo(page, calm);
  await sees(page, ".ladder .on", "brain");
  await sees(page, "[aria-label=Utility] .rival", "watch_the_stranger");
  await page.locator("[aria-label=Utility] .curve circle").first().waitFor();
  assert.equal(await page.locator(".tag", { hasText: "hands up" }).count(), 0);
  await shoot(page, "past");

  await page.getByRole("button", { name: "Live" }).click();
  await until(page, "on again", async () => (await view(page)).frame > frame + 60);
  await tab(page, "Messages");
  await page.getByLabel("Kind", { exact: true }).selectOption("serve");
  await page.getByLabel("Words").fill("run_home");
  await until(page, "filtered", async () => {
    const titles = await page.locator(".row").evaluateAll((rows) => rows.map((row) => row.title));
    return titles.length > 0 && titles.every((title) => title.endsWith("run_home"));
  });
  await page.locator(".row").last().click();
  await sees(page, "#causes", /notices player.*the event alarm begins.*is told to run_home/s);
  await shoot(page, "messages");
});

test("walk to the inn, finish a conversation, talk freely and switch language", async (t) => {
  const page = await open(t, "demo", "--npcs", "1");
  for (const [x, z] of [
    [11, -17.1],
    [15.5, -17.1],
    [16, -24.5],
  ])
    await walkTo(page, () => ({ x, z }), 0.7);
  await walkTo(page, () => ({ x: 18.5, z: -25.5 }), 0.7);
  await until(page, "a talk", async () => {
    if (await page.locator("#prompt", { hasText: "talk to innkeeper" }).isVisible()) await page.keyboard.press("e");
    return page.locator("#talk").isVisible();
  });
  await sees(page, "#said", "Welcome to the Crooked Lantern");
  await sees(page, "#choices", "Ask for a room");
  await shoot(page, "talk");

  await page.keyboard.press("t");
  await page.keyboard.type("<b>What</b> is a wasd?");
  await page.keyboard.press("Enter");
  await sees(page, "#said .mine", "<b>What</b> is a wasd?");
  await sees(page, "#said p", /^Marta(Drink first|I only pour)/);

  await page.keyboard.press("1");
  await sees(page, "#said", "3 rooms free, at €12.50");
  await page.getByRole("button", { name: "I'll take one." }).click();
  await sees(page, "#said", "That leaves you €7.50");
  await sees(page, "#choices", "Leave");
  await page.keyboard.press("l");
  await sees(page, "#choices", /[а-я]{4}/);
  await sees(page, "#said p", "У тебя осталось");
  await page.keyboard.press("t");
  await page.keyboard.press("Escape");
  await page.locator("#talk").waitFor({ state: "hidden" });
});

test("shout, sprint, drop a crate and pick it up, and use the console and the content browser", async (t) => {
  const page = await open(t, "demo");
  const hears = (radius) =>
    until(page, "a sound", async () => (await view(page)).marks.sounds.some((it) => it.radius === radius));
  await page.keyboard.press("q");
  await hears(22);
  await page.keyboard.down("Shift");
  await page.keyboard.down("KeyW");
  await hears(7);
  await page.keyboard.up("KeyW");
  await page.keyboard.up("Shift");

  await page.getByLabel("navmesh").check();
  await page.mouse.move(600, 380);
  await page.keyboard.press("c");
  await until(page, "a crate", async () => (await view(page)).obstacles.length === 1);
  await tab(page, "Console");
  await page.keyboard.type("nav_obstacles\n");
  await sees(page, ".log", "crate-1");
  await page.keyboard.press("Escape");
  await tab(page, "NPC");
  await shoot(page, "crate");
  await page.mouse.move(600, 380);
  await page.keyboard.press("c");
  await until(page, "no crate", async () => (await view(page)).obstacles.length === 0);

  await tab(page, "Content");
  await page.getByLabel("place", { exact: true }).selectOption("tavern");
  await sees(page, ".shelf", "1 found");
  await sees(page, ".shelf pre", "Welcome to the Crooked Lantern");
  await shoot(page, "content");
});

test("the manor has doors, lamps and beliefs, and a small window has room for them", async (t) => {
  const page = await open(t, "demo", "manor");
  await page.setViewportSize({ width: 800, height: 600 });
  await page.keyboard.press("x");
  await sees(page, "#hints", "crouching");
  await page.keyboard.press("q");
  await page.locator("#search").fill("doorman");
  await page.keyboard.press("Enter");
  await until(page, "a belief", async () => (await view(page)).beliefs?.length);
  const { doors, lights, ambient } = await view(page);
  assert.ok(doors.length > 0 && lights.length > 0 && ambient < 1);
  await shoot(page, "manor-small");
  const boxes = await page
    .locator("#stage .card:visible")
    .evaluateAll((cards) => cards.map((card) => card.getBoundingClientRect().toJSON()));
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  assert.ok(boxes.length > 1 && boxes.every((a, at) => !boxes.slice(at + 1).some((b) => meet(a, b))));
});

test("the player can't run through an NPC, and can click one while aiming", async (t) => {
  const page = await open(t, "demo", "--npcs", "1");
  await tab(page, "Console");
  for (const line of ["ai_order pilgrim { wait = 100 }", "ai_move pilgrim 2 0 -14"]) {
    await page.getByPlaceholder("Command").fill(line);
    await page.keyboard.press("Enter");
    await sees(page, ".log", line.includes("order") ? "gets the order" : "is put at");
  }
  await page.keyboard.press("Escape");
  await page.keyboard.down("d");
  const start = (await view(page)).time;
  await until(page, "two seconds on", async () => {
    const [me, other] = await view(page).then(({ figures }) =>
      ["player", "pilgrim"].map((name) => figures.find((it) => it.name === name).at),
    );
    assert.ok(Math.hypot(me[0] - other[0], me[2] - other[2]) > 0.5);
    return (await view(page)).time > start + 2;
  });
  await page.keyboard.up("d");
  assert.ok((await where(page, "player")).x > 1);

  await page.mouse.move(...(await where(page, "pilgrim")).screen);
  await page.mouse.down({ button: "right" });
  await page.mouse.down();
  await sees(page, ".head h2", "pilgrim");
});

test("the firefight and the colony can be played, and a carpenter shows its plan", async (t) => {
  const fight = await open(t, "demo", "firefight");
  await sees(fight, "#hints", "Shoot");
  await fight.keyboard.press("v");
  await until(fight, "a shot", async () => (await view(fight)).marks.sounds.length);
  const colony = await open(t, "demo", "colony");
  await colony.locator("#search").fill("carpenter");
  await colony.keyboard.press("Enter");
  await sees(colony, "section[aria-label=Plan]", "1. ");
  await shoot(colony, "colony");
});

const skip = !process.env.GREENROOM_OLLAMA && "it needs the variables that .ci/models prints";

test("a reply that a real model streams shows in the LLM panel", { skip }, async (t) => {
  const address = await startOllama(t);
  const page = await open(t, "demo", "--npcs", "1", "--llm", address, "--model", process.env.GREENROOM_MODEL);
  await tab(page, "LLM");
  await walkTo(page, () => where(page, "pilgrim"), 2.5);
  await page.keyboard.press("e");
  await page.locator("#talk").waitFor();
  // The filter rejects much of what so small a model writes, and a reply that comes late gives way to a canned one.
  const replies = page.locator("section[aria-label=Replies]");
  for (let tries = 0; tries < 30 && !(await replies.isVisible()); tries++) {
    await page.locator("#said .quiet").waitFor({ state: "hidden" });
    await page.keyboard.press("t");
    await page.keyboard.type("Where do you come from?");
    await page.keyboard.press("Enter");
    await page
      .locator("#said .quiet")
      .waitFor({ timeout: 2000 })
      .catch(() => {});
  }
  await sees(page, "section[aria-label=Replies]", "pilgrim");
  await sees(page, ".request", "reply for");
  await shoot(page, "llm-reply");
});
