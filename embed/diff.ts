import { structuredPatch } from "diff";

/** The hunks of a line diff, as JSON. */
export function diff(before: string, after: string): string {
  const patch = structuredPatch("", "", before, after, "", "", { context: 3, timeout: 2000 });
  if (!patch) throw new Error("too many lines differ to list them");
  return JSON.stringify(patch.hunks);
}
