import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { Workbench } from './workbench.mjs';

const [SOURCE, PANE] = [0, 1];
const MARKUP = '<b>x</b> **y** [z](command:workbench.action.closeAllEditors)';

const code = new Workbench();
const status = (text) => code.see('.statusbar-item', text);
const graph = () => code.page.frameLocator('iframe.webview').frameLocator('#active-frame');

before(() =>
  code.start({
    'Odd.codex': `Chapter: <i>Odd</i>\n  cites Foreword chapter Maybe\n\n ${MARKUP}\n  opening : Maybe Integer = Just (peek-32 8 0)\n`,
  }),
);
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
  await code.click(SOURCE, /fill-row\s:/, 'fill-row');
  await code.press('Control+K', 'Control+I');
  await code.see('.monaco-hover', /fill-row\s→\splot\s→\spoke-32/);
  await code.screenshot('hover');
});

scenario('a refusal shows inline, in the list and in the status', 'Canvas.codex', async () => {
  await code.click(SOURCE, 'int-mod', 'int-mod');
  await code.press('End');
  await code.page.keyboard.insertText(' + where-is [x]');
  await status('1 refusal');
  await code.page.locator('.squiggly-warning').first().waitFor();
  await code.command('Focus on Roc Refusals View');
  await (await code.see('.monaco-list-row', /where-is.*blocks 4 definitions/)).click();
  await code.command('Go to Next Problem (Error, Warning, Info)');
  await code.see('.marker-widget', 'roc/');
  await code.screenshot('refusal');
});

scenario('the Roc preview follows the cursor and edits, and maps both ways', 'Canvas.codex', async () => {
  await code.click(SOURCE, 'int-mod', '37');
  await code.command('Codex: Show Emitted Roc');
  await code.seeIn(PANE, 'shade_at');
  await code.seeMarked(PANE, '37');
  await code.click(PANE, '256', '256');
  await code.seeMarked(SOURCE, '256');

  await code.click(SOURCE, 'int-mod', 'int-mod');
  await code.press('End');
  await code.page.keyboard.insertText(' + 1234');
  await code.seeIn(PANE, '1234');
  await code.page.keyboard.insertText(' +');
  await code.seeIn(PANE, /last\sgood\stext/);
  await code.seeIn(PANE, '1234');
  await code.screenshot('stale');
  await code.command('File: Revert File');

  await code.click(SOURCE, /let\sdone/, 'plot');
  await code.seeIn(PANE, 'fill_row!');
  await code.command('Codex: Preview: Definition or Whole Module');
  await code.seeIn(PANE, 'opening!');
  await code.screenshot('preview');
  await code.command('Codex: Preview: Definition or Whole Module');
});

scenario('the round trip shows as Codex', 'Canvas.codex', async () => {
  await code.click(SOURCE, 'int-mod', '37');
  await code.command('Codex: Show Round-Tripped Codex');
  await code.seeIn(PANE, /shade-at\s:\sInteger\s->\sInteger/);
  await code.screenshot('round-trip');
});

scenario('rename and a quick fix leave code that checks', 'Canvas.codex', async () => {
  await code.click(SOURCE, /plot\s:/, 'plot');
  await code.press('F2');
  await code.page.locator('.rename-input').fill('put-pixel');
  await code.press('Enter');
  await code.seeIn(SOURCE, /=\sput-pixel\srow/);

  await code.click(SOURCE, /let\sdone/, 'shade-at');
  await code.page.keyboard.insertText('s');
  await status('1 error');
  await code.press('Control+.');
  await code.see('.action-widget .monaco-list-row.focused', 'shade-at');
  await code.press('Enter');
  await status('emits');
});

scenario('a lens opens the graph, which leads to the source', 'Canvas.codex', async () => {
  await (await code.see('.codelens-decoration a', /Threads\sMem:\sopening/)).click();
  await graph().getByText('Canvas threads Mem').waitFor();
  await graph().locator('g.door', { hasText: 'poke-32' }).click();
  await status('Ln 11,');
  await code.screenshot('closure');
});

scenario("the user's words stay text", 'Odd.codex', async () => {
  await code.click(SOURCE, 'opening', 'opening');
  await code.press('Control+K', 'Control+I');
  const hover = await code.see('.monaco-hover', MARKUP);
  assert.equal(await hover.locator('b, strong, a[data-href^="command:"]').count(), 0);
  await code.press('Escape');
  await code.command('Codex: Show Closure Graph');
  await graph().getByText('<i>Odd</i> threads Mem').waitFor();
  assert.equal(await graph().locator('i').count(), 0);
});

scenario('a built-in chapter opens', 'Odd.codex', async () => {
  await code.click(SOURCE, 'opening', 'Just');
  await code.press('F12');
  await code.seeIn(SOURCE, /Chapter:\sMaybe/);
});

scenario('a run in all lanes waits for trust', 'Canvas.codex', async () => {
  const run = async () => (await code.see('.codelens-decoration a', /Run\sin\sall\slanes/)).click();
  await run();
  await code.see('.notification-list-item', 'needs a trusted workspace');
  await code.command('Workspaces: Manage Workspace Trust');
  await (await code.see('.workspace-trust-editor .monaco-button', /^Trust(?!ed)/)).click();
  await code.see('.workspace-trust-editor', 'You trust this folder');
  await code.command('View: Close All Editors');
  await code.open('Canvas.codex');
  await run();
  await code.seeIn(PANE, /pixel\s3\sis\s111/);
  await code.screenshot('lanes');
});

scenario('a setting reaches the server, and a missing server is named', 'Canvas.codex', async () => {
  const lens = await code.see('.codelens-decoration a', 'Threads');
  code.configure({ 'codex.codeLens': false });
  await lens.waitFor({ state: 'detached' });
  code.configure({ 'codex.executable': '/nowhere/codex-lsp' });
  await code.see('.notification-list-item', 'could not start from /nowhere/codex-lsp');
});
