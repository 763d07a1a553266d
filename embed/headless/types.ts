/** What the headless entry takes and gives. */

import type { Diagnostic, Files, Language, Policy, Schema, Stacks } from "../types";

export interface AssetOptions {
  /** Where the package's dist/ is: in a browser a URL, `/stackform/` by default. Node.js needs none. */
  assets?: string | URL;
}

export interface CheckOptions extends AssetOptions {
  schemas?: readonly Schema[] | null;
  /** The design is judged in each. */
  stacks?: Stacks | null;
  /** The project's Pulumi.yaml, where the design is its Main.yaml. */
  projectFile?: string | null;
}

export interface ExportOptions extends CheckOptions {
  /** The stack whose values go into plain manifests, in place of the defaults. */
  stack?: string | null;
}

export interface ImportOptions extends AssetOptions {
  /** Where Kubernetes manifests and Compose files are to run, if not on their usual platform. */
  to?: "cpln" | "kubernetes";
  /** The GVC of Control Plane resources that name none. */
  gvc?: string;
  /** The text of a design to add to. */
  into?: string;
}

/** What became of one field of a source. */
export interface ImportEntry {
  fate: "kept" | "changed" | "assumed" | "leftOut";
  /** A change of meaning: what runs will behave differently, or somebody has to act. */
  important: boolean;
  file: string;
  line: number;
  /** The object that the field belongs to, such as `Deployment web`. */
  subject: string;
  path: string;
  reason: string;
  /** Where it is in the design. */
  to: string | null;
}

export interface Imported {
  /** Pulumi YAML. */
  text: string;
  report: { entries: ImportEntry[]; commands: string[] };
  /** The keys of the resources that were added. */
  resources: string[];
  /** The keys of the resources of `into` that the files hold too, and that were not added again. */
  repeats: string[];
  /** Config stands in for a GVC, as `gvc` gave none. */
  needsGvc: boolean;
}

/** What `export` rejects with when the design has errors. */
export interface ExportRefusal extends Error {
  diagnostics: Diagnostic[];
}

export interface Headless {
  /** Reads a policy and the files that it extends, as one text for `check`, `export` or the element. In Node.js, text is a path unless it starts with `http://`, `https://` or `file://`. */
  loadPolicy(location: string | URL, options?: AssetOptions): Promise<string>;
  /** Rejects when the policy or a schema cannot be used. Each syntax error is a diagnostic, beside those of the declarations that parse. */
  check(text: string, policy?: Policy | null, options?: CheckOptions): Promise<Diagnostic[]>;
  /** Rejects a design that has errors, breaches the policy, or that the language cannot express. */
  export(text: string, language: Language, policy?: Policy | null, options?: ExportOptions): Promise<Files>;
  /** Takes one file's text, or several by name. */
  import(files: string | Files, options?: ImportOptions): Promise<Imported>;
  /** The text with this value at the path. No other line changes. */
  set(text: string, path: string, value: unknown, options?: AssetOptions): Promise<string>;
  unset(text: string, path: string, options?: AssetOptions): Promise<string>;
}
