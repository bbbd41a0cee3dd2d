// code-server with the packed extension, in a browser, driven as a person would.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium } from 'playwright-core';

const scratch = process.env.SCRATCH;
const folder = join(scratch, 'workspace');
const PATIENCE = 180_000;

const SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'chat.disableAIFeatures': true,
  'window.autoDetectColorScheme': true,
  'workbench.preferredDarkColorTheme': 'Dark Modern',
  'workbench.preferredLightColorTheme': 'Light Modern',
  'editor.fontFamily': 'DejaVu Sans Mono',
  'editor.fontSize': 13,
  'editor.minimap.enabled': false,
  'editor.cursorBlinking': 'solid',
  'workbench.editor.useModal': 'off',
  'workbench.reduceMotion': 'on',
  'editor.autoClosingBrackets': 'never',
  'editor.quickSuggestions': { other: 'off' },
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  // The built-in JSON extensions would look for hosts outside this machine.
  'files.associations': { 'settings.json': 'plaintext' },
  'telemetry.telemetryLevel': 'off',
  'security.workspace.trust.startupPrompt': 'never',
  'security.workspace.trust.banner': 'never',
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
    writeFileSync(join(scratch, 'data/User/settings.json'), JSON.stringify(SETTINGS));

    const own = { 'user-data-dir': 'data', 'extensions-dir': 'extensions', config: 'config.yaml' };
    const places = Object.entries(own).map(([flag, name]) => `--${flag}=${join(scratch, name)}`);
    const installs = [join(scratch, 'codex-lsp.vsix'), packRival()].flatMap((vsix) => ['--install-extension', vsix]);
    const env = { ...process.env, EXTENSIONS_GALLERY: '{}', XDG_DATA_HOME: scratch };
    execFileSync('code-server', [...places, ...installs], { env, stdio: 'pipe' });
    const flags = ['--bind-addr=127.0.0.1:0', '--auth=none', '--disable-telemetry', '--disable-update-check'];
    this.server = spawn('code-server', [...places, ...flags], { env, detached: true, stdio: ['ignore', 'pipe', 'inherit'] });
    // It has a process group of its own, which an interrupt would not reach.
    for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => this.stop().finally(() => process.exit(1)));
    let address;
    for await (const line of createInterface({ input: this.server.stdout })) {
      if ((address = /http:\/\/127\.0\.0\.1:\d+/.exec(line)?.[0])) break;
    }
    this.server.stdout.resume();

    this.browser = await chromium.launch({ executablePath: '/usr/bin/chromium', args: ['--disable-gpu'] });
    this.page = await this.browser.newPage({ viewport: { width: 1500, height: 900 }, colorScheme: 'dark' });
    this.page.setDefaultTimeout(PATIENCE);
    await this.page.route((url) => url.hostname !== '127.0.0.1', (route) => route.abort());
    await this.page.goto(`${address}/?folder=${folder}`);
    await this.see('.explorer-item', 'Canvas.codex');
  }

  async stop() {
    await this.browser?.close();
    if (this.server?.exitCode !== null) return;
    process.kill(-this.server.pid);
    await once(this.server, 'exit');
  }

  /** A machine's settings count only in the remote file, and a change to it on disk may go unnoticed. */
  async configure(settings) {
    await this.choose('>Open Remote Settings (JSON)', 'Remote Settings (JSON)');
    await this.see('.tab.active', 'settings.json');
    await this.page.locator('.monaco-editor.focused[data-uri$="settings.json"]').waitFor();
    await this.press('Control+A');
    await this.type(JSON.stringify(settings));
    await this.see('.tab.active.dirty', 'settings.json');
    await this.press('Control+S');
    await this.see('.tab.active:not(.dirty)', 'settings.json');
    await this.command('View: Close Editor');
  }

  /** Repeats an action that a late relayout or change of focus may undo, until its own short waits succeed. */
  async persist(action) {
    for (const deadline = Date.now() + PATIENCE; ; ) {
      try {
        return await action({ timeout: PATIENCE / 10 });
      } catch (failure) {
        if (Date.now() > deadline) throw failure;
        // An open palette or menu keeps the rows that it started with.
        await this.press('Escape');
      }
    }
  }

  /** Waits for a visible element of that selector to hold the text. */
  async see(selector, text, wait) {
    const found = this.page.locator(selector).filter({ hasText: text, visible: true }).first();
    await found.waitFor(wait);
    return found;
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async type(text) {
    await this.page.keyboard.insertText(text);
  }

  /** Takes a row of the palette. */
  async choose(query, row) {
    await this.persist(async (wait) => {
      await this.press('F1');
      await this.page.locator('.quick-input-box input').fill(query, wait);
      await (await this.see('.quick-input-list .label-name', row, wait)).click(wait);
    });
  }

  async command(title) {
    await this.choose(`>${title}`, new RegExp(`${title.replace(/[()]/g, '\\$&')}$`));
  }

  async open(name) {
    await this.persist(async (wait) => {
      await (await this.see('.explorer-item', name, wait)).dblclick(wait);
      await this.see('.tab.active', name, wait);
    });
  }

  /** The lines of the first editor group, or of the one beside it. */
  lines(group) {
    return this.page.locator('.editor-group-container').nth(group).locator('.view-line');
  }

  async seeIn(group, text) {
    await this.lines(group).filter({ hasText: text }).first().waitFor();
  }

  /** Puts the cursor just after the first `text`. A click could miss, since lenses and hints move the text. */
  async goAfter(group, text) {
    const editor = this.page.locator('.editor-group-container').nth(group);
    await this.persist(async (wait) => {
      await editor.locator('.tab.active').click(wait);
      await editor.locator('.monaco-editor.focused').waitFor(wait);
      await this.press('Control+Home', 'Control+F');
      const field = editor.locator('.find-part textarea');
      await field.fill('', wait);
      await field.fill(text, wait);
      await this.see('.statusbar-item', `(${text.length} selected)`, wait);
      await this.press('Escape', 'ArrowRight');
      await editor.locator('.find-widget.visible').waitFor({ ...wait, state: 'detached' });
    });
  }

  async hover(text) {
    return this.persist(async (wait) => {
      await this.command('Show or Focus Hover');
      return this.see('.monaco-hover', text, wait);
    });
  }

  /** Waits until the word is what is marked as the cursor's counterpart. */
  async seeMarked(group, word) {
    await this.page.waitForFunction(
      ([index, wanted]) => {
        const editor = document.querySelectorAll('.editor-group-container')[index];
        const mark = editor?.querySelector('.cdr[class*="TextEditorDecorationType"]')?.getBoundingClientRect();
        const under = mark && document.elementFromPoint(mark.x + mark.width / 2, mark.y + mark.height / 2);
        return mark?.width < 10 * wanted.length && under?.textContent.includes(wanted);
      },
      [group, word],
      { polling: 200 },
    );
  }

  async reset() {
    await this.press('Escape');
    const tabs = this.page.locator('.tab');
    for (let count; (count = await tabs.count()) > 0; ) {
      await tabs.last().click();
      await this.command('View: Revert and Close Editor');
      await tabs.nth(count - 1).waitFor({ state: 'detached' });
    }
  }

  async screenshot(name) {
    if (!process.env.SCREENSHOTS) return;
    for (const colorScheme of ['light', 'dark']) {
      await this.page.emulateMedia({ colorScheme });
      await this.page.locator(`.monaco-workbench.${colorScheme === 'dark' ? 'vs-dark' : 'vs'}`).waitFor();
      // The colors of the text follow those of the frame.
      await this.page.waitForTimeout(2000);
      await this.page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${colorScheme}.png`) });
    }
  }
}
