// Trunk runs a hook for every profile, and only the release build is split.

import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";

import { build } from "esbuild";

if (process.env.TRUNK_PROFILE === "release") {
  execFileSync("cargo", ["run", "--quiet", "--package", "xtask-split"], { stdio: "inherit" });
  const site = process.env.TRUNK_STAGING_DIR ?? "dist";
  const contents = `
    export * from "./stackform-app.js";
    export { default } from "./stackform-app.js";
    export { startParts } from "./stackform-parts.js";`;
  await build({
    stdin: { contents, resolveDir: site },
    outfile: join(site, "stackform-app.js"),
    allowOverwrite: true,
    bundle: true,
    minify: true,
    format: "esm",
    // The glue names the parts' script once for each part.
    logOverride: { "duplicate-object-key": "silent" },
  });
  rmSync(join(site, "stackform-parts.js"));
}
