import * as vscode from 'vscode';
import { paneColumn } from './editors';

/** These have the settings that suit a narrow pane. */
const OWN_LANGUAGES: Partial<Record<string, string>> = { roc: 'codex-roc', plaintext: 'codex-page' };

/** Read-only documents of one scheme, shown beside the source. */
export class Pages implements vscode.TextDocumentContentProvider {
  private readonly texts = new Map<string, string>();
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;

  constructor(
    context: vscode.ExtensionContext,
    private readonly scheme: string,
  ) {
    context.subscriptions.push(vscode.workspace.registerTextDocumentContentProvider(scheme, this));
  }

  provideTextDocumentContent(uri: vscode.Uri): string {
    return this.texts.get(uri.path) ?? '';
  }

  uriOf(title: string): vscode.Uri {
    return vscode.Uri.from({ scheme: this.scheme, path: `/${title}` });
  }

  update(title: string, text: string): void {
    const uri = this.uriOf(title);
    if (this.texts.get(uri.path) === text) return;
    this.texts.set(uri.path, text);
    this.changed.fire(uri);
  }

  async show(title: string, languageId: string, text: string): Promise<void> {
    this.update(title, text);
    const opened = await vscode.workspace.openTextDocument(this.uriOf(title));
    const document = await vscode.languages.setTextDocumentLanguage(opened, OWN_LANGUAGES[languageId] ?? languageId);
    await vscode.window.showTextDocument(document, { viewColumn: paneColumn(), preserveFocus: true, preview: false });
  }
}
