import * as vscode from 'vscode';
import { editorsOf, isSource, placeOf, rangeOf } from './editors';
import { Pages } from './pages';
import * as protocol from './protocol';
import { Server } from './server';

type Side = 'source' | 'preview';

function titleOf({ kind, diff }: protocol.PreviewOptions): string {
  return kind === 'roc' ? 'Roc' : diff ? 'Round Trip Diff' : 'Round Trip';
}

/** The Roc and round-trip panes, which follow edits and the cursor. */
export class Previews {
  private readonly pages: Pages;
  private readonly panes = new Map<string, { options: protocol.PreviewOptions; answer?: protocol.Preview }>();
  private place?: protocol.Place;
  /** Where the cursor may go without changing the panes. Unknown while an answer is awaited. */
  private subject?: vscode.Range;
  private scope: 'definition' | 'module' = 'definition';
  private pending = new vscode.CancellationTokenSource();

  private readonly counterpart = vscode.window.createTextEditorDecorationType({
    backgroundColor: new vscode.ThemeColor('editor.findMatchHighlightBackground'),
  });
  private readonly stale = vscode.window.createTextEditorDecorationType({ opacity: '0.55' });

  constructor(
    context: vscode.ExtensionContext,
    private readonly server: Server,
  ) {
    this.pages = new Pages(context, 'codex-live');
    context.subscriptions.push(
      this.counterpart,
      this.stale,
      server.onChecked((status) => status.uri === this.place?.uri && this.refresh()),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => this.follow(textEditor)),
      vscode.window.onDidChangeActiveTextEditor((editor) => editor && this.follow(editor)),
      vscode.window.onDidChangeVisibleTextEditors(() => this.refresh()),
      vscode.workspace.onDidChangeTextDocument(({ document }) => document.uri.scheme === 'codex-live' && this.decorate()),
    );
  }

  async open(place: protocol.Place, options: protocol.PreviewOptions): Promise<void> {
    // Opened outside any definition, the pane starts with the whole chapter.
    const answer = (await this.ask(place, options)) ?? (await this.ask(place, { ...options, scope: 'module' }));
    if (!answer) throw new Error('This file has no chapter to show.');
    this.place = place;
    this.panes.set(titleOf(options), { options, answer });
    await this.pages.show(titleOf(options), answer.languageId, textOf(answer));
    // The cursor may have moved while the pane was opening.
    await this.refresh();
  }

  async toggleScope(): Promise<void> {
    this.scope = this.scope === 'module' ? 'definition' : 'module';
    await this.refresh();
  }

  private ask(place: protocol.Place, options: protocol.PreviewOptions, token?: vscode.CancellationToken) {
    const params = { scope: this.scope, ...options, textDocument: { uri: place.uri }, position: place.position };
    return this.server.request(protocol.preview, params, token);
  }

  private visiblePanes() {
    return [...this.panes].flatMap(([title, pane]) =>
      editorsOf(this.pages.uriOf(title).toString()).map((editor) => ({ title, pane, editor })),
    );
  }

  private async follow(editor: vscode.TextEditor): Promise<void> {
    if (isSource(editor.document)) {
      const before = this.place;
      this.place = placeOf(editor);
      if (before?.uri !== this.place.uri || !this.subject?.contains(editor.selection.active)) return this.refresh();
    }
    this.decorate();
  }

  private async refresh(): Promise<void> {
    this.pending.cancel();
    this.subject = undefined;
    let subject;
    const { token } = (this.pending = new vscode.CancellationTokenSource());
    for (const { title, pane } of this.visiblePanes()) {
      // A pane keeps its text while the server is away; the client has logged why.
      const answer = this.place && (await this.ask(this.place, pane.options, token).catch(() => null));
      if (token.isCancellationRequested) return;
      // Old mappings may be of another file, or of older text.
      pane.answer = answer ?? (pane.answer && { ...pane.answer, mappings: [] });
      if (answer) this.pages.update(title, textOf(answer));
      subject = answer?.subject;
    }
    if (subject) this.subject = rangeOf(subject);
    this.decorate();
  }

  /** Marks the counterpart of the cursor on the other side, and brings it into view. */
  private decorate(): void {
    const sources = vscode.window.visibleTextEditors.filter((editor) => isSource(editor.document));
    for (const source of sources) source.setDecorations(this.counterpart, []);
    for (const { pane, editor } of this.visiblePanes()) {
      editor.setDecorations(this.counterpart, []);
      editor.setDecorations(this.stale, pane.answer?.stale ? [new vscode.Range(1, 0, editor.document.lineCount, 0)] : []);
      const source = sources.find((each) => each.document.uri.toString() === this.place?.uri);
      if (!source || !pane.answer) continue;
      const inPane = vscode.window.activeTextEditor === editor;
      const [from, to] = inPane ? [editor, source] : [source, editor];
      const range = counterpartOf(pane.answer, inPane ? 'preview' : 'source', from.selection.active);
      if (!range) continue;
      to.setDecorations(this.counterpart, [range]);
      to.revealRange(range, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    }
  }
}

// A stale answer has no mappings, so a line above its text shifts nothing.
function textOf({ stale, languageId, text }: protocol.Preview): string {
  return stale ? `${languageId === 'roc' ? '#' : ''} The code has errors. This is its last good text.\n${text}` : text;
}

function counterpartOf(answer: protocol.Preview, side: Side, cursor: vscode.Position): vscode.Range | undefined {
  let innermost: protocol.Preview['mappings'][number] | undefined;
  for (const mapping of answer.mappings) {
    const range = rangeOf(mapping[side]);
    if (range.contains(cursor) && (!innermost || rangeOf(innermost[side]).contains(range))) innermost = mapping;
  }
  return innermost && rangeOf(innermost[side === 'source' ? 'preview' : 'source']);
}
