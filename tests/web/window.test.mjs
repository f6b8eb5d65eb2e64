// The whole window in a browser: its picture, its input, and its rest. The harness fails any test that makes a request.
import assert from 'node:assert/strict';
import {test} from 'node:test';
import {setTimeout as sleep} from 'node:timers/promises';
import {PNG} from 'pngjs';
import {launchFirefox, useChromium} from './harness.mjs';
import {WholeWindow, markedColor, markedPixels, waitFor, windowUrl} from './whole_window.mjs';

const open = useChromium();

const onePoint = `figure {grid: false, axes: false}
view {eye: (0, -12, 0), target: (0, 0, 0)}
P = point(1, 0, 1) {color: ${markedColor}, label: false}
`;

for (const deviceScaleFactor of [1, 1.5]) {
  test(`it fills the browser's window, and a handle follows the mouse, at a pixel ratio of ${deviceScaleFactor}`, async () => {
    const app = await WholeWindow.start(open, {deviceScaleFactor});
    await app.openScene(onePoint);
    await app.page.setViewportSize({width: 1000, height: 540});
    const canvasSize = () => app.page.evaluate(() => [...document.querySelectorAll('canvas')].map(c => [c.width, c.height]));
    await waitFor(canvasSize, ([[width, height]]) => width === 1000 * deviceScaleFactor && height === 540 * deviceScaleFactor);

    const from = await app.markedSpot();
    await app.page.keyboard.down('Alt');
    await app.page.mouse.move(from.x, from.y);
    await app.page.mouse.down();
    await app.page.mouse.move(from.x - 110, from.y + 130, {steps: 2});
    await app.page.mouse.up();
    await app.page.keyboard.up('Alt');
    // Under the mouse, the handle has a line to the ground in its own colour.
    await app.page.mouse.move(500, 60);
    const to = await app.markedSpot();
    assert(Math.hypot(to.x - from.x + 110, to.y - from.y - 130) < 3, JSON.stringify({from, to}));
    assert.match(await app.text(), /P = point\(-0\.\d+, 0, -0\.\d+\)/);
  });
}

test('the wheel zooms, and a drag with the middle button pans and pastes nothing', async () => {
  const app = await WholeWindow.start(open);
  await app.openScene(onePoint);
  await app.setClipboard('b = cross((1, 0, 0), (0, 1, 0))');
  const start = await app.markedSpot();
  await app.page.mouse.move(start.x - 50, start.y + 50);
  await app.page.mouse.wheel(0, -300);
  const zoomed = await waitFor(() => app.markedSpot(), spot => spot.x > start.x + 10);
  await app.page.mouse.down({button: 'middle'});
  await app.page.mouse.move(start.x - 50, start.y + 150);
  await app.page.mouse.up({button: 'middle'});
  assert(Math.abs((await app.markedSpot()).y - zoomed.y - 100) < 2);
  assert.equal(await app.text(), onePoint);
});

test('a lesson is presented step by step, and then nothing runs', async () => {
  const app = await WholeWindow.start(open);
  await app.press('Control+l', 'Enter');
  await app.waitForTitle(/^01-.*\.scene/);
  await app.press('F5');
  await app.page.waitForFunction(() => document.fullscreenElement);
  const first = await app.screen();
  await app.press('ArrowRight');
  assert(!first.data.equals((await app.screen()).data));

  await waitFor(async () => {
    const before = await app.activity();
    await sleep(2000);
    return (await app.activity()).calls === before.calls;
  });
});

test('printed values pasted into the picking form have their mistake named', async () => {
  const app = await WholeWindow.start(open);
  await app.openScene('');
  // The camera is at the origin with a field of 90°. The click is above the middle, but the ray points below it.
  await app.setClipboard(`V = [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]
P = [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, -1.2222222, -2.2222222], [0, 0, -1, 0]]
viewport = (0, 0, 600, 600)
mouse = (450, 150)
my_origin = (0, 0, 0)
my_direction = (0.40824829, -0.40824829, -0.81649658)
`);
  await app.press('Control+3', 'Control+v');
  assert.match(await app.working(), /y-flip/);
});

test('text is cut and pasted by key, and pasted from the menu, and the picture is copied', async () => {
  const app = await WholeWindow.start(open);
  await app.openScene('a = (1, 2)\n');
  assert.equal(await app.copiedBy(() => app.press('Control+2', 'Control+a', 'Control+x')), 'a = (1, 2)\n');
  await app.setClipboard('θ = 30° # ünï\n');
  await app.press('Control+v', 'Control+1');
  await app.setClipboard('b = cross((1, 0, 0), (0, 1, 0))');
  const before = await app.screen();
  await app.command('Paste printed values');
  await waitFor(async () => !before.data.equals((await app.screen()).data));
  assert.equal(await app.text(), 'θ = 30° # ünï\nb = cross((1, 0, 0), (0, 1, 0))\n');

  await app.press('Control+c');
  const types = () => app.page.evaluate(async () => (await navigator.clipboard.read())[0].types).catch(() => ['']);
  await waitFor(types, found => found.includes('image/png'));
});

