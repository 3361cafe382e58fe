import { spawn } from "node:child_process";
import { once } from "node:events";

/** The built product in a process of its own. */
export async function spawnServer(env, checkout?: string) {
  const child = spawn(process.execPath, ["bin/dearly.js", "local"], {
    cwd: checkout,
    env: { ...process.env, NODE_ENV: "production", ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  let output = "";
  const exited = once(child, "exit");
  await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (chunk) => {
        output += chunk;
        if (output.includes("is ready at")) resolve();
      });
    }
    exited.then(() => reject(new Error(`The server stopped:\n${output}`)));
  });
  return {
    pid: child.pid,
    output: () => output,
    async kill(signal = "SIGKILL") {
      child.kill(signal);
      await exited;
    },
  };
}
