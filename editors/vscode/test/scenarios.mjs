import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { Workbench } from './workbench.mjs';

const [SOURCE, PANE] = [0, 1];
const MARKUP = '<b>x</b> **y** [z](command:workbench.action.closeAllEditors)';
const ODD = 'Odd (1).codex';

/** Four layers of twelve definitions, each of which calls two of the next. */
function layers() {
  const name = (layer, at) => (layer < 4 ? `draw-layer${layer}-part${at % 12}` : `peek-${at % 2 ? 16 : 32} 8`);
  const lines = ['Chapter: Layers'];
  for (let index = 0; index < 48; index++) {
    const [layer, at] = [Math.floor(index / 12), index % 12];
    const body = `${name(layer + 1, at)} n + ${name(layer + 1, at * 5 + 1)} n`;
    lines.push(`  ${name(layer, at)} : Integer -> Integer\n  ${name(layer, at)} (n) = ${body}`);
  }
  const calls = Array.from({ length: 12 }, (_, at) => `${name(0, at)} 1`);
  return [...lines, `  opening : Integer = ${calls.join(' + ')}\n`].join('\n\n');
}

const FILES = {
  'Layers.codex': layers(),
  [ODD]: [
    'Chapter: <i>Odd</i> $(bug)',
    '  cites Foreword chapter Maybe',
    '',
    ` ${MARKUP}`,
    '  opening : Maybe Integer = Just (text-length "é日本語" + peek-32 8 0 + 777)',
    '',
  ].join('\r\n'),
  'Cells.codex': 'Chapter: Cells\n\n  first-cell : Integer = peek-32 8 0\n',
  'Ports.codex':
    'Chapter: Ports\n  cites Here chapter Cells\n\n  opening : [Device.Port] Integer = port-in-byte first-cell\n',
  'quires.tsv': 'Here\t.\n',
};

const code = new Workbench();
const status = (text) => code.see('.statusbar-item', text);
const graph = () => code.page.frameLocator('iframe.webview').frameLocator('#active-frame');
const clickLens = (title) => code.persist(async (wait) => (await code.see('.codelens-decoration a', title)).click(wait));

before(() => code.start(FILES));
after(() => code.stop());

function scenario(name, file, run) {
  test(name, async () => {
    try {
      await code.open(file);
      await status(' · Mem · ');
      await run();
    } catch (failure) {
      await code.screenshot(`failed ${name}`);
      throw failure;
    } finally {
      await code.reset();
    }
  });
}

scenario('a hover gives the chain to the door', 'Canvas.codex', async () => {
  await code.goAfter(SOURCE, 'fill-r');
  await code.hover(/fill-row\s→\splot\s→\spoke-32/);
  await code.screenshot('hover');
});

scenario('a refusal shows inline, in the list and in the status', 'Canvas.codex', async () => {
  await code.goAfter(SOURCE, '256');
  await code.type(' + where-is [x]');
  await status('1 refusal');
  await code.page.locator('.squiggly-warning').first().waitFor();
  await code.command('Focus on Roc Refusals View');
  await (await code.see('.monaco-list-row', /where-is.*blocks 4 definitions/)).click();
  await status('(10 selected)');
  await code.command('Go to Next Problem (Error, Warning, Info)');
  await code.see('.marker-widget', /roc\/no-door.*`shade-at` calls `where-is`/);
  await code.screenshot('refusal');
});

scenario('the Roc preview follows the cursor and edits, and maps both ways', 'Canvas.codex', async () => {
  await code.goAfter(SOURCE, '* 3');
  await code.command('Codex: Show Emitted Roc');
  await code.seeIn(PANE, 'shade_at');
  await code.seeMarked(PANE, '37');
  await code.goAfter(PANE, '25');
  await code.seeMarked(SOURCE, '256');

  await code.goAfter(SOURCE, '256');
  await code.type(' + 1234');
  await code.seeIn(PANE, '1234');
  await code.type(' +');
  await code.seeIn(PANE, /last\sgood\stext/);
  await code.seeIn(PANE, '1234');
  await code.screenshot('stale');
  await code.command('File: Revert File');

  await code.goAfter(SOURCE, 'done = pl');
  await code.seeIn(PANE, 'fill_row!');
  await code.command('Codex: Preview: Definition or Whole Module');
  await code.seeIn(PANE, 'opening!');
  await code.screenshot('preview');
  await code.command('Codex: Preview: Definition or Whole Module');
});

scenario('the round trip shows as Codex, with a source map, and as a diff', 'Canvas.codex', async () => {
  await code.goAfter(SOURCE, '* 3');
  await code.command('Codex: Show Round-Tripped Codex');
  await code.seeIn(PANE, /shade-at\s:\sInteger\s->\sInteger/);
  await code.seeMarked(PANE, '37');
  await code.screenshot('round-trip');
  await code.goAfter(SOURCE, 'alloc-b');
  await code.command('Codex: Show Round Trip as a Diff');
  await code.seeIn(PANE, /^-\s+opening/);
  await code.screenshot('diff');
});

scenario('rename and a quick fix leave code that checks', 'Canvas.codex', async () => {
  await code.goAfter(SOURCE, 'done = pl');
  await code.persist(async (wait) => {
    await code.press('F2');
    await code.page.locator('.rename-input').fill('put-pixel', wait);
  });
  await code.press('Enter');
  await code.seeIn(SOURCE, /=\sput-pixel\srow/);

  await code.goAfter(SOURCE, '1) (shade-a');
  await code.type('a');
  await status('1 error');
  await code.persist(async (wait) => {
    await code.press('Control+.');
    await code.see('.action-widget .monaco-list-row.focused', 'shade-at', wait);
  });
  await code.screenshot('quick-fix');
  await code.press('Enter');
  await status('emits');
});

