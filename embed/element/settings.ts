/** Hands a host's policy, starters, suggestions and schemas to one mounted designer. */

import type { App } from "../bridge";
import { anyIndex, choices, datedPolicy, isRecord, list, schemaBlob, shortType, starters, suggester } from "../host-data";
import { reasonOf } from "../settling";
import type { Settings, Starter, Suggest } from "../types";

export const SETTINGS = ["schemas", "policy", "starters", "suggestions"] as const;
export type Setting = (typeof SETTINGS)[number];

/** Hears what is wrong with a setting, or `undefined` once nothing is. */
type Report = (setting: Setting, fault: string | undefined) => void;

const schemaTexts = new WeakMap<object, string>();

/** A schema that is an object as its text, so that an equal object is known for the same schema. */
function comparable(schema: unknown): unknown {
  if (!isRecord(schema) || schema instanceof Blob) return schema;
  const text = schemaTexts.get(schema) ?? JSON.stringify(schema);
  schemaTexts.set(schema, text);
  return text;
}

export class AppliedSettings {
  readonly #app: App;
  readonly #report: Report;
  /** A host may set an equal object on every render, which must cost the designer nothing. */
  #policy: string | undefined;
  #starters: string | undefined;
  #suggest: Suggest | undefined;
  /** Each schema that was asked for: its package's name, or why it was refused. */
  readonly #schemas = new Map<unknown, string | Error>();
  #schemasPending: Promise<void> | undefined;

  constructor(app: App, report: Report) {
    this.#app = app;
    this.#report = report;
  }

  /** There is no verdict until this has resolved. */
  get pending(): Promise<void> | undefined {
    return this.#schemasPending;
  }

  apply(setting: Setting, value: Settings[Setting]): void {
    try {
      if (setting === "schemas") return this.#queueSchemas(list(value ?? [], "schemas").map(comparable));
      if (setting === "policy") this.#setPolicy(value == null ? undefined : datedPolicy(value));
      else if (setting === "starters") this.#setStarters(value);
      else this.#setSuggestions(value);
      this.#report(setting, undefined);
    } catch (cause) {
      // Empty text is a policy that is refused, which stops every export.
      if (setting === "policy") this.#setPolicy("");
      this.#report(setting, `The ${setting} cannot be used: ${reasonOf(cause)}.`);
    }
  }

  /** The choices as JSON. */
  async suggest(path: string, type: string, property: string, query: string): Promise<string> {
    try {
      const answer = await this.#suggest?.(path, { type: shortType(type), property: anyIndex(property), query });
      return JSON.stringify(answer == null ? null : choices(answer));
    } catch (cause) {
      throw new Error(reasonOf(cause), { cause });
    }
  }

  #setPolicy(text: string | undefined): void {
    if (text !== this.#policy) this.#app.setPolicy((this.#policy = text));
  }

  #setStarters(value: unknown): void {
    const card = (one: Starter | "bundled") =>
      one === "bundled" ? { bundled: true } : { ...one, text: one.value, companions: { stacks: one.stacks }, value: undefined, stacks: undefined };
    const json = value == null ? undefined : JSON.stringify(starters(value).map(card));
    if (json !== this.#starters) this.#app.setStarters((this.#starters = json));
  }

  #setSuggestions(value: unknown): void {
    const suggest = value == null ? undefined : suggester(value, document.baseURI);
    if (!suggest !== !this.#suggest) this.#app.setSuggests(suggest !== undefined);
    this.#suggest = suggest;
  }

  /** One list at a time, as an old schema and a new one may be of the same package. */
  #queueSchemas(wanted: unknown[]): void {
    const isSame = wanted.length === this.#schemas.size && wanted.every((one) => this.#schemas.has(one));
    if (isSame && !this.#schemasPending) return this.#reportSchemas(wanted);
    // Begun at once if it can be, so that a policy which names their types knows to wait.
    const pending = (this.#schemasPending?.then(() => this.#setSchemas(wanted)) ?? this.#setSchemas(wanted))
      // Only a designer that was removed meanwhile throws.
      .catch(() => undefined)
      .then(() => {
        if (this.#schemasPending !== pending) return;
        this.#schemasPending = undefined;
        this.#reportSchemas(wanted);
      });
    this.#schemasPending = pending;
  }

  async #setSchemas(wanted: unknown[]): Promise<void> {
    for (const [schema, name] of this.#schemas) {
      if (wanted.includes(schema)) continue;
      this.#schemas.delete(schema);
      if (typeof name === "string") this.#app.removeSchema(name);
    }
    const add = async (schema: unknown) => {
      try {
        this.#schemas.set(schema, await this.#app.addSchema(schemaBlob(schema)));
      } catch (cause) {
        this.#schemas.set(schema, new Error(reasonOf(cause).replace(/\.?$/, ".")));
      }
    };
    await Promise.all(wanted.filter((schema) => !this.#schemas.has(schema)).map(add));
  }

  #reportSchemas(wanted: unknown[]): void {
    const faults = wanted.flatMap((schema, index) => {
      const outcome = this.#schemas.get(schema);
      return outcome instanceof Error ? [`schemas[${index}] cannot be used: ${outcome.message}`] : [];
    });
    this.#report("schemas", faults.join(" ") || undefined);
  }
}
