/** Reads the files that a policy extends. The engine says which, and puts them together. */

import type { Core } from "./engine/core";
import { reasonOf } from "./settling";
import { getFresh } from "./transfer";

export interface PolicyFile {
  /** After any redirect, as what it extends is relative to that. */
  url: URL;
  text: string;
}

export async function fetchPolicyFile(url: URL): Promise<PolicyFile> {
  const response = await getFresh(url);
  return { url: new URL(response.url || url), text: await response.text() };
}

/** Spares most policies the engine. One that hides the key from this is refused as unresolved. */
export function mayExtend(text: string): boolean {
  return text.includes("extends");
}

/** One text that holds all the files. Rejects with the file, the line and the cause. `core` must be a fresh one. */
export async function resolvePolicy(core: Core, first: PolicyFile, read: (url: URL) => Promise<PolicyFile>): Promise<string> {
  const resolver = await core.group("policy");
  // A query may hold a token, so the name that users see has none.
  const give = ({ url, text }: PolicyFile) => resolver.give(url.href.replace(/#.*/, ""), url.pathname, text);
  give(first);
  for (;;) {
    const [reference, child] = resolver.wanted();
    if (reference === undefined || child === undefined) return resolver.finish();
    let parent;
    try {
      parent = await read(parentUrl(reference, new URL(child)));
    } catch (cause) {
      throw new Error(resolver.unreadable(reasonOf(cause)), { cause });
    }
    give(parent);
  }
}

/** A policy from a server can neither read this machine's files nor step down from HTTPS. */
function parentUrl(reference: string, child: URL): URL {
  if (!URL.canParse(reference, child)) throw new Error("it is no path or URL");
  const url = new URL(reference, child);
  const allowed = child.protocol === "file:" ? ["file:", "http:", "https:"] : [child.protocol, "https:"];
  if (!allowed.includes(url.protocol)) throw new Error(`a policy at an ${child.protocol} address cannot extend one at ${url.protocol}`);
  return url;
}
