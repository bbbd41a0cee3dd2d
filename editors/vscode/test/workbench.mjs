// code-server with the packed extension, in a browser, driven as a person would.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from 'playwright-core';

const scratch = process.env.SCRATCH;
const folder = join(scratch, 'workspace');
const PATIENCE = 90_000;

const SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'chat.disableAIFeatures': true,
  'window.autoDetectColorScheme': true,
  'workbench.preferredDarkColorTheme': 'Default Dark Modern',
  'workbench.preferredLightColorTheme': 'Default Light Modern',
  'editor.fontFamily': 'DejaVu Sans Mono',
  'editor.fontSize': 13,
  'editor.minimap.enabled': false,
  'editor.autoClosingBrackets': 'never',
  'editor.quickSuggestions': { other: 'off' },
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'security.workspace.trust.startupPrompt': 'never',
};

/** Stands for Cobblestone's own extension, which claims the same language. */
function packRival() {
  const rival = join(scratch, 'rival');
  mkdirSync(rival);
  const contributes = { languages: [{ id: 'codex', extensions: ['.codex'] }] };
  const manifest = { name: 'codex-lang', publisher: 'codex', version: '0.1.0', engines: { vscode: '^1.80.0' }, contributes };
  writeFileSync(join(rival, 'package.json'), JSON.stringify(manifest));
  const vsce = join(import.meta.dirname, '../node_modules/.bin/vsce');
  const flags = ['--no-dependencies', '--allow-missing-repository', '--skip-license'];
  execFileSync(vsce, ['package', ...flags, '--out', 'rival.vsix'], { cwd: rival, stdio: 'pipe' });
  return join(rival, 'rival.vsix');
}

export class Workbench {
  async start(files) {
    cpSync('examples/Canvas.codex', join(folder, 'Canvas.codex'));
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
    mkdirSync(join(scratch, 'data/User'), { recursive: true });
    this.configure({});

    const places = ['--user-data-dir', join(scratch, 'data'), '--config', join(scratch, 'config.yaml')];
    const installs = [join(scratch, 'codex-lsp.vsix'), packRival()].flatMap((vsix) => ['--install-extension', vsix]);
    const env = { ...process.env, EXTENSIONS_GALLERY: '{}' };
    execFileSync('code-server', [...places, ...installs], { env, stdio: 'pipe' });
    const flags = ['--bind-addr=127.0.0.1:0', '--auth=none', '--disable-telemetry', '--disable-update-check'];
    this.server = spawn('code-server', [...places, ...flags], { env, detached: true, stdio: ['ignore', 'pipe', 'inherit'] });
    let address;
    for await (const line of createInterface({ input: this.server.stdout })) {
      if ((address = /http:\/\/127\.0\.0\.1:\d+/.exec(line)?.[0])) break;
    }
    this.server.stdout.resume();

    this.browser = await chromium.launch({ executablePath: '/usr/bin/chromium' });
    this.page = await this.browser.newPage({ viewport: { width: 1500, height: 900 }, colorScheme: 'dark' });
    this.page.setDefaultTimeout(PATIENCE);
    await this.page.route((url) => url.hostname !== '127.0.0.1', (route) => route.abort());
    await this.page.goto(`${address}/?folder=${folder}`);
  }

  async stop() {
    await this.browser?.close();
    if (this.server?.exitCode !== null) return;
    process.kill(-this.server.pid);
    await once(this.server, 'exit');
  }

  configure(settings) {
    writeFileSync(join(scratch, 'data/User/settings.json'), JSON.stringify({ ...SETTINGS, ...settings }));
  }

  /** Waits for an element of that selector to hold the text. */
  async see(selector, text) {
    const found = this.page.locator(selector).filter({ hasText: text }).first();
    await found.waitFor();
    return found;
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async command(title) {
    await this.press('F1');
    await this.page.locator('.quick-input-box input').fill(`>${title}`);
    await (await this.see('.quick-input-list .monaco-list-row', title)).click();
  }

  async open(name) {
    await (await this.see('.explorer-item', name)).dblclick();
    await this.see('.tab.active', name);
  }

  /** The lines of the first editor group, or of the one beside it. */
  lines(group) {
    return this.page.locator('.editor-group-container').nth(group).locator('.view-line');
  }

  async seeIn(group, text) {
    await this.lines(group).filter({ hasText: text }).first().waitFor();
  }

  /** Clicks just inside `word`, on the first line that holds `context`. */
  async click(group, context, word) {
    await this.seeIn(group, context);
    const spans = this.lines(group).filter({ hasText: context }).first().locator('span > span');
    const span = spans.filter({ hasText: word }).first();
    const [box, text] = [await span.boundingBox(), await span.textContent()];
    await this.page.mouse.click(box.x + (box.width * (text.indexOf(word) + 1)) / text.length, box.y + box.height / 2);
  }

  /** Waits until the word is what is marked as the cursor's counterpart. */
  async seeMarked(group, word) {
    await this.page.waitForFunction(
      ([index, wanted]) => {
        const editor = document.querySelectorAll('.editor-group-container')[index];
        const mark = editor.querySelector('.cdr[class*="TextEditorDecorationType"]')?.getBoundingClientRect();
        const under = mark && document.elementFromPoint(mark.x + mark.width / 2, mark.y + mark.height / 2);
        return mark?.width < 80 && under?.textContent.includes(wanted);
      },
      [group, word],
    );
  }

  async reset() {
    await this.press('Escape', 'Control+1');
    await this.command('File: Revert File');
    await this.command('View: Close All Editors');
  }

  async screenshot(name) {
    if (!process.env.SCREENSHOTS) return;
    for (const colorScheme of ['light', 'dark']) {
      await this.page.emulateMedia({ colorScheme });
      await this.page.locator(`.monaco-workbench.${colorScheme === 'dark' ? 'vs-dark' : 'vs'}`).waitFor();
      await sleep(2000);
      await this.page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${colorScheme}.png`) });
    }
  }
}