test('it says so when the browser keeps the clipboard from it', async () => {
  const app = await WholeWindow.start(open, {permissions: []});
  await app.command('Paste printed values');
  await app.waitForMessage(/Press Ctrl\+V instead/);
});

test('shortcuts and typing follow the keyboard layout', async () => {
  const app = await WholeWindow.start(open);
  await app.openScene('');
  const session = await app.page.context().newCDPSession(app.page);
  const [control, shift] = [2, 8];
  /** @type {(key: string, code: string, modifiers: number, text?: string) => Promise<void>} */
  const press = async (key, code, modifiers, text) => {
    await session.send('Input.dispatchKeyEvent', {type: 'keyDown', key, code, modifiers, text});
    await session.send('Input.dispatchKeyEvent', {type: 'keyUp', key, code, modifiers: 0});
  };

  // French: the key for 2 gives é. German: z and y change places, and / is Shift and 7. Russian has no Latin letters.
  await press('é', 'Digit2', control);
  await press('z', 'KeyY', 0, 'z');
  await press('ж', 'Semicolon', 0, 'ж');
  await session.send('Input.imeSetComposition', {text: '^', selectionStart: 1, selectionEnd: 1});
  await session.send('Input.insertText', {text: 'ê'});
  assert.equal(await app.text(), 'zжê');
  await press('/', 'Digit7', control | shift);
  assert.equal(await app.text(), '# zжê');
  await press('z', 'KeyY', control);
  assert.equal(await app.text(), 'zжê');
  await press('я', 'KeyZ', control);
  assert.equal(await app.text(), '');
});

test('an endless line gives the page back, and can be mended', async () => {
  const app = await WholeWindow.start(open);
  await app.openScene('');
  await app.enter('endless = [sum([i * j for j in range(1e5)]) for i in range(1e5)]');
  await app.enter('endless = length((5, 12))');
  assert.match(await app.working(), /: 13/);
});

test('the work and its undo outlast a lost context', async () => {
  const app = await WholeWindow.start(open);
  await app.openScene(onePoint);
  await app.enter('n = 1');
  const before = await app.markedSpot();
  const switcher = await app.page.evaluateHandle(() =>
    document.querySelector('canvas')?.getContext('webgl2')?.getExtension('WEBGL_lose_context'));
  await switcher.evaluate(extension => extension?.loseContext());
  await app.page.getByText('taken the graphics away').waitFor();
  await switcher.evaluate(extension => extension?.restoreContext());
  await app.waitForMessage(/Nothing is lost/);
  const after = await app.markedSpot();
  assert(Math.hypot(after.x - before.x, after.y - before.y) < 1);
  await app.press('Control+z');
  assert.equal(await app.text(), onePoint);
});

test('without WebGL 2 it says so', async () => {
  const page = await open('about:blank');
  await page.addInitScript(() => void (HTMLCanvasElement.prototype.getContext = () => null));
  await page.goto(windowUrl);
  await page.getByRole('alert').getByText('does not give the page WebGL 2').waitFor();
});

test('in Firefox, typed work is drawn, and comes back after a reload', async context => {
  const browser = await launchFirefox();
  context.after(() => browser.close());
  const page = await browser.newPage();
  await page.setViewport({width: 1100, height: 620});
  const showsMark = async () => markedPixels(PNG.sync.read(Buffer.from(await page.screenshot()))).length > 0;
  await page.goto(windowUrl);
  await waitFor(() => page.title(), title => title === 'untitled - vecscope');
  await page.keyboard.type(`\nP = point(0, 0, 6) {color: ${markedColor}}\n`);
  await waitFor(showsMark);

  await page.reload();
  await waitFor(() => page.title(), title => title === 'untitled - vecscope');
  assert(!await showsMark());
  await page.keyboard.press('Enter');
  await waitFor(showsMark);
});

test('Help says what needs the desktop program', async () => {
  const app = await WholeWindow.start(open);
  await app.command('What is different');
  assert.match(await app.page.getByRole('dialog').innerText(), /PDF, GIF and WebP need the desktop program/);
  await app.press('Escape');
  assert.match(await app.working(), /Dot product/);
});
