// A live figure under the mouse and the keyboard, and as a page's script drives it.
import assert from 'node:assert/strict';
import {test} from 'node:test';
import {Figure, disagreement, moved} from './figure.mjs';
import {Folder, accessibilityFaults, useChromium} from './harness.mjs';

/** @import {FigureElement} from './figure.mjs' */

const folder = new Folder();
const visit = useChromium();

const flat = 'a = (3, 1)\nb = (1, 2)\nd = dot(a, b) {readout: true}\n';
const flatPage = folder.pageOf(flat);
const solidPage = folder.pageOf('a = (1.5, 0, 0)\nb = (0.25, 1, 0.5)\nc = cross(a, b)\n');
const lessonPage = folder.pageOf(`figure {title: "Scaling $v$"}
v = (2, 1) {step: 1, note: "First comes $v$."}
k = 1 {range: (0, 4), step: 2, note: "How long is $k v$?"}
w = k * v {color: orange, step: 2}
n = length(w) {step: 2, answer: true, readout: true, note: "It is {n}."}
p = point(cos(time), sin(time)) {step: 3, note: "Now it turns."}
`);

test('a drag snaps, rewrites the text and tells the page; Escape and Reset take it back', async () => {
  const figure = await Figure.in(await visit(flatPage));
  const {page} = figure;
  const changes = await page.evaluateHandle(() => {
    const texts = /** @type {string[]} */ ([]);
    document.addEventListener('change', event => texts.push(/** @type {FigureElement} */ (event.target).text));
    return texts;
  });
  const [a, b] = [await figure.placeOf('a'), await figure.placeOf('b')];
  const unit = (a.x - b.x) / 2;
  await figure.dragWithoutRelease(a, moved(a, -unit + 3, -unit - 2));
  await figure.rest();
  assert.match(await page.locator('.vs-tag').innerText(), /\(2, 2\) · /);
  await page.mouse.up();
  assert.deepEqual(await figure.values(), {a: [2, 2], b: [1, 2], d: 6});
  assert.equal((await changes.jsonValue()).at(-1), flat.replace('(3, 1)', '(2, 2)'));
  assert.match(await page.locator('.vs-readouts').innerText(), /=\s+6/);

  await figure.dragWithoutRelease(b, moved(b, -40, 60));
  assert.notDeepEqual((await figure.values()).b, [1, 2]);
  await page.keyboard.press('Escape');
  await page.mouse.up();
  assert.deepEqual((await figure.values()).b, [1, 2]);

  await figure.press('Reset');
  assert.equal(await figure.get('text'), flat);
});

test('a drag on empty space orbits and edits nothing, and Home puts the view back', async () => {
  const figure = await Figure.in(await visit(solidPage));
  const [before, text, empty] = [await figure.picture(), await figure.get('text'), await figure.emptyPlace()];
  await figure.drag(empty, moved(empty, 90, 20));
  assert(disagreement(before, await figure.picture()) > 100);
  assert.equal(await figure.get('text'), text);
  await figure.page.keyboard.press('Home');
  assert.equal(disagreement(before, await figure.picture()), 0);
});

test('a click shows the working as MathML, which follows a drag', async () => {
  const figure = await Figure.in(await visit(folder.pageOf('a = (3, 1)\nb = (1, 2)\np = project(b, a)\n')));
  const [a, b] = [await figure.placeOf('a'), await figure.placeOf('b')];
  const working = figure.page.getByRole('group', {name: 'Working of the selection'});
  await figure.page.mouse.click(a.x, a.y);
  await figure.page.keyboard.down('Shift');
  const shifted = await figure.placeOf('b');
  await figure.page.mouse.click(shifted.x, shifted.y);
  await figure.page.keyboard.up('Shift');
  await figure.rest();
  assert.notDeepEqual(shifted, b, 'the picture makes room for the working');
  assert.match(await working.innerText(), /Dot product\s+5/);
  assert(await working.locator('math mn').count() > 4);
  await figure.handle('b').press('ArrowUp');
  await figure.rest();
  assert.doesNotMatch(await working.innerText(), /Dot product\s+5\s/);
  assert.deepEqual(await accessibilityFaults(figure.page), []);
  await figure.press('Close the working');
  assert(await working.isHidden());
});

test('Tab reaches every handle, and the keys move it in three directions', async () => {
  const figure = await Figure.in(await visit(solidPage));
  const {keyboard} = figure.page;
  await keyboard.press('Tab');
  for (const name of ['a', 'b']) {
    await keyboard.press('Tab');
    const places = [(await figure.values())[name]];
    for (const key of ['ArrowRight', 'ArrowUp', 'PageDown']) {
      await keyboard.press(key);
      places.push((await figure.values())[name]);
    }
    const [u, v, w] = [1, 2, 3].map(i => places[i].map((/** @type {number} */ x, /** @type {number} */ k) => x - places[i - 1][k]));
    const volume = u[0] * (v[1] * w[2] - v[2] * w[1]) - u[1] * (v[0] * w[2] - v[2] * w[0]) + u[2] * (v[0] * w[1] - v[1] * w[0]);
    assert(Math.abs(volume) > 0.5 * Math.hypot(...u) * Math.hypot(...v) * Math.hypot(...w), JSON.stringify(places));
    assert.match(String(await figure.handle(name).getAttribute('aria-valuetext')), new RegExp(`\\(${places[3][0]}, `));
  }
  await keyboard.press('Enter');
  await figure.rest();
  assert.match(await figure.page.locator('.vs-subject').innerText(), /^b = /);
});

