import { access, constants } from 'node:fs/promises';
import { isAbsolute } from 'node:path';
import * as vscode from 'vscode';
import * as lsp from 'vscode-languageclient/node';
import * as protocol from './protocol';

/** Handles one of the server's commands, given no place if it came from the palette. */
export type CommandHandler = (command: string, place?: protocol.Place) => Promise<void>;

/** Runs codex-lsp, and outlives its restarts. */
export class Server {
  private client?: lsp.LanguageClient;
  private readonly log = vscode.window.createOutputChannel('Codex', { log: true });
  private readonly checked = new vscode.EventEmitter<protocol.Status>();
  readonly onChecked = this.checked.event;
  private readonly stopped = new vscode.EventEmitter<void>();
  readonly onStopped = this.stopped.event;

  constructor(
    private readonly bundled: string,
    private readonly onCommand: CommandHandler,
  ) {}

  async restart(): Promise<void> {
    await this.stop();
    const command = vscode.workspace.getConfiguration('codex').get<string>('executable') || this.bundled;
    try {
      if (isAbsolute(command)) await access(command, constants.X_OK);
      this.client = this.createClient(command);
      await this.client.start();
    } catch (failure) {
      void this.explain(command, failure);
    }
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    if (client?.isRunning()) await client.dispose();
  }

  async request<Params, Result>(
    type: lsp.RequestType<Params, Result, void> | lsp.ProtocolRequestType<Params, Result, never, void, unknown>,
    params: Params,
    token?: vscode.CancellationToken,
  ): Promise<Result> {
    if (!this.client) throw new Error('codex-lsp is not running.');
    return this.client.sendRequest<Result>(type.method, params, ...(token ? [token] : []));
  }

  private createClient(command: string): lsp.LanguageClient {
    const client = new lsp.LanguageClient(
      'codex',
      'codex-lsp',
      { command },
      {
        documentSelector: ['file', 'codex-builtin'].map((scheme) => ({ scheme, language: 'codex' })),
        outputChannel: this.log,
        initializationOptions: vscode.workspace.getConfiguration('codex'),
        synchronize: { configurationSection: 'codex' },
        middleware: { executeCommand: (name, [argument]) => this.onCommand(name, asPlace(argument)) },
      },
    );
    client.registerFeature({
      fillClientCapabilities: (capabilities) => (capabilities.experimental = { codex: true }),
      initialize: () => undefined,
      getState: () => ({ kind: 'static' }),
      clear: () => undefined,
    });
    client.onNotification(protocol.statusChanged, (status) => this.checked.fire(status));
    client.onDidChangeState(({ newState }) => {
      if (newState === lsp.State.Stopped) this.stopped.fire();
      void vscode.commands.executeCommand('setContext', 'codex.isRunning', newState === lsp.State.Running);
    });
    return client;
  }

  private async explain(command: string, failure: unknown): Promise<void> {
    const cause = failure instanceof Error ? failure.message : String(failure);
    const message = `codex-lsp could not start from ${command}: ${cause}`;
    if (await vscode.window.showErrorMessage(message, 'Choose Another')) {
      await vscode.commands.executeCommand('workbench.action.openSettings', 'codex.executable');
    }
  }
}

/** A button in an editor's title passes that editor's URI instead. */
export function asPlace(argument: unknown): protocol.Place | undefined {
  return typeof argument === 'object' && argument && 'position' in argument ? (argument as protocol.Place) : undefined;
}
