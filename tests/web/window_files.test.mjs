// The whole window in a browser: how work comes in, goes out, and is kept.
import assert from 'node:assert/strict';
import {test} from 'node:test';
import {deflateSync, inflateSync} from 'node:zlib';
import {PNG} from 'pngjs';
import {Figure} from './figure.mjs';
import {Folder, useChromium} from './harness.mjs';
import {WholeWindow, waitFor, windowUrl} from './whole_window.mjs';

const open = useChromium();
const folder = new Folder();

/** @param {string | Uint8Array} scene */
const fragmentOf = scene => `#v1=${deflateSync(scene).toString('base64url')}`;

test('a scene is opened by dialog with its data, and saving downloads it', async () => {
  const scene = '# größe\r\ntotal = sum(table("data.csv"))\r\n';
  const app = await WholeWindow.start(open);
  const [chooser] = await Promise.all([app.page.waitForEvent('filechooser'), app.press('Control+o')]);
  await chooser.setFiles([
    {name: 'data.csv', mimeType: 'text/csv', buffer: Buffer.from('x\n1\n20\n')},
    {name: 'größe.scene', mimeType: 'text/plain', buffer: Buffer.from(scene)},
  ]);
  await app.waitForTitle(/^größe\.scene/);
  assert.match(await app.working(), /: 21/);

  await app.enter('n = 1');
  const saved = await app.downloadedBy(() => app.press('Control+s'));
  assert.equal(String(saved.bytes), `${scene}n = 1\r\n`);
  await app.waitForTitle(/^größe/);

  await app.press('Control+Shift+S');
  await app.page.keyboard.insertText('../copy');
  assert.equal((await app.downloadedBy(() => app.press('Enter'))).name, 'copy.scene');
});

test('a file that a dropped scene lacks is asked for, and dropping it completes the scene', async () => {
  const app = await WholeWindow.start(open);
  await app.openScene('total = sum(table("data.csv"))\n');
  await app.waitForMessage(/drop data\.csv on this window/);
  await app.drop({'data.csv': 'x\n1\n300\n'});
  await waitFor(() => app.working(), working => working.includes(': 301'));
});

test('unsaved work and the theme are kept across a reload and a closed tab, and are not offered beside their tab', async () => {
  const first = await WholeWindow.start(open);
  const context = first.page.context();
  await first.openScene('a = 1\n');
  await first.enter('b = 2');
  await first.press('Control+d');
  await first.enter('c = 3');
  await first.page.reload();
  await first.started();
  await first.press('Enter');
  assert.equal(await first.page.title(), '*test.scene - vecscope');
  assert.equal(await first.text(), 'a = 1\nb = 2\nc = 3\n');
  assert((await first.screen()).data[0] < 100, 'the theme is not dark');

  // If this tab were offered the work, its question would take the keys.
  const beside = await WholeWindow.inNewTab(context);
  assert.match(await beside.working(), /Dot product/);
  await beside.page.close();

  await first.page.close();
  const later = await WholeWindow.inNewTab(context);
  await later.press('Enter');
  assert.equal(await later.text(), 'a = 1\nb = 2\nc = 3\n');
  await later.press('Control+z');
  assert.equal(await later.text(), 'a = 1\n');
  assert.deepEqual(await later.page.evaluate(() => Object.keys(localStorage).filter(key => key.includes('unsaved'))), []);
});

test('work that the browser will not store raises an alarm', async () => {
  const app = await WholeWindow.start(open);
  await app.page.evaluate(() => {
    for (let size = 1 << 22, key = 0; size >= 1; ++key) {
      try {
        localStorage.setItem(String(key), 'x'.repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  await app.enter('n = 1');
  await app.waitForMessage(/not protected.*storage is full/);
});

test('a copied link holds the scene, and opens it', async () => {
  const scene = 'θ = 30° # <b> & "#"\n';
  const app = await WholeWindow.start(open);
  await app.openScene(scene);
  const link = await app.copiedBy(() => app.command('Copy a link'));
  const [address, packed] = link.split('#v1=');
  assert.deepEqual([address, String(inflateSync(Buffer.from(packed, 'base64url')))], [windowUrl, scene]);

  const other = await WholeWindow.inNewTab(app.page.context(), link);
  await other.waitForTitle(/^from a link/);
  assert.equal(await other.text(), scene);
  await other.enter('n = 1');
  assert.equal(await other.page.evaluate(() => location.href), windowUrl);
});

test('a link takes no unsaved work away, in the same tab or after it', async () => {
  const app = await WholeWindow.start(open);
  const context = app.page.context();
  await app.openScene('');
  await app.enter('mine = 1');
  const before = await app.screen();
  await app.page.evaluate(fragment => void (location.hash = fragment), fragmentOf('theirs = 2\n'));
  // The question about the unsaved work dims the window.
  await waitFor(async () => (await app.screen()).data[0] < before.data[0]);
  await app.press('Escape');
  assert.equal(await app.text(), 'mine = 1\n');
  await app.page.close();

  const linked = await WholeWindow.inNewTab(context, windowUrl + fragmentOf('theirs = 2\n'));
  await linked.waitForTitle(/^from a link/);
  await linked.press('Escape');
  await linked.enter('theirs = 3');
  await linked.press('Control+z');
  await linked.page.close();

  const later = await WholeWindow.inNewTab(context);
  await later.press('Enter');
  assert.equal(await later.text(), 'mine = 1\n');
});

test('a link that cannot be read says why, and changes nothing', async () => {
  const app = await WholeWindow.start(open);
  await app.openScene('a = 1\n');
  for (const [fragment, reason] of /** @type {const} */ ([
    [fragmentOf('b = cross((1, 0, 0), (0, 1, 0))\n').slice(0, -4), /damaged or cut short/],
    ['#v2=abc', /later release/],
    [fragmentOf(Uint8Array.of(0xff, 0xfe)), /damaged/],
    [fragmentOf(' '.repeat(50e6)), /too large/],
  ])) {
    await app.page.evaluate(given => void (location.hash = given), fragment);
    await app.waitForMessage(reason);
  }
  assert.equal(await app.text(), 'a = 1\n');
});

test('it exports a PNG, an SVG and a live page', async () => {
  const app = await WholeWindow.start(open);
  await app.openScene('figure {size: (400, 300)}\nc = cross((2, 0, 0), (0, 3, 0))\n');
  /** @param {string} name */
  const exported = async name => {
    await app.press('Control+e', 'Enter');
    await app.page.keyboard.insertText(name);
    return app.downloadedBy(() => app.press('Enter'));
  };

  const png = PNG.sync.read((await exported('figure.png')).bytes);
  assert.deepEqual([png.width, png.height], [400, 300]);
  assert(new Set(png.data).size > 50, 'the picture is blank');
  assert.match(String((await exported('figure.svg')).bytes), /<svg[^>]* width="400"[^]*<path/);

  const live = await open(folder.write('figure.html', (await exported('figure.html')).bytes));
  assert.deepEqual((await (await Figure.in(live)).values()).c, [0, 0, 6]);
});
