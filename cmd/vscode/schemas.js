// Gives Even Better TOML, which is built on Taplo, the schemas of a book's settings. Taplo takes only an absolute address,
// and package.json cannot know one, so they go in the user's settings. That also spares mdBook's book.toml.
import * as vscode from "vscode";

const NAMES = ["book", "system"];

/**
 * Copies the schemas to a folder whose address, unlike the extension's, is the same after an upgrade.
 * @param {vscode.ExtensionContext} context
 */
export async function storeSchemas({ extensionUri, globalStorageUri }) {
  await vscode.workspace.fs.createDirectory(globalStorageUri);
  for (const name of NAMES) {
    const [from, to] = [extensionUri, globalStorageUri].map((folder) => vscode.Uri.joinPath(folder, `${name}.schema.json`));
    await vscode.workspace.fs.copy(from, to, { overwrite: true });
  }
}

/**
 * Has the schemas used for the book.toml and the system.toml beside the open file.
 * @param {vscode.ExtensionContext} context
 */
export async function useSchemas({ globalStorageUri }) {
  const open = vscode.window.activeTextEditor?.document.uri;
  if (!open || !vscode.extensions.getExtension("tamasfe.even-better-toml")) {
    return void vscode.window.showInformationMessage("Install the extension Even Better TOML, and open book.toml or system.toml.");
  }
  // Taplo matches a regular expression against a file's address, with its escapes undone.
  const folder = vscode.Uri.joinPath(open, "..").path.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const ours = NAMES.map((name) =>
    [`(?i)${folder}/${name}\\.toml$`, vscode.Uri.joinPath(vscode.Uri.file(globalStorageUri.fsPath), `${name}.schema.json`).toString()]);
  const settings = vscode.workspace.getConfiguration("evenBetterToml.schema");
  const associations = { ...Object(settings.inspect("associations")?.globalValue), ...Object.fromEntries(ours) };
  await settings.update("associations", associations, vscode.ConfigurationTarget.Global);
  vscode.window.showInformationMessage("Even Better TOML now completes and explains the keys of this book’s settings.");
}
