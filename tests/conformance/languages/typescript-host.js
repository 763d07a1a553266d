// Runs compiled programs one after another, as Pulumi's Automation API runs inline programs, so
// that the SDKs load once. Reads [{directory, env}]; prints each one's failure, or null.

import { createRequire } from "node:module";
import { join } from "node:path";
import { json } from "node:stream/consumers";

const require = createRequire(import.meta.url);
const { runtime } = require("@pulumi/pulumi");
const { getStore, withLocalStorage } = require("@pulumi/pulumi/runtime/state");

let fail;
process.on("uncaughtException", (error) => fail(error));

const failures = [];
for (const { directory, env } of await json(process.stdin)) {
  process.chdir(directory);
  const run = async () => {
    runtime.resetOptions(env.PULUMI_PROJECT, env.PULUMI_STACK, -1, env.PULUMI_ENGINE, env.PULUMI_MONITOR, false, env.PULUMI_ORGANIZATION);
    getStore().settings.options.rootDirectory = env.PULUMI_ROOT_DIRECTORY;
    runtime.setAllConfig(JSON.parse(env.PULUMI_CONFIG), JSON.parse(env.PULUMI_CONFIG_SECRET_KEYS));
    await runtime.runInPulumiStack(async () => require(join(directory, "index.js")));
    await runtime.disconnect();
  };
  const finished = new Promise((resolve, reject) => {
    fail = reject;
    withLocalStorage(run).then(resolve, reject);
  });
  failures.push(await finished.then(() => null, (error) => error.stack ?? String(error)));
}
process.stdout.write(JSON.stringify(failures), () => process.exit());
