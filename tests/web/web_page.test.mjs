// A live figure as a part of the web: its text, its themes, its neighbours, and what is left when something fails.
import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {join} from 'node:path';
import {test} from 'node:test';
import {fileURLToPath} from 'node:url';
import {PNG} from 'pngjs';
import {Figure, disagreement, moved} from './figure.mjs';
import {Folder, accessibilityFaults, program, root, useChromium} from './harness.mjs';

/** @import {FigureElement} from './figure.mjs' */

const folder = new Folder();
const visit = useChromium();
const scene = `figure {title: "Two vectors"}
a = (3, 1) {color: orange, note: "Drag $a$, and watch $\\frac{1}{2} a \\cdot b$."}
b = (1, 2) {color: yellow, readout: true}
`;
const url = folder.pageOf(scene);
const html = readFileSync(fileURLToPath(url), 'utf8');

/** @param {Figure} figure */
async function assertDraggable(figure) {
  const [before, place] = [await figure.picture(), await figure.placeOf('a')];
  await figure.drag(place, moved(place, -60, -50));
  assert((await figure.values()).a[1] > 1);
  assert(disagreement(before, await figure.picture()) > 20);
}

test('with no script, the picture and its caption stay, in the reader\'s theme', async () => {
  for (const colorScheme of /** @type {const} */ (['light', 'dark'])) {
    const page = await visit(url, {javaScriptEnabled: false, colorScheme});
    const picture = page.getByRole('img');
    assert.equal(await picture.count(), 1);
    assert.equal(await picture.locator('rect').first().getAttribute('fill') === '#ffffff', colorScheme === 'light');
    assert(Number((await picture.boundingBox())?.height) > 400);
    assert.equal(await page.locator('.vs-caption > p mfrac:visible').count(), 1);
  }
});

/** @param {string} text A page's. */
function withoutWebGl(text) {
  return text.replace('<script>', `<script>{
    const Original = Blob;
    Blob = class extends Original {
      constructor(parts, options) { super(['OffscreenCanvas.prototype.getContext = () => null;', ...parts], options); }
    };
  }`);
}

test('with no WebGL 2, a simple figure is live as SVG', async () => {
  const page = await visit(folder.write('plain.html', withoutWebGl(html)));
  const figure = await Figure.in(page);
  const picture = page.locator('.vs-stage > svg[role=img]');
  const before = await picture.innerHTML();
  const place = await figure.placeOf('a');
  await figure.drag(place, moved(place, -60, -50));
  assert((await figure.values()).a[1] > 1);
  assert.notEqual(await picture.innerHTML(), before);
  assert.deepEqual(await accessibilityFaults(page), []);
});

test('with no WebGL 2, a crowded figure stays a picture, and ready says why', async () => {
  const crowded = folder.pageOf('a = (3, 1)\n[sphere((i, 0, 1), 0.4) for i in range(40)]\n');
  const page = await visit(folder.write('crowded.html', withoutWebGl(readFileSync(new URL(crowded), 'utf8'))));
  const figure = new Figure(page.locator('vecscope-figure'));
  await assert.rejects(figure.element.evaluate((/** @type {FigureElement} */ element) => element.ready), /WebGL 2/);
  assert(await page.locator('svg:visible').isVisible());
  assert.equal(await page.locator('canvas, button').count(), 0);
  assert.deepEqual((await figure.values()).a, [3, 1]);
  assert.deepEqual(await accessibilityFaults(page), []);
});

test('it follows the theme as that changes, unless one was chosen', async () => {
  const figure = await Figure.in(await visit(url, {colorScheme: 'dark'}));
  assert((await figure.picture()).data[0] < 50);
  assert.deepEqual(await accessibilityFaults(figure.page), []);
  await figure.page.emulateMedia({colorScheme: 'light'});
  assert((await figure.picture()).data[0] > 200);
  assert.deepEqual(await accessibilityFaults(figure.page), []);

  const chosen = folder.pageOf('figure {theme: "dark"}\nv = (1, 2)\n', '--theme', 'light');
  assert((await (await Figure.in(await visit(chosen, {colorScheme: 'dark'}))).picture()).data[0] > 200);
});

test('it has a pixel for each of the screen\'s, and follows the window\'s size', async () => {
  const figure = await Figure.in(await visit(url, {viewport: {width: 400, height: 500}, deviceScaleFactor: 2.5}));
  assert.equal((await figure.picture()).width, 1000);
  await figure.page.setViewportSize({width: 600, height: 400});
  assert.equal((await figure.picture()).width, 1500);
  await assertDraggable(figure);
});

