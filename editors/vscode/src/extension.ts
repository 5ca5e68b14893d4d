// Starts `puz lsp`. All that is known of the language is in the server, or in the TextMate grammar.

import { commands, type ExtensionContext, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  // Each restart waits for the one before, so that two servers never run at once.
  let latest = start();
  const restart = () => (latest = latest.then(deactivate).then(start));
  context.subscriptions.push(
    commands.registerCommand("puz.restart", restart),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("puz.path") && restart()),
  );
  await latest;
}

export async function deactivate(): Promise<void> {
  const stopping = client;
  client = undefined;
  // This fails only if the server has ended already.
  await stopping?.dispose().catch(() => undefined);
}

async function start(): Promise<void> {
  const command = workspace.getConfiguration("puz").get("path", "").trim() || "puz";
  const documentSelector = ["file", "untitled"].map((scheme) => ({ language: "puz", scheme }));
  client = new LanguageClient("puz", "puz", { command, args: ["lsp"] }, { documentSelector });
  try {
    await client.start();
  } catch {
    void askForPath(command);
  }
}

async function askForPath(command: string): Promise<void> {
  const message = `Cannot run "${command} lsp". Install puz, or say where it is in the setting puz.path.`;
  if (await window.showErrorMessage(message, "Open the setting")) {
    await commands.executeCommand("workbench.action.openSettings", "puz.path");
  }
}
