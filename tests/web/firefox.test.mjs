import assert from 'node:assert/strict';
import {test} from 'node:test';
import {Folder, launchFirefox} from './harness.mjs';

/** @import {FigureElement} from './figure.mjs' */

test('in Firefox, a figure starts from a file, and a drag changes its values and its picture', async context => {
  const browser = await launchFirefox();
  context.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(new Folder().pageOf('a = (3, 1)\nb = (1, 2)\nparallelogram(a, b)\n'));
  const look = () => page.$eval('vecscope-figure', async element => {
    const figure = /** @type {FigureElement} */ (element);
    await figure.ready;
    const values = await figure.values();
    while (figure.dataset.state !== 'resting') await new Promise(requestAnimationFrame);
    const boxes = [...figure.querySelectorAll('.vs-handle')].map(handle => handle.getBoundingClientRect());
    const places = boxes.map(box => ({x: box.x + box.width / 2, y: box.y + box.height / 2}));
    return {values, places, picture: figure.querySelector('canvas')?.toDataURL()};
  });
  const before = await look();
  const [a, b] = before.places;
  await page.mouse.move(a.x, a.y);
  await page.mouse.down();
  await page.mouse.move((a.x + b.x) / 2, b.y, {steps: 4});
  await page.mouse.up();
  const after = await look();
  assert.deepEqual(after.values.a, [2, 2]);
  assert.notEqual(after.picture, before.picture);
});