test('what the user wrote stays text', async () => {
  const words = '</script></title></style><!--<script><b id=mine>&amp; \' `';
  const figure = await Figure.in(await visit(folder.pageOf(`figure {title: "${words}"}
a = (3, 1) {label: "${words}", note: "${words} $\\text{<b id=mine>} < 1$", readout: "${words}"}
t = "${words}" {working: true} # ${words}
point(1, 1) {label: "${words}"}
`, '--embed')));
  await figure.press('Working');
  for (let i = 0; i < 3; ++i) {
    assert.equal(await figure.page.locator('#mine').count(), 0);
    await figure.press('The next thing');
  }
  assert.equal(await figure.page.title(), words);
  assert.equal(await figure.page.getByRole('heading').innerText(), words);
  assert.equal((await figure.values()).t, words);
});

test('a file whose name is in a variable keeps that name, and loses its folders', async () => {
  const obj = 'v 0 0 0\nv 1 0 0.1\nv 9 9 9\nv 0 1 0\nf 1 2 4\n';
  for (const name of ['part.obj', 'private/part.obj']) folder.write(name, obj.replace('0.1', name === 'part.obj' ? '0.1' : '0.7'));
  folder.write('model.glb', readFileSync(join(root, 'tests/cli/gltf/draco.glb')));
  folder.write('a.csv', 'who,x,z\nme,1,2\nyou,3,4\n');
  folder.write('scan.xyz', '1 2 3 255 0 0\n4 5 6 0 255 0\n');
  const scenes = [`f = "a.csv"\nt = table(f)\nnames = ["part.obj", "model.glb", "private/part.obj"]
sizes = [mesh(name).triangles for name in names]\nd = [distance(point(1, 0, 1), mesh(name)) for name in names]\n`,
                  'names = ["a.csv", "scan.xyz", "part.obj"]\np = [points(name)[1] for name in names]\nn = count(points(names[2]))\n'];
  for (const text of scenes) {
    const figure = await Figure.in(await visit(folder.pageOf(text)));
    const expected = folder.run(['eval', '--json', '-e', text]).out.replace('private/part.obj', '4-part.obj');
    assert.deepEqual(await figure.values(), JSON.parse(expected).values);
  }
});

test('it prints on one light page, in its true proportions', async () => {
  const round = folder.pageOf('figure {grid: false, axes: false}\ncircle((0, 0), 1) {color: red, label: false}\n');
  const figure = await Figure.in(await visit(round, {colorScheme: 'dark'}));
  folder.write('printed.pdf', await figure.page.pdf({format: 'A4'}));
  assert.match(folder.run(['printed.pdf'], {command: 'pdfinfo'}).out, /Pages: +1\n/);
  folder.run(['-r', '50', '-png', '-singlefile', 'printed.pdf', 'printed'], {command: 'pdftoppm'});
  const {data, width, height} = PNG.sync.read(readFileSync(join(folder.path, 'printed.png')));
  const pixels = Array.from({length: width * height}, (_, index) => index);
  assert(pixels.filter(index => data[4 * index + 1] < 100).length < 0.02 * pixels.length);
  const red = pixels.filter(index => data[4 * index] - data[4 * index + 2] > 40);
  const extent = (/** @type {number[]} */ values) => Math.max(...values) - Math.min(...values);
  const [across, down] = [extent(red.map(index => index % width)), extent(red.map(index => Math.floor(index / width)))];
  assert(across > 50 && Math.abs(across - down) < 4, `${across} by ${down}`);
});

test('it works in a sandboxed iframe, and the browser refuses it any request', async () => {
  folder.write('inner.html', html);
  const page = await visit(folder.write('outer.html', '<iframe sandbox="allow-scripts" src="inner.html" width="700" height="500"></iframe>'));
  await assertDraggable(await Figure.in(page.frameLocator('iframe')));
  assert.deepEqual(await page.frames()[1].evaluate(() => performance.getEntriesByType('resource').map(entry => entry.name)), []);
});

test('twenty figures share one worker, start as they come into view, and outlive a lost context', async () => {
  const element = String(html.match(/<vecscope-figure whole-page>[^]*<\/vecscope-figure>/)?.[0]);
  const page = await visit(folder.write('twenty.html', html.replace(element, () => element.repeat(20))),
                           {viewport: {width: 480, height: 400}});
  const first = await Figure.in(page);
  assert(await page.locator('canvas').count() < 4);
  for (let index = 1; index < 20; ++index) await Figure.in(page, index);
  assert.equal(await page.locator('canvas').count(), 20);
  assert.equal(page.workers().length, 1);

  const last = await Figure.in(page, 19);
  const worker = page.workers()[0];
  await worker.evaluate(() => {
    const {clear} = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.clear = function () {
      WebGL2RenderingContext.prototype.clear = clear;
      Reflect.set(self, 'lost', this);
      this.getExtension('WEBGL_lose_context')?.loseContext();
    };
  });
  await assertDraggable(last);
  assert(await worker.evaluate(() => Reflect.get(self, 'lost').isContextLost()));
  assert.deepEqual((await first.values()).a, [3, 1]);
  await assertDraggable(await Figure.in(page));
});

