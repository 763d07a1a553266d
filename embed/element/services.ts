/** The browser's work that the designer asks for, and that tells the host's page nothing. */

import type { Host } from "../bridge";
import type { Engine } from "../engine/client";
import { canWriteBack, droppedFiles, fileBeside, pickFiles, pickFolder, readBack, writeBack } from "../files";
import { mergeFiles } from "../folders";
import { copy, download, fetchText } from "../transfer";
import type { Files } from "../types";

type Services = Omit<Host, "changed" | "opened" | "keepsDrafts" | "statusChanged" | "suggest" | "exported" | "failed" | "schemaChanged">;

export function services(root: ShadowRoot, assets: URL, engine: Engine): Services {
  return {
    fetchAsset: (path) => fetchText(new URL(path, assets)),
    generate: (text, job) => engine.start("generate", [text, job]).result,
    start: (job, args, progress) => engine.start(job, args, progress),
    pickFiles,
    pickFolder,
    fileBeside,
    droppedFiles,
    canWriteBack,
    readBack,
    writeBack,
    mergeFiles,
    editYaml: async (parent, source) =>
      (await import("../editor/editor")).editYaml(parent, root, source),
    viewCode: async (parent) => (await import("../editor/editor")).viewCode(parent, root),
    diff: async (before, after) => (await import("../diff")).diff(before, after),
    downloadPicture: async (name, holder) => download(name, (await import("../picture")).standalone(holder)),
    downloadZip: async (folder, files) =>
      download(`${folder}.zip`, (await import("../zip")).zip(folder, JSON.parse(files) as Files)),
    copy,
    download,
  };
}
