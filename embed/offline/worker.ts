/**
 * The service worker of the app's page. It keeps a copy of one whole release, and answers from it
 * when the server has the same release or is silent, so a user who is online always has the newest.
 */

import { isBuilt, isPiece } from "./pieces.js";

declare const RELEASE: string;
declare const FILES: string[];

/** TypeScript cannot load the types of a service worker beside those of the DOM. */
interface Lasting {
  waitUntil(work: Promise<unknown>): void;
}
interface Events {
  install: Lasting;
  activate: Lasting;
  message: Lasting & { data: string[] };
  fetch: Lasting & { request: Request; clientId: string; resultingClientId: string; respondWith(response: Promise<Response>): void };
}
const worker = self as unknown as {
  addEventListener<Type extends keyof Events>(type: Type, listener: (event: Events[Type]) => void): void;
  skipWaiting(): Promise<void>;
  clients: { claim(): Promise<void>; get(id: string): Promise<{ url: string; type: string } | undefined> };
};

const HOME = new URL(".", location.href).href;
const PAGE = `${HOME}index.html`;
/** Sites at other paths of the origin have caches too. */
const FAMILY = `stackform ${HOME} `;
const CACHE = FAMILY + RELEASE;

/** How long the server may be silent. A page's files get longer, since the copy may be of another release than the page. */
const PATIENCE_MS = { page: 3000, file: 10_000 };
/** Pages that have met a silent server. They get copies at once, which also keeps them to one release. */
const cutOff = new Set<string>();
/** For each page, whether the server had this release when the page was opened. */
const isCurrent = new Map<string, Promise<boolean>>();

const bare = (url: string) => url.replace(/[?#].*/s, "");
const isPage = (url: string) => [HOME, PAGE].includes(bare(url));
const fresh = (url: string) => new Request(url, { cache: "no-cache" });

worker.addEventListener("install", (event) => {
  // Many servers redirect index.html to its folder, and a redirected answer cannot serve a navigation.
  const urls = FILES.map((name) => (HOME + name === PAGE ? HOME : HOME + name));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(urls.map(fresh))).then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (event) => {
  const dropOthers = async () => {
    const stale = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
    await Promise.all(stale.map((name) => caches.delete(name)));
    await worker.clients.claim();
  };
  event.waitUntil(dropOthers());
});

// What a deployment adds or edits after the build, such as its policy.
worker.addEventListener("message", (event) => {
  const isDeployed = (url: string) => url.startsWith(HOME) && (url.endsWith("/stackform.json") || !FILES.includes(url.slice(HOME.length)));
  const urls = event.data.filter(isDeployed);
  event.waitUntil(caches.open(CACHE).then((cache) => Promise.allSettled(urls.map((url) => cache.add(fresh(url))))));
});

/** Undefined if the server is silent. A page is small, so all of it must come in time. */
async function fetchInTime(request: Request, isNavigation: boolean): Promise<Response | undefined> {
  const waiting = new AbortController();
  const timer = setTimeout(() => waiting.abort(), isNavigation ? PATIENCE_MS.page : PATIENCE_MS.file);
  try {
    const response = await fetch(request, { signal: waiting.signal });
    if (isNavigation) await response.clone().arrayBuffer();
    return response;
  } catch {
    return waiting.signal.aborted ? undefined : Response.error();
  } finally {
    clearTimeout(timer);
  }
}

async function hasThisRelease(): Promise<boolean> {
  try {
    const response = await fetch(fresh(location.href), { signal: AbortSignal.timeout(PATIENCE_MS.page) });
    return (await response.text()).includes(RELEASE);
  } catch {
    return false;
  }
}

async function fetchAndKeep(request: Request, event: Lasting): Promise<Response> {
  const response = await fetch(request);
  const copy = response.clone();
  if (response.ok) event.waitUntil(caches.open(CACHE).then((cache) => cache.put(request.url, copy)));
  return response;
}

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const isNavigation = request.mode === "navigate";
  if (request.method !== "GET" || !request.url.startsWith(HOME) || (isNavigation && !isPage(request.url))) return;
  if (isNavigation) isCurrent.set(event.resultingClientId, hasThisRelease());
  const copy = async () => {
    const client = await worker.clients.get(event.clientId);
    // Another page in the site's folder, such as the frame, is a host's and gets no copies.
    if (!isNavigation && client?.type === "window" && !isPage(client.url)) return undefined;
    return caches.match(isNavigation ? HOME : request.url, { cacheName: CACHE, ignoreVary: true });
  };
  const answer = async () => {
    const kept = await copy();
    if (!kept) return isPiece(request.url.slice(HOME.length)) ? fetchAndKeep(request, event) : fetch(request);
    if (isBuilt(bare(request.url)) && (await isCurrent.get(event.clientId))) return kept;
    const response = cutOff.has(event.clientId) && !isNavigation ? undefined : await fetchInTime(request, isNavigation);
    if (response) return response.type === "error" || response.status >= 500 ? kept : response;
    cutOff.add(event.resultingClientId || event.clientId);
    return kept;
  };
  event.respondWith(answer());
});
