// Runs one check in WebAssembly, on the files in the current folder, as `check-platform` does. The first argument is the script that
// wasm-bindgen has made.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [script = "", command, ...names] = process.argv.slice(2);
const wasm = await import(pathToFileURL(script).href);
wasm.initSync({ module: readFileSync(script.replace(/\.js$/, "_bg.wasm")) });

/** @type {(hash: bigint) => string} */
const hex = (hash) => hash.toString(16).padStart(16, "0");

if (command === "replay") {
  const { hash, save } = new wasm.Checks(readFileSync("level.glb")).replay(readFileSync("game.rec"));
  writeFileSync(`${names[0]}.sav`, save);
  console.log(`hash ${names[0]} ${hex(hash)}`);
} else if (command === "load") {
  const checks = new wasm.Checks(readFileSync("level.glb"));
  for (const save of names) console.log(hex(checks.go_on(readFileSync(save))));
} else if (command === "scenarios") {
  console.log(wasm.scenario_hashes());
} else {
  assert.equal(command, "bevy");
  const x = wasm.walk_in_bevy();
  assert.ok(Math.abs(x - 5) < 0.3, `the walker has come to ${x}`);
}
