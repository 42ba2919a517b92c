const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const MORE_WORDS = "motjuste.moreWords";
const NEED_RESTART = ["serverPath", "languages", "opener"];
const INSTALL = "In a copy of motjuste's source, run `uv tool install .` or `pipx install .`, or set motjuste.serverPath.";

let client;
let starting = Promise.resolve();

function settings() {
  return vscode.workspace.getConfiguration("motjuste");
}

function findServer() {
  const name = process.platform === "win32" ? "motjuste-lsp.exe" : "motjuste-lsp";
  // An editor that was started from the desktop often lacks the shell's PATH.
  const folders = [...(process.env.PATH ?? "").split(path.delimiter), path.join(os.homedir(), ".local", "bin")];
  const chosen = settings().get("serverPath").replace(/^~(?=[\\/])/, os.homedir());
  const places = path.isAbsolute(chosen) ? [chosen] : folders.map((folder) => path.join(folder, chosen || name));
  return places.find((place) => path.isAbsolute(place) && fs.existsSync(place));
}

async function explainMissingServer() {
  const chosen = settings().get("serverPath");
  const problem = chosen ? `There is no program at ${chosen}.` : "The motjuste-lsp program was not found.";
  const choice = await vscode.window.showErrorMessage(`${problem} ${INSTALL}`, "Try again", "Set its path");
  if (choice === "Try again") restart();
  if (choice === "Set its path") vscode.commands.executeCommand("workbench.action.openSettings", "motjuste.serverPath");
}

async function start() {
  const command = findServer();
  if (!command) return void explainMissingServer();
  const schemes = ["file", "untitled", "vscode-notebook-cell", "vscode-scm"];
  client = new LanguageClient("motjuste", "motjuste", { command }, {
    documentSelector: settings().get("languages").flatMap((language) => schemes.map((scheme) => ({ language, scheme }))),
    // The server asks for the rest. Given here, a setting that was later cleared would keep its first value.
    initializationOptions: () => ({ opener: settings().get("opener") }),
    synchronize: { configurationSection: "motjuste" },
    middleware: {
      async executeCommand(name, args, next) {
        const document = vscode.window.activeTextEditor?.document;
        const version = document?.version;
        const answer = await next(name, args);
        return name === MORE_WORDS && answer ? pick(answer, () => document?.version === version) : answer;
      },
    },
  });
  client.registerFeature({
    fillClientCapabilities: (capabilities) => (capabilities.experimental = { motjustePicker: true }),
    initialize() {},
    getState: () => ({ kind: "static" }),
    clear() {},
  });
  await client.start();
}

function restart() {
  starting = starting.catch(() => {}).then(deactivate).then(start);
  return starting;
}

async function pick(groups, isUnchanged) {
  const items = groups.flatMap(({ sense, words }) => [
    { label: sense, kind: vscode.QuickPickItemKind.Separator },
    ...words.map(({ word, meaning, register, edit }) => ({ label: word, description: register, detail: meaning, edit })),
  ]);
  const options = { placeHolder: "Filter by word, meaning or register", matchOnDescription: true, matchOnDetail: true };
  const picked = await vscode.window.showQuickPick(items, options);
  if (picked && isUnchanged()) {
    await vscode.workspace.applyEdit(await client.protocol2CodeConverter.asWorkspaceEdit(picked.edit));
  }
}

function withServer(command) {
  return () => (client?.isRunning() ? command(vscode.window.activeTextEditor) : restart());
}

function showMoreWords(editor) {
  if (!editor) return;
  const { asUri, asRange } = client.code2ProtocolConverter;
  return vscode.commands.executeCommand(MORE_WORDS, asUri(editor.document.uri), asRange(editor.selection));
}

async function teachLink(editor) {
  const word = editor?.document.getText(editor.selection).trim();
  const value = word ? `${word} :` : "";
  const link = await vscode.window.showInputBox({
    prompt: "word :type other. Types include :syn :anto :isa :part :loc :do :use, and :assoc for any link",
    placeHolder: "otter :loc river",
    value,
    valueSelection: [value.length, value.length],
  });
  if (link) await vscode.commands.executeCommand("motjuste.teach", link);
}

function activate(context) {
  const commands = {
    findWord: withServer(() => vscode.commands.executeCommand("editor.action.codeAction", { kind: "refactor.rewrite", apply: "never" })),
    showMoreWords: withServer(showMoreWords),
    teachLink: withServer(teachLink),
    restart,
  };
  context.subscriptions.push(
    ...Object.entries(commands).map(([name, run]) => vscode.commands.registerCommand(`motjuste.${name}`, run)),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (NEED_RESTART.some((name) => change.affectsConfiguration(`motjuste.${name}`))) restart();
    }),
  );
  return restart();
}

async function deactivate() {
  if (client?.isRunning()) await client.stop();
  client = undefined;
}

module.exports = { activate, deactivate };