scenario('completion shows types, and signature help the parameter', 'Canvas.codex', async () => {
  await code.goAfter(SOURCE, '256');
  await code.type(' + pee');
  await code.persist(async (wait) => {
    await code.command('Trigger Suggest');
    await code.see('.suggest-widget .monaco-list-row', /peek-32.*Integer/, wait);
  });
  await code.screenshot('completion');
  await code.press('Escape');
  await code.type('k-32 8 ');
  await code.persist(async (wait) => {
    await code.command('Trigger Parameter Hints');
    await code.see('.parameter-hints-widget .parameter.active', 'Integer', wait);
  });
  await code.screenshot('signature');
});

scenario('opened outside any definition, the preview starts with the chapter', 'Canvas.codex', async () => {
  await code.goAfter(SOURCE, 'Chapt');
  await code.command('Codex: Show Emitted Roc');
  await code.seeIn(PANE, 'main!');
});

scenario('the pane of a refused definition gives its reasons', 'Canvas.codex', async () => {
  await code.goAfter(SOURCE, 'address-o');
  await code.command('Codex: Show Emitted Roc');
  await code.seeIn(PANE, 'roc/no-door');
  await code.screenshot('refused');
});

scenario('the graph of a large unit fits its pane', 'Layers.codex', async () => {
  await code.command('Codex: Show Closure Graph');
  await graph().getByText('Layers threads Mem').waitFor();
  assert.equal(await graph().locator('g').count(), 51);
  await graph().locator('g', { hasText: 'layer1-part1' }).first().hover();
  await graph().locator('.lit').first().waitFor({ state: 'attached' });
  await code.screenshot('large-closure');
  const overflow = await graph().locator('html').evaluate((page) => page.scrollWidth - page.clientWidth);
  assert.equal(overflow, 0);
});

scenario('a lens opens the graph, which leads to the source', 'Canvas.codex', async () => {
  await clickLens(/Threads\sMem:\sopening/);
  await graph().getByText('Canvas threads Mem').waitFor();
  assert.equal(await graph().locator('.chain').count(), 1);
  await code.persist(async (wait) => {
    await graph().locator('g.door', { hasText: 'poke-32' }).click(wait);
    await code.see('.statusbar-item', 'Ln 11,', wait);
  });
  await code.screenshot('closure');
});

scenario('the status item picks the program that a chapter is seen in, until a restart', 'Cells.codex', async () => {
  await code.persist(async (wait) => {
    await (await status('Cells · Mem')).click(wait);
    const row = await code.see('.quick-input-list .label-name', 'Ports.codex', wait);
    await code.screenshot('programs');
    await row.click(wait);
  });
  await status('Ports · Machine · emits');
  await code.command('Codex: Restart the Server');
  await status('Cells · Mem');
});

scenario("the user's words stay text", ODD, async () => {
  await status('<i>Odd</i> $(bug) · Mem');
  await code.goAfter(SOURCE, 'openi');
  const hover = await code.hover(MARKUP);
  assert.equal(await hover.locator('b, i, strong, a[data-href^="command:"]').count(), 0);
  await code.press('Escape');
  await code.command('Codex: Explain Threading');
  await code.seeIn(PANE, /Mem\sin\s<i>Odd<\/i>/);
  await code.screenshot('threading');
  await code.command('Codex: Show Closure Graph');
  await graph().getByText('<i>Odd</i> $(bug) threads Mem').waitFor();
  assert.equal(await graph().locator('i').count(), 0);
});

scenario('the source map holds after wide letters, CRLF and brackets in the path', ODD, async () => {
  await code.goAfter(SOURCE, '+ 7');
  await code.command('Codex: Show Emitted Roc');
  await code.seeMarked(PANE, '777');
  await code.seeIn(PANE, /##\s<b>x<\/b>/);
});

scenario('a built-in chapter opens', ODD, async () => {
  await code.goAfter(SOURCE, '= Ju');
  await code.press('F12');
  await code.seeIn(SOURCE, /Chapter:\sMaybe/);
});

scenario('a run in all lanes waits for trust', 'Canvas.codex', async () => {
  await clickLens(/Run\sin\sall\slanes/);
  await code.see('.notification-list-item', 'needs a trusted workspace');
  await code.command('Notifications: Clear All Notifications');
  await (await status('Restricted Mode')).click();
  await code.persist(async (wait) => {
    await (await code.see('.workspace-trust-editor .monaco-button', /^Trust(?!ed)/, wait)).click(wait);
  });
  await code.see('.workspace-trust-editor', 'You trust this folder');
  await code.command('View: Close All Editors');
  await code.open('Canvas.codex');
  await clickLens(/Run\sin\sall\slanes/);
  await code.seeIn(PANE, /pixel\s3\sis\s111\s+│\spixel\s3\sis\s111/);
  await code.screenshot('lanes');
});

scenario('settings reach the server, and without one there are colors and a message', 'Canvas.codex', async () => {
  await code.configure({ 'codex.refusals': false, 'codex.executable': '/nowhere/codex-lsp' });
  await code.see('.notification-list-item', 'could not start from /nowhere/codex-lsp');
  await code.page.locator('.statusbar-item', { hasText: ' · Mem · ' }).waitFor({ state: 'hidden' });
  await code.open('Ports.codex');
  await code.see('.view-line span > span:not(.mtk1)', /^cites$/);

  await code.configure({ 'codex.refusals': false });
  await code.open('Canvas.codex');
  await code.see('.codelens-decoration a', 'Threads');
  assert.equal(await code.page.locator('.squiggly-hint').count(), 0);
  await code.configure({});
  await code.page.locator('.squiggly-hint').first().waitFor();
});
