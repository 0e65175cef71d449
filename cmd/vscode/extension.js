// Starts "rulewright lsp", and shows the bundled books' files that it refers to.
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { openPreview } from "./preview.js";
import { storeSchemas, useSchemas } from "./schemas.js";

/** @param {vscode.ExtensionContext} context */
export async function activate(context) {
  const program = vscode.workspace.getConfiguration("rulewright").get("path", "rulewright");
  const client = new LanguageClient("rulewright", "Rulewright", { command: program, args: ["lsp"] }, {
    documentSelector: [
      { scheme: "file", language: "markdown" },
      { scheme: "file", pattern: "**/{book,system}.toml" },
      { scheme: "rulewright" },
    ],
  });

  /**
   * @param {vscode.TextEditor | undefined} editor
   * @returns {Promise<import("./preview.js").Place | null>} the book and the page at the cursor
   */
  const placeOf = async (editor) => {
    const at = editor && client.code2ProtocolConverter.asTextDocumentPositionParams(editor.document, editor.selection.active);
    return at ? client.sendRequest("rulewright/book", at) : null;
  };

  /** @param {vscode.TextEditor | undefined} editor */
  const offerPreview = async (editor) => {
    await vscode.commands.executeCommand("setContext", "rulewright.inBook", await placeOf(editor) !== null);
  };

  context.subscriptions.push(
    client,
    vscode.workspace.registerTextDocumentContentProvider("rulewright", {
      async provideTextDocumentContent(uri) {
        /** @type {{text: string}} */
        const file = await client.sendRequest("workspace/textDocumentContent", { uri: uri.toString() });
        return file.text;
      },
    }),
    vscode.commands.registerCommand("rulewright.preview", async () => {
      const place = await placeOf(vscode.window.activeTextEditor);
      if (place) await openPreview(program, place, context.subscriptions);
      else vscode.window.showInformationMessage("Open a chapter of a book first. A book is a folder with a book.toml.");
    }),
    vscode.commands.registerCommand("rulewright.useSchemas", () => useSchemas(context)),
  );
  await storeSchemas(context);
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(`Rulewright cannot run "${program}". Install it, or give its path in the setting rulewright.path.`);
    return;
  }
  context.subscriptions.push(vscode.window.onDidChangeActiveTextEditor(offerPreview));
  await offerPreview(vscode.window.activeTextEditor);
}
