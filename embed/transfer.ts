/** Text in and out: files, the clipboard and the site's own assets. */

/** Rejects with a cause that users can read, unless the status is a success or the `tolerated` one. */
async function get(url: URL, init?: RequestInit, tolerated?: number): Promise<Response> {
  const response = await fetch(url, init).catch(() => {
    throw new Error("the server could not be reached");
  });
  if (!response.ok && response.status !== tolerated) throw new Error(`the server answered ${response.status}`);
  return response;
}

/** Asks the server each time, so that a change holds from the next visit. */
export function getFresh(url: URL, tolerated?: number): Promise<Response> {
  return get(url, { cache: "no-cache" }, tolerated);
}

export async function fetchText(url: URL): Promise<string> {
  return (await get(url)).text();
}

export async function copy(text: string): Promise<void> {
  // Pages served over plain HTTP have no clipboard.
  if (!window.isSecureContext) throw new Error("the clipboard needs HTTPS");
  await navigator.clipboard.writeText(text);
}

export function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
