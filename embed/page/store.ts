/** The draft's place in IndexedDB. Each write names the revision that it replaces. */

import { createStore, get, update } from "idb-keyval";

import type { Draft } from "../types";

/** Browsers hold records in this shape: a change needs a new version, and a reader for the old. */
interface RecordV1 extends Draft {
  version: 1;
  revision: number;
}

export interface Stored {
  /** 0 when nothing is stored. */
  revision: number;
  draft?: Draft;
}

const KEY = "current";
const UNREADABLE = -1;
const drafts = createStore("stackform", "drafts");

function decode(record: unknown): Stored {
  if (record === undefined) return { revision: 0 };
  const { version, revision, text, baseline, fileName } = Object(record) as Partial<RecordV1>;
  const readable = version === 1 && typeof text === "string" && typeof baseline === "string";
  if (!readable || typeof revision !== "number") return { revision: UNREADABLE };
  return { revision, draft: { text, baseline, fileName: typeof fileName === "string" ? fileName : null } };
}

/** Storage holds something other than what this tab last saw. */
export class Conflict extends Error {
  constructor(readonly stored: Stored) {
    super("The stored draft has changed.");
  }
}

export async function read(): Promise<Stored> {
  return decode(await get(KEY, drafts));
}

/** Resolves to the new revision once the write has committed. */
export async function write(draft: Draft, replaces: number): Promise<number> {
  const revision = Math.max(replaces + 1, Date.now());
  await update(
    KEY,
    (record: unknown): RecordV1 => {
      const stored = decode(record);
      if (stored.revision !== replaces) throw new Conflict(stored);
      return { version: 1, revision, ...draft };
    },
    drafts,
  );
  return revision;
}
