import * as vscode from 'vscode';
import * as lsp from 'vscode-languageclient/node';
import { ClosureView } from './closure';
import { currentPlace } from './editors';
import { Pages } from './pages';
import { Previews } from './preview';
import { Page, Place } from './protocol';
import { asPlace, Server } from './server';
import { UnitViews } from './unit';

let running: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const bundled = context.asAbsolutePath(process.platform === 'win32' ? 'server/codex-lsp.exe' : 'server/codex-lsp');
  const server = (running = new Server(bundled, runServerCommand));
  const pages = new Pages(context, 'codex-page');
  const previews = new Previews(context, server);
  const closure = new ClosureView(context, server);
  const unit = new UnitViews(context, server);

  async function showPage(title: string, command: string, place: Place, token?: vscode.CancellationToken) {
    const params = { command, arguments: [place] };
    const page = (await server.request(lsp.ExecuteCommandRequest.type, params, token)) as Page;
    await pages.show(title, page.languageId, page.text);
  }

  async function runServerCommand(command: string, place = currentPlace()): Promise<void> {
    if (command === 'codex.showRoc') return previews.open(place, { kind: 'roc' });
    if (command === 'codex.showRoundTrip') return previews.open(place, { kind: 'roundTrip' });
    if (command !== 'codex.verify') return showPage('Threading', command, place);
    if (!vscode.workspace.isTrusted) throw new Error('Run in All Lanes runs the code, so it needs a trusted workspace.');
    const progress = { location: vscode.ProgressLocation.Notification, title: 'Running in all lanes', cancellable: true };
    await vscode.window.withProgress(progress, (_, token) =>
      showPage('All Lanes', command, place, token).catch((failure: unknown) => {
        if (!token.isCancellationRequested) throw failure;
      }),
    );
  }

  const commands: Record<string, (argument: unknown) => Promise<void>> = {
    showRoundTripDiff: () => previews.open(currentPlace(), { kind: 'roundTrip', diff: true }),
    togglePreviewScope: () => previews.toggleScope(),
    showClosure: (argument) => closure.open((asPlace(argument) ?? currentPlace()).uri, asPlace(argument)?.position),
    pickProgram: () => unit.pickProgram(),
    restart: () => server.restart(),
  };
  context.subscriptions.push(
    ...Object.entries(commands).map(([name, run]) => vscode.commands.registerCommand(`codex.${name}`, run)),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration('codex.executable') && server.restart()),
  );
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
