// The closure graph as a page of SVG: roots at the top, doors at the bottom.
import { Graph, GraphNode } from './protocol';

const LETTER = 7.9;
const HEIGHT = 42;
const ROW_GAP = 38;
const NODE_GAP = 18;
const MARGIN = 30;

interface Box {
  node: GraphNode;
  row: number;
  x: number;
  y: number;
  width: number;
}

function escaped(text: string): string {
  return text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

function noteOf(node: GraphNode): string {
  return node.kind === 'door' ? 'door' : (node.chapter ?? '');
}

/** A node sits below all its callers, but for calls that close a cycle. */
function assignRows(graph: Graph, boxes: Box[]): void {
  const finished: Box[] = [];
  const seen = new Set<Box>();
  const visit = (index: number) => {
    const box = boxes[index];
    if (!box || seen.has(box)) return;
    seen.add(box);
    box.node.callees.forEach(visit);
    finished.push(box);
  };
  graph.starts.forEach(visit);
  const placed = new Set<Box>();
  for (const box of finished.reverse()) {
    placed.add(box);
    for (const callee of calleesOf(box, boxes)) {
      if (!placed.has(callee)) callee.row = Math.max(callee.row, box.row + 1);
    }
  }
}

function calleesOf(box: Box, boxes: Box[]): Box[] {
  return box.node.callees.flatMap((index) => boxes[index] ?? []);
}

/** Each node goes under its first caller, or as near as its row allows. */
function layOut(graph: Graph): Box[] {
  const boxes = graph.nodes.map((node) => {
    const width = Math.max(node.name.length, noteOf(node).length * 0.8) * LETTER + 24;
    return { node, row: 0, x: MARGIN, y: 0, width };
  });
  assignRows(graph, boxes);
  const rows = Math.max(0, ...boxes.map((box) => box.row));
  for (let row = 0; row <= rows; row++) {
    let free = MARGIN;
    for (const box of boxes.filter((each) => each.row === row).sort((a, b) => a.x - b.x)) {
      box.x = Math.max(box.x, free);
      box.y = 8 + row * (HEIGHT + ROW_GAP);
      free = box.x + box.width + NODE_GAP;
      for (const callee of calleesOf(box, boxes)) if (callee.row > row && callee.x === MARGIN) callee.x = box.x;
    }
  }
  return boxes;
}

function edge(from: Box, to: Box): string {
  const [start, end, bottom] = [from.x + from.width / 2, to.x + to.width / 2, from.y + HEIGHT];
  const path =
    to.row > from.row
      ? `M${start} ${bottom} C${start} ${bottom + ROW_GAP / 2} ${end} ${to.y - ROW_GAP / 2} ${end} ${to.y}`
      : `M${from.x} ${from.y + 30} C${from.x - 28} ${from.y + 36} ${to.x - 28} ${to.y + 6} ${to.x} ${to.y + 12}`;
  const kind = from.node.onChain && to.node.onChain && from !== to ? 'call chain' : 'call';
  return `<path class="${kind}" d="${path}" marker-end="url(#arrow)"/>`;
}

function shape({ node, x, y, width }: Box, index: number): string {
  return `<g class="${node.kind}" data-index="${index}" tabindex="0" role="link" transform="translate(${x} ${y})">
    <rect width="${width}" height="${HEIGHT}" rx="${node.kind === 'door' ? 16 : 4}"/>
    <text class="name" x="${width / 2}" y="19">${escaped(node.name)}</text>
    <text class="note" x="${width / 2}" y="34">${escaped(noteOf(node))}</text></g>`;
}

const STYLE = `
  h1 { font-size: 1.2em; margin-bottom: 0 }
  p, .note { color: var(--vscode-descriptionForeground); fill: currentColor }
  .call { fill: none; stroke: var(--vscode-descriptionForeground) }
  .chain { stroke: var(--vscode-charts-blue); stroke-width: 2.5 }
  marker { fill: var(--vscode-descriptionForeground) }
  g { cursor: pointer; outline: none; text-anchor: middle }
  rect { fill: var(--vscode-editorWidget-background); stroke: var(--vscode-descriptionForeground) }
  .root rect { stroke: var(--vscode-charts-blue); stroke-width: 2 }
  .door rect { stroke: var(--vscode-charts-purple); stroke-width: 2 }
  g:hover rect, g:focus rect { stroke: var(--vscode-focusBorder); stroke-width: 3 }
  .name { fill: var(--vscode-editor-foreground); font: 13px var(--vscode-editor-font-family) }
  .note { font-size: 10px }`;

const SCRIPT = `
  const host = acquireVsCodeApi();
  for (const node of document.querySelectorAll('g')) {
    const open = () => host.postMessage(Number(node.dataset.index));
    node.addEventListener('click', open);
    node.addEventListener('keydown', (event) => event.key === 'Enter' && open());
  }`;

export function picture(graph: Graph, nonce: string): string {
  const boxes = layOut(graph);
  const width = Math.max(0, ...boxes.map((box) => box.x + box.width)) + MARGIN;
  const height = Math.max(0, ...boxes.map((box) => box.y + HEIGHT)) + MARGIN;
  const caption = boxes.length === 0 ? 'Nothing here reaches a door.' : 'The calls that reach a door. Click one to go there.';
  return `<!DOCTYPE html><meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'nonce-${nonce}'; script-src 'nonce-${nonce}'">
    <style nonce="${nonce}">${STYLE}</style>
    <h1>${escaped(graph.unit)} threads ${graph.state ?? 'no state'}</h1>
    <p>${caption}${graph.nodes.some((node) => node.onChain) ? ' The thick line is the shortest chain.' : ''}${graph.truncated ? ' Only the nearest are shown.' : ''}</p>
    <svg width="${width}" height="${height}">
      <marker id="arrow" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="8" markerHeight="8" markerUnits="userSpaceOnUse" orient="auto"><path d="M0 0L8 4L0 8z"/></marker>
      ${boxes.flatMap((box) => calleesOf(box, boxes).map((callee) => edge(box, callee))).join('')}
      ${boxes.map(shape).join('')}
    </svg>
    <script nonce="${nonce}">${SCRIPT}</script>`;
}
