import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";

// Port 0 will not do: once released, such a port can be handed to a sandbox before the app has bound it.
// So each worker walks its own block, below the range that the system hands out.
const BLOCK_SIZE = 1000;
const worker = Number(process.env.VITEST_POOL_ID ?? process.env.TEST_PARALLEL_INDEX ?? 0);
const blockStart = 12_000 + worker * BLOCK_SIZE;
let next = randomInt(BLOCK_SIZE);

export async function freePort() {
  for (let tries = 0; tries < BLOCK_SIZE; tries++) {
    const port = blockStart + (next++ % BLOCK_SIZE);
    const server = createServer().listen(port, "127.0.0.1");
    try {
      await once(server, "listening");
    } catch {
      continue;
    }
    await once(server.close(), "close");
    return port;
  }
  throw new Error(`No free port among the ${BLOCK_SIZE} from ${blockStart}.`);
}
