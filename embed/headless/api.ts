/** The core's verdicts and exports with no interface, wherever the site's files can be read. */

import { Core, type Groups, type Reader } from "../engine/core";
import { Jobs } from "../engine/jobs";
import { datedPolicy, list, record, schemaBlob, stacks, text as someText } from "../host-data";
import { type PolicyFile, resolvePolicy } from "../policy-files";
import { reasonOf } from "../settling";
import type { Diagnostic, Policy } from "../types";
import type { Headless } from "./types";

type Answer<Result> =
  | { done: Result }
  /** Load these providers' bundles and ask again. */
  | { needs: string[] }
  | { refused: { message: string; diagnostics: Diagnostic[] } };

/** How a runtime finds and reads the site's files. */
export interface Runtime extends Reader {
  locate(assets: string | URL | undefined): URL;
  locatePolicy(location: string): URL;
  readPolicy: (url: URL) => Promise<PolicyFile>;
}

/** A core with the catalogs that it has loaded so far. */
interface Session {
  assets: URL;
  schemas: unknown[];
  core: Promise<Core>;
}

export function headless(runtime: Runtime): Headless {
  /** Kept for as long as calls name the same files and schemas. */
  let session: Session | undefined;

  async function addBundles(core: Core, providers: string[]): Promise<void> {
    const read = (provider: string) =>
      core.bundle(provider).catch((cause) => {
        throw new Error(`The ${provider} catalog could not be loaded: ${reasonOf(cause)}.`, { cause });
      });
    const catalog = await core.group("catalog");
    for (const bundle of await Promise.all(providers.map(read))) catalog.addSchema(bundle);
  }

  async function start(assets: URL, schemas: unknown[]): Promise<Core> {
    const core = await Core.start(assets, runtime).catch(notLoaded(assets));
    const jobs = new Jobs(core);
    for (const [index, schema] of schemas.entries()) {
      try {
        await jobs.addSchema(schemaBlob(schema));
      } catch (cause) {
        throw new Error(`schemas[${index}] cannot be used: ${reasonOf(cause)}`, { cause });
      }
    }
    return core;
  }

  async function run<Result, Name extends keyof Groups>(
    options: Record<string, unknown>,
    group: Name,
    policy: string | undefined,
    job: (jobs: Groups[Name]) => string,
  ): Promise<Result> {
    const assets = runtime.locate(options.assets as string | URL | undefined);
    const schemas = [...list(options.schemas ?? [], "schemas")];
    const isSame = (kept: Session) =>
      kept.assets.href === assets.href && kept.schemas.length === schemas.length && kept.schemas.every((one, at) => one === schemas[at]);
    if (!session || !isSame(session)) session = { assets, schemas, core: start(assets, schemas) };
    const core = await session.core.catch((cause) => {
      session = undefined;
      throw cause;
    });
    const [jobs] = await Promise.all([core.group(group), core.expectPolicy(policy)]).catch(notLoaded(assets));
    const loaded = new Set<string>();
    for (;;) {
      const answer = JSON.parse(job(jobs)) as Answer<Result>;
      if ("done" in answer) return answer.done;
      if ("refused" in answer) throw Object.assign(new Error(answer.refused.message), { diagnostics: answer.refused.diagnostics });
      const [again] = answer.needs.filter((provider) => loaded.has(provider));
      if (again) throw new Error(`The ${again} catalog at ${assets.href} is some other provider's.`);
      for (const provider of answer.needs) loaded.add(provider);
      await addBundles(core, [...new Set(answer.needs)]);
    }
  }

  const known = (options: unknown, ...keys: string[]) => record(options ?? {}, "The options object", ["assets", ...keys]);
  const edit = (text: string, path: string, value: string | undefined, options: unknown): Promise<string> =>
    run(known(options), "headless-check", undefined, (core) => core.editText(design(text), someText(path, "The path"), value));

  return {
    async loadPolicy(location, options) {
      const assets = runtime.locate(known(options).assets as string | URL | undefined);
      const url = location instanceof URL ? location : runtime.locatePolicy(someText(location, "The policy's location"));
      const core = await Core.start(assets, runtime).catch(notLoaded(assets));
      try {
        const first = await runtime.readPolicy(url).catch((cause) => {
          throw new Error(`${url.pathname} cannot be read: ${reasonOf(cause)}.`, { cause });
        });
        return await resolvePolicy(core, first, runtime.readPolicy);
      } catch (cause) {
        throw new Error(`The policy cannot be used. ${reasonOf(cause)}`, { cause });
      }
    },
    async check(text, policy, options) {
      const given = known(options, "schemas", "stacks", "projectFile");
      const limits = rules(policy);
      return run(given, "headless-check", limits, (core) => core.checkText(design(text), companions(given), limits));
    },
    async export(text, language, policy, options) {
      const given = known(options, "schemas", "stacks", "projectFile", "stack");
      const stack = given.stack == null ? undefined : someText(given.stack, "stack");
      const limits = rules(policy);
      return run(given, "headless-export", limits, (core) => core.exportText(design(text), companions(given), limits, someText(language, "The language"), stack));
    },
    async import(files, options) {
      const given = known(options, "to", "gvc", "into");
      const named = Object.entries(typeof files === "string" ? { "input.yaml": files } : files);
      const sources = JSON.stringify(named.map(([name, text]) => ({ name, text: design(text, name) })));
      return run(given, "headless-import", undefined, (core) => core.importTexts(sources, JSON.stringify({ to: given.to, gvc: given.gvc, into: given.into })));
    },
    async set(text, path, value, options) {
      if (value === undefined) throw new Error("There is no value to set. To remove one, call unset.");
      return edit(text, path, JSON.stringify(value), options);
    },
    unset: async (text, path, options) => edit(text, path, undefined, options),
  };
}

const notLoaded = (assets: URL) => (cause: unknown) => {
  throw new Error(`Stackform could not be loaded from ${assets.href}: ${reasonOf(cause)}`, { cause });
};

function design(text: unknown, name = "The design"): string {
  if (typeof text !== "string") throw new Error(`${name} must be text.`);
  return text;
}

function companions(options: Record<string, unknown>): string {
  const projectFile = options.projectFile == null ? undefined : design(options.projectFile, "projectFile");
  return JSON.stringify({ stacks: stacks(options.stacks ?? {}), projectFile });
}

function rules(policy: Policy | null | undefined): string | undefined {
  try {
    return policy == null ? undefined : datedPolicy(policy);
  } catch (cause) {
    throw new Error(`The policy cannot be used: ${reasonOf(cause)}.`, { cause });
  }
}
