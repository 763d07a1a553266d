/** Text in and out: files, the clipboard and the site's own assets. */

export async function fetchText(url: URL): Promise<string> {
  const response = await fetch(url).catch(() => {
    throw new Error("the server could not be reached");
  });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.text();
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
