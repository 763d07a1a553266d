/** The user's own files, with a way back to each where the browser has File System Access. */

import { filesIn } from "./folders";

declare global {
  interface Window {
    showOpenFilePicker?(options: { multiple: boolean }): Promise<FileSystemFileHandle[]>;
  }
  interface DataTransferItem {
    getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
  }
}

const handles = new WeakMap<File, FileSystemFileHandle>();

function remember(file: File, handle: FileSystemHandle | null | undefined): File {
  if (handle?.kind === "file") handles.set(file, handle as FileSystemFileHandle);
  return file;
}

/** Where only `input` can ask, the files arrive by its change event, and none come from here. */
export async function pickFiles(input: HTMLInputElement): Promise<File[]> {
  try {
    const picked = await window.showOpenFilePicker?.({ multiple: true });
    if (picked) return await Promise.all(picked.map(async (handle) => remember(await handle.getFile(), handle)));
  } catch (cause) {
    // The picker is refused in a frame of another origin, and aborted under browser automation.
    const closedByUser = cause instanceof Error && cause.name === "AbortError" && !/intercepted/i.test(cause.message);
    if (closedByUser) return [];
  }
  input.click();
  return [];
}

/** Call it during the drop event: afterwards the browser no longer says what was dropped. */
export async function droppedFiles(transfer: DataTransfer): Promise<File[]> {
  const files = Array.from(transfer.items).map((item) => {
    const [file, entry] = [item.getAsFile(), item.webkitGetAsEntry()];
    if (entry?.isDirectory) return filesIn(entry as FileSystemDirectoryEntry);
    if (!file) return [];
    const handle = window.isSecureContext ? item.getAsFileSystemHandle?.() : undefined;
    return Promise.resolve(handle).then((handle) => [remember(file, handle)], () => [file]);
  });
  const found = (await Promise.all(files)).flat();
  if (found.length === 0) throw new Error("the folder is empty.");
  return found;
}

export const canWriteBack = (file: File): boolean => handles.has(file);

function handleOf(file: File): FileSystemFileHandle {
  const handle = handles.get(file);
  if (!handle) throw new Error("this browser cannot write to it");
  return handle;
}

/** What the file holds now. */
export async function readBack(file: File): Promise<Uint8Array> {
  return new Uint8Array(await (await handleOf(file).getFile()).arrayBuffer());
}

/** Replaces the file's contents in one step, unless they are no longer the expected ones. */
export async function writeBack(file: File, bytes: Uint8Array<ArrayBuffer>, expected: Uint8Array): Promise<boolean> {
  // The user may take long to allow this, so the contents are compared afterwards.
  const stream = await handleOf(file).createWritable();
  await stream.write(bytes);
  const present = await readBack(file).catch(() => undefined);
  const isExpected = present?.length === expected.length && present.every((byte, index) => byte === expected[index]);
  await (isExpected ? stream.close() : stream.abort());
  return isExpected;
}
