// Trunk's hook: writes everything in the site but the page and the wasm modules.

import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { build } from "esbuild";

const site = process.env.TRUNK_STAGING_DIR ?? "dist";
const shared = {
  bundle: true,
  minify: process.env.TRUNK_PROFILE === "release",
  outdir: site,
  entryNames: "[name]",
  target: ["chrome123", "firefox121", "safari17.5"],
};

await Promise.all([
  build({
    ...shared,
    entryPoints: ["embed/element.ts"],
    format: "esm",
    splitting: true,
    chunkNames: "chunks/[name]-[hash]",
  }),
  // Each of these stands alone, so that they split no chunk off the app's first load.
  build({
    ...shared,
    entryPoints: {
      page: "embed/page/page.ts",
      worker: "embed/engine/worker.ts",
      frame: "embed/frame/frame.ts",
      "frame-client": "embed/frame/client.ts",
      headless: "embed/headless/browser.ts",
    },
    format: "esm",
  }),
  build({ ...shared, entryPoints: ["style/designer.css", "style/page.css", "style/frame.css"] }),
  build({ ...shared, entryPoints: ["embed/demo/portal.ts", "embed/demo/portal.css"], outdir: join(site, "demo"), format: "esm" }),
]);

for (const file of ["stackform.json", "policy.schema.json", "starter.schema.json", "frame.html", "demo"]) {
  cpSync(join("public", file), join(site, file), { recursive: true });
}

cpSync("catalog/starters", join(site, "catalog/starters"), { recursive: true });
for (const platform of readdirSync("crates/platforms")) {
  const catalog = join("crates/platforms", platform, "catalog");
  for (const provider of readdirSync(catalog)) {
    cpSync(join(catalog, provider, "bundle.json"), join(site, "catalog", provider, "bundle.json"));
    for (const line of readFileSync(join(catalog, provider, "pieces.tsv"), "utf8").split("\n").filter(Boolean)) {
      const [name = "", json = ""] = line.split("\t");
      const folder = join(site, "catalog", provider, name);
      mkdirSync(folder, { recursive: true });
      writeFileSync(join(folder, "bundle.json"), json);
    }
  }
}
