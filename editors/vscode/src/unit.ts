// What concerns a whole unit: its status, its refusals, and the program that a chapter is seen in.
import * as vscode from 'vscode';
import { counted, currentPlace, isSource, rangeOf } from './editors';
import * as protocol from './protocol';
import { Server } from './server';

/** Labels read `$(name)` as an icon. */
function withoutIcons(text: string): string {
  return text.replaceAll('$(', '\\$(');
}

export class UnitViews implements vscode.TreeDataProvider<protocol.Refusal> {
  private readonly item = vscode.window.createStatusBarItem('codex.status', vscode.StatusBarAlignment.Left);
  private readonly statuses = new Map<string, protocol.Status>();
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  /** The source that was last active. */
  private uri?: string;

  constructor(
    context: vscode.ExtensionContext,
    private readonly server: Server,
  ) {
    this.item.name = 'Codex Unit';
    this.item.command = 'codex.pickProgram';
    this.item.tooltip = 'Pick the program that this chapter is seen in';
    context.subscriptions.push(
      this.item,
      vscode.window.registerTreeDataProvider('codex.refusals', this),
      vscode.window.onDidChangeActiveTextEditor(() => this.update()),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => this.statuses.delete(uri.toString()) && this.update()),
      server.onStopped(() => {
        this.statuses.clear();
        this.update();
      }),
      server.onChecked((status) => {
        this.statuses.set(status.uri, status);
        this.update();
      }),
    );
  }

  getChildren(): Promise<protocol.Refusal[]> | protocol.Refusal[] {
    if (!this.uri || !this.statuses.has(this.uri)) return [];
    // The list is empty while the server is away; the client has logged why.
    return this.server.request(protocol.refusals, { textDocument: { uri: this.uri } }).catch(() => []);
  }

  getTreeItem({ definition, message, blocks, blocked, location }: protocol.Refusal): vscode.TreeItem {
    return {
      label: definition,
      description: `${blocks ? `blocks ${counted(blocked, 'definition')}` : 'unreached'} · ${message}`,
      tooltip: message,
      iconPath: blocks
        ? new vscode.ThemeIcon('warning', new vscode.ThemeColor('list.warningForeground'))
        : new vscode.ThemeIcon('info'),
      command: {
        title: 'Go to the Refusal',
        command: 'vscode.open',
        arguments: [vscode.Uri.parse(location.uri), { selection: rangeOf(location.range) }],
      },
    };
  }

  async pickProgram(): Promise<void> {
    const textDocument = { uri: currentPlace().uri };
    const programs = await this.server.request(protocol.programs, { textDocument });
    const choices = programs.map(({ uri, current }) => ({
      label: withoutIcons(vscode.workspace.asRelativePath(vscode.Uri.parse(uri))),
      description: current ? 'current' : '',
      program: uri,
    }));
    const choice = await vscode.window.showQuickPick([...choices, { label: 'Choose automatically', program: null }], {
      placeHolder: 'See this chapter in',
    });
    if (choice) await this.server.request(protocol.pickProgram, { textDocument, program: choice.program });
  }

  private update(): void {
    const active = vscode.window.activeTextEditor?.document;
    if (active && isSource(active)) this.uri = active.uri.toString();
    this.changed.fire();
    const status = this.statuses.get(this.uri ?? '');
    if (!status || !vscode.window.visibleTextEditors.some((editor) => isSource(editor.document))) return this.item.hide();
    const [icon, verdict] = status.emits
      ? ['check', 'emits']
      : status.errors > 0
        ? ['error', counted(status.errors, 'error')]
        : ['warning', counted(status.blocking, 'refusal')];
    this.item.text = `$(${icon}) ${withoutIcons(status.unit)} · ${status.state ?? 'no state'} · ${verdict}`;
    this.item.show();
  }
}
