// Starts a real Ollama on a free port of this machine.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout } from "node:timers/promises";
import { scratch } from "./page.js";

/** Returns the server's address. It is stopped when the test ends. */
export async function startOllama(test) {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const address = `127.0.0.1:${listener.address().port}`;
  await once(listener.close(), "close");

  // Without OLLAMA_NO_CLOUD the server calls out.
  const settings = { HOME: scratch(test), OLLAMA_HOST: address, OLLAMA_NO_CLOUD: "1", OLLAMA_CONTEXT_LENGTH: "1024" };
  const server = spawn(process.env.GREENROOM_OLLAMA, ["serve"], {
    env: { ...process.env, ...settings },
    stdio: "ignore",
  });
  test.after(() => server.kill());
  for (let tries = 0; tries < 600; tries++) {
    if (await fetch(`http://${address}/api/version`).catch(() => null)) return address;
    await setTimeout(100);
  }
  throw new Error("Ollama didn't start");
}
