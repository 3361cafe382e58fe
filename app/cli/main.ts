import { UsageError } from "./arguments";

type Run = (args: string[]) => Promise<void>;

// Each command loads only its own code, so that help and the small ones start at once.
const COMMANDS: [usage: string, about: string, load: () => Promise<Run>][] = [
  [
    "local",
    "Run on this machine, with embedded models and sandbox providers",
    async () => (await import("./commands/local")).local,
  ],
  ["serve", "Run in production", async () => (await import("./commands/serve")).serve],
  [
    "doctor [--serve]",
    "Check the settings, storage, models and providers",
    async () => (await import("./commands/doctor")).doctor,
  ],
  [
    "fetch-models [NAME...]",
    "Download embedded models ahead of time",
    async () => (await import("./commands/fetch-models")).fetchNamedModels,
  ],
  [
    "backup FILE [--force]",
    "Save the database, media and keys, while the server runs",
    async () => (await import("./commands/backup")).backup,
  ],
  [
    "restore FILE [--force] [--check] [--keys]",
    "Verify a backup and put it in place, or only its lost keys",
    async () => (await import("./commands/backup")).restore,
  ],
  [
    "seal",
    "Under LiteFS, start sealing without waiting",
    async () => (await import("./commands/sealing")).seal,
  ],
  [
    "wipe",
    "Rewrite the database file, so that nothing deleted stays in it",
    async () => (await import("./commands/sealing")).wipe,
  ],
  [
    "create-products [stripe|paypal]",
    "Create the plans at the payment providers",
    async () => (await import("./commands/create-products")).createProducts,
  ],
  [
    "report [DAYS]",
    "Subscribers, conversion, revenue and estimated spend",
    async () => (await import("./commands/report")).report,
  ],
  [
    "account WHO",
    "Look up an account by email, phone or payment reference",
    async () => (await import("./commands/support")).account,
  ],
  [
    "grant WHO DAYS [PLAN]",
    "Add free days after the paid ones",
    async () => (await import("./commands/support")).grant,
  ],
  [
    "cancel-renewal WHO",
    "Stop a subscription from renewing",
    async () => (await import("./commands/support")).cancelRenewal,
  ],
  [
    "reset-link WHO",
    "Print a link that sets a new password",
    async () => (await import("./commands/support")).resetLink,
  ],
  ["suspend WHO", "Lock the chat and stop renewal", async () => (await import("./commands/support")).suspend],
  [
    "unlock WHO",
    "Lift a suspension or an under-18 lock",
    async () => (await import("./commands/support")).unlock,
  ],
  [
    "export WHO FILE",
    "Save everything stored about an account as a ZIP",
    async () => (await import("./commands/support")).exportAccount,
  ],
  [
    "erase WHO --yes",
    "Delete an account for good, and stop renewal",
    async () => (await import("./commands/support")).eraseAccount,
  ],
  [
    "operator WHO [--revoke]",
    "Let an account into the console at /admin, or shut it out",
    async () => (await import("./commands/operator")).operator,
  ],
  [
    "memory-eval FILE [--words-only]",
    "Score recall on a file of conversations and questions",
    async () => (await import("./commands/memory-eval")).memoryEval,
  ],
  [
    "companion-eval FILE",
    "Put a file's questions to the chat model, through the real reply path",
    async () => (await import("./commands/companion-eval")).companionEval,
  ],
];

const help = [
  "Usage: dearly COMMAND\n",
  ...COMMANDS.map(([usage, about]) => `  ${usage.padEnd(43)}${about}`),
].join("\n");

async function run([name = "help", ...args]: string[]): Promise<void> {
  if (["help", "--help", "-h"].includes(name)) return console.log(help);
  const command = COMMANDS.find(([usage]) => usage.split(" ")[0] === name);
  if (!command) throw new Error(`There is no command "${name}".\n\n${help}`);
  const [usage, about, load] = command;
  if (args.includes("--help")) return console.log(`Usage: dearly ${usage}\n${about}.`);
  try {
    await (await load())(args);
  } catch (error) {
    throw error instanceof UsageError ? new Error(`${error.message}\nUsage: dearly ${usage}`) : error;
  }
}

await run(process.argv.slice(2)).catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
// What is written to a pipe may still be on its way.
await Promise.all(
  [process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write("", done))),
);
process.exit();