test('a lesson goes by steps, keeps its answer back, and has its slider and its time', async () => {
  const figure = await Figure.in(await visit(lessonPage));
  const {page} = figure;
  const caption = () => page.locator('.vs-caption > p').innerText();
  const slider = page.getByRole('slider', {name: 'k', exact: true});
  assert.equal(await figure.get('step'), 1);
  assert.match(await caption(), /^First comes/);
  assert.equal(await slider.count(), 0);

  await page.keyboard.press('PageDown');
  assert.equal(await figure.get('step'), 2);
  assert.doesNotMatch(await caption(), /It is/);
  await figure.press('Working');
  for (let i = 0; i < 4; ++i) {
    assert.doesNotMatch(await page.locator('.vs-subject').innerText(), /^n = /);
    await figure.press('The next thing');
  }
  await figure.press('Show the answer');
  assert.match(await caption(), /It is 2\.24/);

  const box = /** @type {{x: number, y: number, width: number, height: number}} */ (await slider.boundingBox());
  await page.mouse.click(box.x + box.width - 2, box.y + box.height / 2);
  assert.deepEqual((await figure.values()).w, [8, 4]);
  await slider.press('ArrowLeft');
  assert.equal((await figure.values()).k, 3.92);
  assert.equal(await figure.get('step'), 2);
  assert.deepEqual(await accessibilityFaults(page), []);

  await figure.press('Next step');
  await page.getByRole('button', {name: 'Play time'}).click();
  while ((await figure.values()).p[1] === 0) await page.evaluate(() => new Promise(requestAnimationFrame));
  await figure.press('Pause time');
  await page.getByRole('slider', {name: 'time'}).press('End');
  assert(Math.abs((await figure.values()).p[0] - Math.cos(10)) < 1e-12);

  await figure.press('Reset');
  assert.equal(await figure.get('step'), 1);
  const {k, p} = await figure.values();
  assert.deepEqual([k, p], [1, [1, 0, 0]]);
});

test('two things are not related while that could give an answer away', async () => {
  const figure = await Figure.in(await visit(folder.pageOf('a = (2, 1)\nb = (1, 3)\nd = dot(a, b) {step: 1, answer: true, readout: true}\n')));
  const relate = async () => {
    await figure.handle('a').press('Enter');
    await figure.rest();
    await figure.handle('b').click({modifiers: ['Shift']});
    await figure.rest();
    return figure.page.locator('.vs-working').innerText();
  };
  assert.doesNotMatch(await relate(), /Dot product/);
  await figure.press('Show the answer');
  assert.match(await relate(), /Dot product/);
});

test('a step glides, unless the reader asks for reduced motion', async () => {
  const url = folder.pageOf('v = (step, 1) {step: 1}\nw = (1, 2) {step: 2}\n');
  for (const reducedMotion of /** @type {const} */ (['no-preference', 'reduce'])) {
    const figure = await Figure.in(await visit(url, {reducedMotion}));
    const x = await figure.element.evaluate(async (/** @type {FigureElement} */ element) => {
      /** @type {HTMLElement} */ (element.querySelector('.vs-next')).click();
      return (await element.values()).v[0];
    });
    assert.equal(x === 2, reducedMotion === 'reduce', `${x}`);
  }
});

test('a script sets the text and the step, and reads what eval gives', async () => {
  const figure = await Figure.in(await visit(lessonPage));
  await figure.set({step: 99});
  assert.equal(await figure.get('step'), 3);
  const text = 'M = [[1, 2], [3, 4]]\nh = intersect(ray((0, 0, 5), (0, 0, -1)), sphere((0, 0, 0), 2))\nu = normalize((0, 0))\n';
  await figure.set({text});
  assert.deepEqual(await figure.values(), JSON.parse(folder.run(['eval', '--json', '-e', text]).out).values);
  assert.equal(await figure.get('step'), 0);

  await figure.set({text: 'a = (1, 2)\nb = <i>nothing</i>\n'});
  assert.match(await figure.page.getByRole('status').innerText(), /^Line 2: /);
  assert.deepEqual(await figure.values(), {a: [1, 2]});
});

test('the options of render are where the figure starts', async () => {
  const recording = 'x = 0.1\nt = time\n---\nx = 0.2\n---\nx = 0.3\n';
  const figure = await Figure.in(await visit(folder.pageOf(recording, '--frame', '1', '--numbers', 'float32', '--time', '2')));
  const evaluated = folder.run(['eval', '--json', '-e', recording, '--frame', '1', '--numbers', 'float32', '--time', '2']);
  assert.deepEqual(await figure.values(), JSON.parse(evaluated.out).values);
  await figure.page.getByRole('slider', {name: 'frame'}).press('ArrowRight');
  assert.equal(Math.fround((await figure.values()).x), Math.fround(0.3));
});
