/** What a page that hosts `<stackform-designer>` sees of it. */

export interface Diagnostic {
  /** A Pulumi property path from the document's root. */
  path: string;
  line: number;
  column: number;
  code: string;
  severity: "error" | "warning" | "info";
  message: string;
}

/** A project's files, by path. */
export type Files = Record<string, string>;

/** A design in progress: enough to carry on where the user left off. */
export interface Draft {
  text: string;
  /** The text as it was opened, which Save compares with. */
  baseline: string;
  /** Null unless the design came from a file. */
  fileName: string | null;
}

export interface ChangeDetail {
  value: string;
  valid: boolean;
  diagnostics: Diagnostic[];
}

export interface ExportDetail {
  language: string;
  files: Files;
}

export interface ErrorDetail {
  message: string;
}
