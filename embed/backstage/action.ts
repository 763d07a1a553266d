/** The scaffolder's back end: the browser's verdict is a convenience, and this one counts. */

import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";

import { resolveSafeChildPath } from "@backstage/backend-plugin-api";
import { createTemplateAction, type TemplateAction } from "@backstage/plugin-scaffolder-node";

import * as stackform from "../headless/node";
import type { Language, Policy, Schema, Stacks } from "../types";
import { blocks } from "./blocking";

export interface ActionOptions {
  /** The server's own, never a template's input. A URL is read at each run, with all that it extends. Only `null` means none. */
  policy: Policy | URL | null;
  schemas?: readonly Schema[];
}

export type ActionInput = { design: string; stacks?: Stacks; language?: string; targetPath?: string };

/** `stackform:export` checks a design against the policy, and writes its project into the workspace. */
export function createStackformAction({ policy: given, schemas }: ActionOptions): TemplateAction<ActionInput, { files: string[] }, "v2"> {
  if (given === undefined) throw new Error("createStackformAction needs a policy. For none, pass policy: null.");
  return createTemplateAction({
    id: "stackform:export",
    description: "Checks a Stackform design against the platform's policy, and writes it as a Pulumi project",
    supportsDryRun: true,
    schema: {
      input: {
        design: (z) => z.string().describe("Pulumi YAML, from a Stackform field"),
        stacks: (z) => z.record(z.string()).optional().describe("The text of each stack's settings file, by the stack's name"),
        language: (z) => z.string().optional().describe("What to write it as; yaml by default"),
        targetPath: (z) => z.string().optional().describe("A folder of the workspace; its root by default"),
      },
      output: { files: (z) => z.array(z.string()).describe("The paths written, under targetPath") },
    },
    async handler({ input: { design, stacks, language = "yaml", targetPath = "." }, workspacePath, output }) {
      const folder = resolveSafeChildPath(workspacePath, targetPath);
      const policy = given instanceof URL ? await stackform.loadPolicy(given) : given;
      const files = await stackform.export(design, language as Language, policy, { schemas, stacks });
      const secret = (await stackform.check(design, policy, { schemas, stacks })).find(blocks);
      if (secret) throw new Error(`${secret.file ? `${secret.file}, line` : "Line"} ${secret.line}: ${secret.message}`);
      const written = [];
      for (const [path, text] of Object.entries(files)) {
        const file = resolveSafeChildPath(folder, path);
        // A template's own README says more about its repository than an export's does.
        if (path === "README.md" && existsSync(file)) continue;
        await mkdir(dirname(file), { recursive: true });
        await writeFile(file, text);
        written.push(path);
      }
      output("files", written);
    },
  });
}
