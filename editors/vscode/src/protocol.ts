// The messages of docs/protocol.md.
import * as lsp from 'vscode-languageclient/node';

export interface Place {
  uri: string;
  position: lsp.Position;
}

export interface Page {
  uri: string;
  languageId: string;
  text: string;
}

interface InDocument {
  textDocument: lsp.TextDocumentIdentifier;
}

export interface PreviewOptions {
  kind: 'roc' | 'roundTrip';
  diff?: boolean;
  scope?: 'definition' | 'module';
}

export interface Preview {
  title: string;
  languageId: string;
  text: string;
  stale: boolean;
  subject: lsp.Range | null;
  mappings: { preview: lsp.Range; source: lsp.Range }[];
}

export interface GraphNode {
  name: string;
  chapter: string | null;
  kind: 'root' | 'definition' | 'door';
  onChain: boolean;
  location: lsp.Location;
  callees: number[];
}

export interface Graph {
  unit: string;
  state: string | null;
  truncated: boolean;
  starts: number[];
  nodes: GraphNode[];
}

export interface Refusal {
  code: string;
  message: string;
  definition: string;
  location: lsp.Location;
  blocks: boolean;
  blocked: number;
}

export interface Status {
  uri: string;
  unit: string;
  picked: boolean;
  state: string | null;
  emits: boolean;
  errors: number;
  blocking: number;
}

export interface Program {
  uri: string;
  name: string;
  current: boolean;
}

const request = <Params, Result>(method: string) => new lsp.RequestType<InDocument & Params, Result, void>(method);

export const preview = request<
  PreviewOptions & { position: lsp.Position },
  Preview | null
>('codex/preview');
export const closureGraph = request<{ position?: lsp.Position }, Graph>('codex/closureGraph');
export const refusals = request<object, Refusal[]>('codex/refusals');
export const programs = request<object, Program[]>('codex/programs');
export const pickProgram = request<{ program: string | null }, null>('codex/pickProgram');
export const statusChanged = new lsp.NotificationType<Status>('codex/statusChanged');
