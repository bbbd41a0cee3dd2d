import * as vscode from 'vscode';
import * as lsp from 'vscode-languageclient/node';
import { Place } from './protocol';

export function isSource(document: vscode.TextDocument): boolean {
  return document.languageId === 'codex' && document.uri.scheme === 'file';
}

export function placeOf(editor: vscode.TextEditor): Place {
  const { line, character } = editor.selection.active;
  return { uri: editor.document.uri.toString(), position: { line, character } };
}

/** The cursor of the active source, or of a visible one when a pane has the focus. */
export function currentPlace(): Place {
  const editors = [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors];
  const editor = editors.find((each) => each && isSource(each.document));
  if (!editor) throw new Error('Open a Codex file first.');
  return placeOf(editor);
}

/** Beside the source, so a pane that has the focus gives up its place. */
export function paneColumn(): vscode.ViewColumn {
  const active = vscode.window.activeTextEditor;
  return active && isSource(active.document) ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active;
}

export function editorsOf(uri: string): vscode.TextEditor[] {
  return vscode.window.visibleTextEditors.filter((editor) => editor.document.uri.toString() === uri);
}

export function rangeOf({ start, end }: lsp.Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

export async function reveal(location: lsp.Location): Promise<void> {
  const viewColumn = editorsOf(location.uri)[0]?.viewColumn ?? vscode.ViewColumn.One;
  await vscode.window.showTextDocument(vscode.Uri.parse(location.uri), { selection: rangeOf(location.range), viewColumn });
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
