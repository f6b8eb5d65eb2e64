// A live figure under fingers on a phone, within a page that scrolls.
import assert from 'node:assert/strict';
import {test} from 'node:test';
import {fileURLToPath} from 'node:url';
import {readFileSync} from 'node:fs';
import {Figure, moved} from './figure.mjs';
import {Fingers, Folder, accessibilityFaults, phone, useChromium} from './harness.mjs';

const folder = new Folder();
const visit = useChromium();
const alone = folder.pageOf('a = (3, 1)\nb = (1, 2)\nc = a + b\n');
const inArticle = folder.write('article.html', readFileSync(fileURLToPath(alone), 'utf8')
  .replace('</main>', '<p style="height: 300vh">More words.</p></main>'));

/** @param {import('playwright-core').Page} page */
const scrolled = page => page.evaluate(() => scrollY);

test('one finger drags a handle, even downwards, and a tap shows the working', async () => {
  const figure = await Figure.in(await visit(inArticle, phone));
  const [a, b] = [await figure.placeOf('a'), await figure.placeOf('b')];
  const unit = (a.x - b.x) / 2;
  const beside = moved(a, 8, 8);
  await (await Fingers.on(figure.page)).swipe([beside, moved(beside, 0, -2 * unit)]);
  assert.deepEqual((await figure.values()).a, [3, 3]);
  assert.equal(await scrolled(figure.page), 0);

  await figure.page.touchscreen.tap(b.x, b.y);
  await figure.rest();
  assert.match(await figure.page.locator('.vs-subject').innerText(), /^b = /);
  assert.deepEqual(await accessibilityFaults(figure.page), []);
  assert.equal(await figure.page.evaluate(() => document.documentElement.scrollWidth), phone.viewport.width);
});

test('two fingers pan and zoom the figure, and not the page', async () => {
  const figure = await Figure.in(await visit(inArticle, phone));
  const [a, b, text] = [await figure.placeOf('a'), await figure.placeOf('b'), await figure.get('text')];
  // What is under each finger stays under it.
  const middle = {x: (a.x + b.x) / 2, y: (a.y + b.y) / 2};
  const target = (/** @type {{x: number, y: number}} */ p) => moved(p, (p.x - middle.x) / 2 - 10, (p.y - middle.y) / 2 - 40);
  await (await Fingers.on(figure.page)).swipe([a, target(a)], [b, target(b)]);
  const now = await figure.placeOf('a');
  assert(Math.hypot(now.x - target(a).x, now.y - target(a).y) < 3, JSON.stringify([now, target(a)]));
  assert.equal(await figure.get('text'), text);
  assert.deepEqual(await figure.page.evaluate(() => [scrollY, visualViewport?.scale]), [0, 1]);
});

test('a finger on empty space scrolls the page, or moves the view where nothing can scroll', async () => {
  const stroke = /** @type {[{x: number, y: number}, {x: number, y: number}]} */ ([{x: 40, y: 560}, {x: 40, y: 460}]);
  const article = await Figure.in(await visit(inArticle, phone));
  await (await Fingers.on(article.page)).swipe(stroke);
  await article.page.waitForFunction(() => scrollY > 50);

  const figure = await Figure.in(await visit(alone, phone));
  const before = await figure.placeOf('a');
  await (await Fingers.on(figure.page)).swipe(stroke);
  assert(Math.abs((await figure.placeOf('a')).y - (before.y - 100)) < 2);
});

test('the wheel scrolls the page, and zooms with Ctrl', async () => {
  const figure = await Figure.in(await visit(inArticle));
  const {page} = figure;
  const gap = async () => (await figure.placeOf('a')).x - (await figure.placeOf('b')).x;
  const before = await gap();
  await page.mouse.move(400, 300);
  await page.keyboard.down('Control');
  await page.mouse.wheel(0, -100);
  await page.keyboard.up('Control');
  const zoomed = await gap();
  assert(zoomed > 1.1 * before);
  assert.equal(await scrolled(page), 0);
  await page.mouse.wheel(0, 100);
  await page.waitForFunction(() => scrollY > 50);
  assert(Math.abs(await gap() - zoomed) < 0.01);
});