test('a script makes a figure of its own, which keeps its edits when it is taken out and put back', async () => {
  const page = await visit(url);
  await page.evaluate(() => {
    const figure = Object.assign(document.createElement('vecscope-figure'), {text: 'a = (2, 1)\nb = (0, 3)\n'});
    document.querySelector('vecscope-figure')?.replaceWith(figure);
  });
  const figure = await Figure.in(page);
  await assertDraggable(figure);
  const values = await figure.values();
  await figure.element.evaluate(async element => {
    element.remove();
    await new Promise(requestAnimationFrame);
    document.body.prepend(element);
  });
  assert.deepEqual(await figure.values(), values);
});

test('no scene is worked out on the page\'s own thread, and an endless one ends with a message', async () => {
  const withoutEngine = html.replace('<script>', '<script>delete window.WebAssembly;');
  const figure = await Figure.in(await visit(folder.write('worker-only.html', withoutEngine)));
  await figure.set({text: 'x = sum([sum([sin(i * j) for j in range(100000)]) for i in range(100000)])\n'});
  assert.match(await figure.page.getByRole('status').innerText(), /limit|budget|more than/);
  await figure.set({text: scene});
  await assertDraggable(figure);
});

test('if the engine fails on one figure, that one says so and the others go on', async () => {
  const element = String(html.match(/<vecscope-figure whole-page>[^]*<\/vecscope-figure>/)?.[0]);
  const page = await visit(folder.write('two.html', html.replace(element, () => element.repeat(2))));
  const [first, second] = [await Figure.in(page, 0), await Figure.in(page, 1)];
  await first.set({text: scene.replace('(1, 2)', '(0, 2)')});
  await page.workers()[0].evaluate(() => {
    OffscreenCanvas.prototype.transferToImageBitmap = () => { throw new Error('out of memory'); };
  });
  await second.handle('a').press('ArrowUp');
  await second.element.getByRole('status').getByText('out of memory').waitFor();
  await assertDraggable(await Figure.in(page, 0));
  assert.deepEqual((await first.values()).b, [0, 2]);
  await second.press('Reset');
  await assertDraggable(second);
});

test('at rest, it asks for no frame, sets no timer and sends no message', async () => {
  const counting = html.replace('<script>', `<script>var calls = [];
    for (const [owner, name] of [[window, 'setTimeout'], [window, 'setInterval'], [Worker.prototype, 'postMessage']]) {
      const original = owner[name];
      owner[name] = function (...values) { calls.push(name); return original.apply(this, values); };
    }`);
  const figure = await Figure.in(await visit(folder.write('counting.html', counting)));
  await assertDraggable(figure);
  await figure.page.evaluate(`{
    const original = requestAnimationFrame;
    requestAnimationFrame = callback => (calls.push('frame'), original(callback));
  }`);
  assert.notDeepEqual(await figure.page.evaluate('calls.splice(0)'), []);
  await figure.page.waitForTimeout(1000);
  assert.deepEqual(await figure.page.evaluate('[...calls, ...document.getAnimations()]'), []);
});

test('the examples of the manual work', async () => {
  const manual = readFileSync(join(root, 'docs/web.md'), 'utf8');
  const fences = (/** @type {string} */ language) =>
    [...manual.matchAll(new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\`$`, 'gm'))].map(match => match[1]);
  const [[commands], [frame, script]] = [fences('sh'), fences('html')];
  const empty = new Folder();
  empty.run(['-ec', `vecscope() { "$0" "$@"; }\n${commands}`, program], {command: 'bash'});
  assert.equal(empty.read('pages/cross.html'), empty.read('cross.html'));
  await Figure.in((await visit(empty.write('frame.html', frame))).frameLocator('iframe'));

  const page = await visit(empty.write('script.html', empty.read('cross.html').replace('</body>', `${script}</body>`)));
  const figure = await Figure.in(page, 1);
  const [logged] = await Promise.all([page.waitForEvent('console', message => message.type() === 'log'), figure.handle('a').press('ArrowUp')]);
  assert(Number(logged.text()) > 5);
});
