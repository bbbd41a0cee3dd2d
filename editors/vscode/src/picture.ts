// The closure graph as a page of SVG. Each node has a line of its own, so that a large graph fits a narrow pane.
import { Graph, GraphNode } from './protocol';

const LETTER = 7.9;
const NOTE_LETTER = 6;
const HEIGHT = 24;
const LINE = 34;
const INDENT = 24;
const DEEPEST = 10;
const MARGIN = 4;

interface Box {
  index: number;
  node: GraphNode;
  /** The caller that it is drawn under. */
  parent?: Box;
  x: number;
  y: number;
  width: number;
}

function escaped(text: string): string {
  return text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** Only a change of chapter is worth its room. */
function noteOf({ node, parent }: Pick<Box, 'node' | 'parent'>): string {
  if (node.kind === 'door') return 'door';
  return node.chapter === parent?.node.chapter ? '' : (node.chapter ?? '');
}

/** A node goes under a caller that is nearest to a root, or under its caller on the marked chain. */
function parentsOf(graph: Graph): Map<number, number | undefined> {
  const parents = new Map<number, number | undefined>(graph.starts.map((start) => [start, undefined]));
  for (const [caller] of parents) {
    for (const callee of graph.nodes[caller]?.callees ?? []) {
      const isChain = graph.nodes[callee]?.onChain ?? false;
      if (!parents.has(callee) && (!isChain || graph.nodes[caller]?.onChain)) parents.set(callee, caller);
    }
  }
  return parents;
}

function layOut(graph: Graph): Map<number, Box> {
  const parents = parentsOf(graph);
  const boxes = new Map<number, Box>();
  const place = (index: number, depth: number, parent?: Box) => {
    const node = graph.nodes[index];
    if (!node || boxes.has(index) || parents.get(index) !== parent?.index) return;
    const note = noteOf({ node, parent });
    const width = node.name.length * LETTER + (note ? note.length * NOTE_LETTER + 10 : 0) + 20;
    const box = { index, node, parent, x: MARGIN + Math.min(depth, DEEPEST) * INDENT, y: MARGIN + boxes.size * LINE, width };
    boxes.set(index, box);
    for (const callee of node.callees) place(callee, depth + 1, box);
  };
  for (const start of graph.starts) place(start, 0);
  return boxes;
}

/** The further a call reaches, the further it swings out. */
function swing(from: Box, to: Box): number {
  return 24 + 16 * Math.log2(1 + Math.abs(from.y - to.y) / LINE);
}

/** A call of a node's parent goes down the left, and any other curves round the right. */
function edge(from: Box, to: Box, right: number): string {
  const [start, end] = [from.y + HEIGHT / 2, to.y + HEIGHT / 2];
  const out = (from === to ? from.x + from.width : right) + swing(from, to);
  const isBranch = to.parent === from && to.x > from.x;
  const path = isBranch
    ? `M${from.x + 8} ${from.y + HEIGHT} V${end} H${to.x}`
    : `M${from.x + from.width} ${start - 4} C${out} ${start - 12} ${out} ${end + 12} ${to.x + to.width} ${end + 4}`;
  const isChain = to.parent === from && from.node.onChain && to.node.onChain;
  const kind = isChain ? 'chain' : to.parent === from ? '' : 'other';
  return `<path class="call ${kind}" data-ends="${from.index} ${to.index}" d="${path}" marker-end="url(#arrow)"/>`;
}

function shape(box: Box): string {
  const { index, node, x, y, width } = box;
  return `<g class="${node.kind}" data-index="${index}" tabindex="0" role="link" transform="translate(${x} ${y})">
    <rect width="${width}" height="${HEIGHT}" rx="${node.kind === 'door' ? 12 : 4}"/>
    <text x="10" y="16"><tspan class="name">${escaped(node.name)}</tspan><tspan class="note" dx="10">${escaped(noteOf(box))}</tspan></text></g>`;
}

const STYLE = `
  h1 { font-size: 1.2em; margin-bottom: 0 }
  p, .note { color: var(--vscode-descriptionForeground); fill: currentColor }
  .call { fill: none; stroke: var(--vscode-descriptionForeground) }
  .other { opacity: 0.3 }
  .lit { opacity: 1; stroke: var(--vscode-focusBorder); stroke-width: 2 }
  .chain { stroke: var(--vscode-charts-blue); stroke-width: 2.5 }
  marker { fill: var(--vscode-descriptionForeground) }
  g { cursor: pointer; outline: none }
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
    const calls = document.querySelectorAll('[data-ends~="' + node.dataset.index + '"]');
    for (const [name, isLit] of [['mouseenter', true], ['focus', true], ['mouseleave', false], ['blur', false]]) {
      node.addEventListener(name, () => calls.forEach((call) => call.classList.toggle('lit', isLit)));
    }
  }`;

export function picture(graph: Graph, nonce: string): string {
  const placed = layOut(graph);
  const boxes = [...placed.values()];
  const right = Math.max(0, ...boxes.map((box) => box.x + box.width));
  const calls = boxes.flatMap((from) => from.node.callees.flatMap((index) => placed.get(index) ?? []).map((to) => ({ from, to })));
  const width = right + Math.max(0, ...calls.map(({ from, to }) => swing(from, to)));
  const height = boxes.length * LINE + MARGIN;
  const caption = boxes.length === 0 ? 'Nothing here reaches a door.' : 'The calls that reach a door. Point at one to see its calls; click to go there.';
  return `<!DOCTYPE html><meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'nonce-${nonce}'; script-src 'nonce-${nonce}'">
    <style nonce="${nonce}">${STYLE}</style>
    <h1>${escaped(graph.unit)} threads ${graph.state ?? 'no state'}</h1>
    <p>${caption}${graph.nodes.some((node) => node.onChain) ? ' The thick line is the shortest chain.' : ''}${graph.truncated ? ' Only the nearest are shown.' : ''}</p>
    <svg width="${width}" height="${height}">
      <marker id="arrow" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="8" markerHeight="8" markerUnits="userSpaceOnUse" orient="auto"><path d="M0 0L8 4L0 8z"/></marker>
      ${calls.map(({ from, to }) => edge(from, to, right)).join('')}
      ${boxes.map(shape).join('')}
    </svg>
    <script nonce="${nonce}">${SCRIPT}</script>`;
}
