// Stands in for VS Code, with the file that the first argument names open. It prints each setting that is changed.
import fs from "node:fs/promises";
import path from "node:path";
import { pathToFileURL } from "node:url";

const file = (name) => ({ path: name, fsPath: name, toString: () => pathToFileURL(name).href });

export const Uri = { file, joinPath: (base, more) => file(path.join(base.path, more)) };
export const ConfigurationTarget = { Global: 1 };
export const extensions = { getExtension: () => ({}) };
export const window = { activeTextEditor: { document: { uri: file(process.argv[2]) } }, showInformationMessage() {} };
export const workspace = {
  fs: { createDirectory: (uri) => fs.mkdir(uri.path, { recursive: true }), copy: (from, to) => fs.copyFile(from.path, to.path) },
  getConfiguration: () => ({ inspect() {}, update: (key, value) => console.log(JSON.stringify({ [key]: value })) }),
};
