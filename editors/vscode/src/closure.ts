import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import * as lsp from 'vscode-languageclient/node';
import { paneColumn, reveal } from './editors';
import { picture } from './picture';
import * as protocol from './protocol';
import { Server } from './server';

/** The clickable closure graph, redrawn as its file is checked. */
export class ClosureView {
  private panel?: vscode.WebviewPanel;
  private subject?: { textDocument: { uri: string }; position?: lsp.Position };
  private graph?: protocol.Graph;
  private readonly nonce = randomUUID();

  constructor(
    context: vscode.ExtensionContext,
    private readonly server: Server,
  ) {
    // A position would drift with the edits, so only a whole unit's graph is kept current.
    const isShown = (uri: string) => this.panel && uri === this.subject?.textDocument.uri && !this.subject.position;
    context.subscriptions.push(server.onChecked(({ uri }) => isShown(uri) && this.draw()));
  }

  /** Without a position, the whole unit's. */
  async open(uri: string, position?: lsp.Position): Promise<void> {
    this.subject = { textDocument: { uri }, position };
    this.panel ??= this.createPanel();
    this.panel.reveal(undefined, true);
    await this.draw();
  }

  private createPanel(): vscode.WebviewPanel {
    const where = { viewColumn: paneColumn(), preserveFocus: true };
    const options = { enableScripts: true, localResourceRoots: [] };
    const panel = vscode.window.createWebviewPanel('codex.closure', 'Closure', where, options);
    panel.onDidDispose(() => (this.panel = undefined));
    panel.webview.onDidReceiveMessage(async (index: number) => {
      const node = this.graph?.nodes[index];
      if (node) await reveal(node.location);
    });
    return panel;
  }

  private async draw(): Promise<void> {
    if (!this.subject) return;
    this.graph = await this.server.request(protocol.closureGraph, this.subject);
    if (this.panel) this.panel.webview.html = picture(this.graph, this.nonce);
  }
}
